//! Being told to stop: Ctrl-C or SIGTERM.

use std::io;
use std::sync::Arc;

use tokio::signal;
use tokio::sync::Notify;

pub struct Stop(Arc<Notify>);

impl Stop {
    /// Catches the signals from now on. It needs a tokio runtime.
    pub fn listen() -> io::Result<Self> {
        let stop = Self(Arc::default());
        #[cfg(unix)]
        let signals = {
            use signal::unix::{SignalKind, signal};
            [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]
        };
        #[cfg(windows)]
        let signals = [signal::windows::ctrl_c()?];
        for mut signal in signals {
            let trigger = stop.trigger();
            tokio::spawn(async move { signal.recv().await.map(|()| trigger.notify_one()) });
        }
        Ok(stop)
    }

    /// In raw mode Ctrl-C is a key and not a signal, so the editor needs a way in.
    pub(super) fn trigger(&self) -> Arc<Notify> {
        self.0.clone()
    }

    pub async fn wait(&self) {
        self.0.notified().await;
    }
}
