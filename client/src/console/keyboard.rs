//! Reading keys, clicks and changes of size, on a thread of their own.

use std::io::{self, IsTerminal};
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind,
};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::Screen;

/// Not every program is sent SIGHUP when its terminal goes, and a read does not tell.
const CHECK_TERMINAL_EVERY: Duration = Duration::from_millis(500);
const CTRL_Z: KeyEvent = KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL);
const EVENTS_AHEAD: usize = 256;

/// What is done at the terminal of `screen`. The channel closes when the terminal has gone.
pub(super) fn listen(screen: Screen) -> io::Result<Receiver<Event>> {
    let (sender, events) = mpsc::channel(EVENTS_AHEAD);
    std::thread::Builder::new().name("keyboard".into()).spawn(move || read(&screen, &sender))?;
    Ok(events)
}

fn read(screen: &Screen, events: &Sender<Event>) -> io::Result<()> {
    while io::stdin().is_terminal() && !events.is_closed() {
        if !event::poll(CHECK_TERMINAL_EVERY)? {
            continue;
        }
        let event = match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => continue,
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => continue,
            Event::Key(key) if key == CTRL_Z => {
                screen.suspend()?;
                // Any event has the prompt drawn again, for the size that the screen has now.
                Event::FocusGained
            }
            event => event,
        };
        events.blocking_send(event).map_err(io::Error::other)?;
    }
    Ok(())
}
