//! Being told to stop: Ctrl-C or SIGTERM.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::signal;
use tokio::sync::Notify;

/// How long a client that has been told to stop may take over it.
const TIME_TO_STOP: Duration = Duration::from_secs(2);

/// Ends the process if it is told to stop and does not. A write to a pipe that nobody reads
/// would keep it from ever noticing.
pub(super) fn enforce_stop() -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let stop = {
        let _inside = runtime.enter();
        Stop::listen()?
    };
    let watch = move || {
        runtime.block_on(stop.wait());
        std::thread::sleep(TIME_TO_STOP);
        std::process::exit(1)
    };
    std::thread::Builder::new().name("stop".into()).spawn(watch).map(drop)
}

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
