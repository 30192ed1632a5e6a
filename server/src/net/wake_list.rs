//! Which connections are ready. Each has a waker that only queues its number, so one task can
//! serve them all.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};

use crate::hall::ConnId;

#[derive(Default)]
struct Woken {
    connections: Vec<ConnId>,
    task: Option<Waker>,
}

#[derive(Clone, Default)]
pub(super) struct WakeList(Arc<Mutex<Woken>>);

impl WakeList {
    /// A waker that puts `id` on this list.
    pub fn waker(&self, id: ConnId) -> Waker {
        Waker::from(Arc::new(ConnWaker { id, list: self.clone() }))
    }

    /// Ready when the list is not empty.
    pub fn poll(&self, context: &Context) -> Poll<()> {
        let mut woken = self.lock();
        if !woken.connections.is_empty() {
            return Poll::Ready(());
        }
        woken.task = Some(context.waker().clone());
        Poll::Pending
    }

    pub fn move_to(&self, queue: &mut VecDeque<ConnId>) {
        let mut woken = self.lock();
        queue.extend(woken.connections.drain(..));
        woken.task = None;
    }

    fn lock(&self) -> MutexGuard<'_, Woken> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct ConnWaker {
    id: ConnId,
    list: WakeList,
}

impl Wake for ConnWaker {
    fn wake(self: Arc<Self>) {
        let mut woken = self.list.lock();
        woken.connections.push(self.id);
        if let Some(task) = woken.task.take() {
            task.wake();
        }
    }
}
