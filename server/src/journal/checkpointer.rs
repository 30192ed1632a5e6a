//! Moving SQLite's write-ahead log into its file. That waits for the disk, so it has a thread.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use rusqlite::Connection;

/// `None` if the thread could not start. SQLite's own larger checkpoints then bound the log.
pub(super) struct Checkpointer(Option<(SyncSender<()>, JoinHandle<rusqlite::Result<()>>)>);

impl Checkpointer {
    pub fn start(path: PathBuf) -> Self {
        let (sender, requests) = sync_channel(1);
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(move || {
            let db = Connection::open(path)?;
            // The writer meets a failing disk too, and reports it.
            requests.iter().for_each(|()| drop(db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")));
            Ok(())
        });
        Self(thread.ok().map(|thread| (sender, thread)))
    }

    /// If a request is waiting already, that will do.
    pub fn ask(&self) {
        self.0.as_ref().map(|(sender, _)| sender.try_send(()));
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            drop(thread.join());
        }
    }
}
