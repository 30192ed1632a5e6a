//! Moving SQLite's write-ahead log into its file. That waits for the disk, so it has a thread.

use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use super::database;
use super::place::Place;

/// Dropping it waits for the checkpoint that is under way.
pub(super) struct Checkpointer(Option<(SyncSender<()>, JoinHandle<()>)>);

impl Checkpointer {
    pub fn start(place: Place) -> io::Result<Self> {
        let (sender, requests) = sync_channel(1);
        // The writer meets a failing disk too, and reports it.
        let thread = std::thread::Builder::new().name("checkpoint".into()).spawn(move || {
            let Ok(db) = database::open_to_write(&place) else { return };
            for () in requests {
                let _ = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
            }
        })?;
        Ok(Self(Some((sender, thread))))
    }

    pub fn ask(&self) {
        if let Some((sender, _)) = &self.0 {
            // If a request is waiting already, that will do.
            let _ = sender.try_send(());
        }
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
