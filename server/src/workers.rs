//! Runs the hall's slow jobs on a few threads, off the loop that serves every table.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use switch_protocol::Query;
use tokio::task::JoinSet;

use crate::hall::{Hall, Job, JobResult};
use crate::journal::{Reader, Records};

/// More than there are cores, so that a few hard fields do not hold up the easy ones.
const AT_ONCE: usize = 8;

pub(crate) struct Workers {
    waiting: VecDeque<Job>,
    running: JoinSet<JobResult>,
    journal: Option<Arc<Path>>,
}

impl Workers {
    pub fn new(journal: Option<Arc<Path>>) -> Self {
        Self { waiting: VecDeque::new(), running: JoinSet::new(), journal }
    }

    /// Gives the hall the results that are ready, and wakes the task when another is.
    pub fn collect(&mut self, hall: &mut Hall, now: Duration, context: &mut Context) {
        while let Poll::Ready(Some(joined)) = self.running.poll_join_next(context) {
            match joined {
                Ok(result) => hall.finish(result, now),
                Err(fault) => tracing::error!(%fault, "a job failed"),
            }
        }
    }

    /// Starts as many of the hall's jobs as there is room for. Returns whether it started any.
    pub fn start(&mut self, hall: &mut Hall) -> bool {
        let before = self.running.len();
        self.waiting.extend(hall.outputs().jobs.drain(..));
        self.waiting.retain(|job| hall.wants(job));
        while self.running.len() < AT_ONCE
            && let Some(job) = self.waiting.pop_front()
        {
            let journal = self.journal.clone();
            let records = move |query: Query, token| {
                let path =
                    journal.ok_or("this server keeps no records, since it has no journal")?;
                let answers = Records::open(&path)
                    .and_then(|records| records.answer(query, Reader::Player(token)));
                answers.map_err(|error| error.to_string())
            };
            self.running.spawn_blocking(move || job.run(records));
        }
        self.running.len() > before
    }
}
