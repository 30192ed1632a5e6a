//! Runs the hall's slow jobs on a few threads, off the loop that serves every table.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use switch_games::Denied;
use tokio::task::JoinSet;

use crate::hall::{Cost, Hall, Job, JobResult};
use crate::journal;

const LIGHT_AT_ONCE: usize = 4;
/// More would only take the processor from the loop and from the light jobs.
const HEAVY_AT_ONCE: usize = 2;
/// Each holds a whole game in memory.
const REPLAYS_AT_ONCE: usize = 1;

/// Each kind of job has threads of its own, so none waits for another kind.
pub(crate) struct Workers {
    light: Lane,
    heavy: Lane,
    /// Most are quick, but their size is not known until they have been read.
    replays: Lane,
    journal: Option<Arc<Path>>,
}

struct Lane {
    waiting: VecDeque<Job>,
    running: JoinSet<JobResult>,
    width: usize,
}

impl Workers {
    pub fn new(journal: Option<Arc<Path>>) -> Self {
        Self {
            light: Lane::new(LIGHT_AT_ONCE),
            heavy: Lane::new(HEAVY_AT_ONCE),
            replays: Lane::new(REPLAYS_AT_ONCE),
            journal,
        }
    }

    /// Gives the hall the results that are ready, and wakes the task when another is.
    pub fn collect(&mut self, hall: &mut Hall, now: Duration, context: &mut Context) {
        for lane in [&mut self.light, &mut self.heavy, &mut self.replays] {
            while let Poll::Ready(Some(joined)) = lane.running.poll_join_next(context) {
                match joined {
                    Ok(result) => hall.finish(result, now),
                    Err(fault) => tracing::error!(%fault, "a job failed"),
                }
            }
        }
    }

    /// Starts as many of the hall's jobs as there is room for. Returns whether it started any.
    pub fn start(&mut self, hall: &mut Hall) -> bool {
        for job in std::mem::take(&mut hall.outputs().jobs) {
            match job.cost() {
                Cost::Light => self.light.add(job, hall),
                Cost::Heavy if matches!(job, Job::Records { .. }) => self.replays.add(job, hall),
                Cost::Heavy => self.heavy.add(job, hall),
            }
        }
        let mut has_started = false;
        for lane in [&mut self.light, &mut self.heavy, &mut self.replays] {
            has_started |= lane.start(hall, self.journal.as_ref());
        }
        has_started
    }
}

impl Lane {
    fn new(width: usize) -> Self {
        Self { waiting: VecDeque::new(), running: JoinSet::new(), width }
    }

    fn add(&mut self, job: Job, hall: &Hall) {
        // The queue grows only when it is full of jobs that somebody still waits for.
        if self.waiting.len() == self.waiting.capacity() {
            self.waiting.retain(|job| hall.wants(job));
        }
        self.waiting.push_back(job);
    }

    fn start(&mut self, hall: &Hall, journal: Option<&Arc<Path>>) -> bool {
        let before = self.running.len();
        while self.running.len() < self.width
            && let Some(job) = self.waiting.pop_front()
        {
            if hall.wants(&job) {
                let path = journal.cloned();
                let records = |inquiry| journal::inquire(&path.ok_or(Denied::NoRecords)?, inquiry);
                self.running.spawn_blocking(|| job.run(records));
            }
        }
        self.running.len() > before
    }
}
