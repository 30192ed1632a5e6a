//! A value that other threads change, and that a test can wait on.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::PATIENCE;

pub struct Watched<T>(Arc<(Mutex<T>, Condvar)>);

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Watched<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new((Mutex::new(value), Condvar::new())))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, change: impl FnOnce(&mut T)) {
        change(&mut self.lock());
        self.0.1.notify_all();
    }

    /// The value once `is_ready` holds, or as it is when patience runs out.
    pub fn wait(&self, mut is_ready: impl FnMut(&mut T) -> bool) -> MutexGuard<'_, T> {
        let woken = self.0.1.wait_timeout_while(self.lock(), PATIENCE, |value| !is_ready(value));
        woken.unwrap_or_else(PoisonError::into_inner).0
    }
}
