//! Being told to stop: Ctrl-C, SIGTERM, or the closing of the terminal.

use std::io;
use std::time::Duration;

use tokio::sync::watch;

/// How long a client that has been told to stop may take over it.
const TIME_TO_STOP: Duration = Duration::from_secs(4);

/// A request to stop. Its clones share it, and once made it stands.
#[derive(Clone)]
pub struct Stop(watch::Sender<bool>);

impl Stop {
    /// Catches the signals from now on. It needs a tokio runtime, and fails if they cannot be caught.
    pub fn listen() -> io::Result<Self> {
        let stop = Self(watch::Sender::new(false));
        #[cfg(unix)]
        {
            use tokio::signal::unix::{SignalKind, signal};
            let hangup = heeds_hangup().then(SignalKind::hangup);
            for kind in [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup)
            {
                let mut signal = signal(kind)?;
                stop.request_after(async move { signal.recv().await });
            }
        }
        #[cfg(windows)]
        {
            let mut interrupt = tokio::signal::windows::ctrl_c()?;
            stop.request_after(async move { interrupt.recv().await });
            let mut close = tokio::signal::windows::ctrl_close()?;
            stop.request_after(async move { close.recv().await });
        }
        Ok(stop)
    }

    fn request_after(&self, signal: impl Future<Output = Option<()>> + Send + 'static) {
        let stop = self.clone();
        tokio::spawn(async move {
            if signal.await.is_some() {
                stop.request();
            }
        });
    }

    /// Does what a signal does. While a line is being edited, Ctrl-C is only a key.
    pub fn request(&self) {
        self.0.send_replace(true);
    }

    pub fn is_requested(&self) -> bool {
        *self.0.borrow()
    }

    /// Ends once a stop has been requested. It is safe to cancel.
    pub async fn wait(&self) {
        // This is itself a sender, so the channel cannot close.
        let _ = self.0.subscribe().wait_for(|&is_requested| is_requested).await;
    }

    /// Ends the process if it is told to stop and does not. A write to a pipe that nobody reads
    /// would keep it from ever noticing.
    pub(super) fn enforce() -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let stop = {
            let _inside = runtime.enter();
            Self::listen()?
        };
        std::thread::Builder::new().name("stop".into()).spawn(move || {
            runtime.block_on(stop.wait());
            std::thread::sleep(TIME_TO_STOP);
            std::process::exit(1)
        })?;
        Ok(())
    }
}

/// Catching SIGHUP would undo `nohup`. Only Linux tells safe code whether a signal is ignored;
/// elsewhere it is enough that `nohup` never leaves the output on a terminal.
#[cfg(unix)]
fn heeds_hangup() -> bool {
    const HANGUP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & HANGUP_BIT == 0,
        None => io::IsTerminal::is_terminal(&io::stdout()),
    }
}
