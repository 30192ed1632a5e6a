//! A program in a pseudo-terminal, and the screen that its user would see.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Callbacks, MouseProtocolMode, Parser, Screen};

use super::eventually;
use super::watched::Watched;

const ROWS: u16 = 24;
const SCROLLBACK: usize = 2000;

/// What a terminal does besides drawing.
struct Device {
    keyboard: Box<dyn Write + Send>,
    bells: usize,
}

impl Callbacks for Device {
    fn audible_bell(&mut self, _: &mut Screen) {
        self.bells += 1;
    }
}

struct Display {
    parser: Parser<Device>,
    bytes: Vec<u8>,
    is_stalled: bool,
    has_ended: bool,
}

impl Display {
    /// Every row that has been shown, those that have scrolled away too.
    fn rows(&mut self) -> Vec<String> {
        let rows = super::scrollback::all_rows(self.parser.screen_mut());
        let mut rows: Vec<String> = rows.iter().map(|row| row.trim_end().into()).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }
}

/// Dropping it kills the program.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    first_settings: String,
    display: Watched<Display>,
}

impl Terminal {
    /// Runs `command` on a screen of 24 rows.
    pub fn spawn(command: &Command, columns: u16) -> Self {
        let size = PtySize { rows: ROWS, cols: columns, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        for (key, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(key, value),
                None => builder.env_remove(key),
            }
        }
        let device = Device { keyboard: pty.master.take_writer().unwrap(), bells: 0 };
        let [rows, columns] = [ROWS, columns].map(|count| NonZeroU16::new(count).unwrap());
        let parser = Parser::new_with_callbacks(rows, columns, SCROLLBACK, device);
        let display = Watched::new(Display {
            parser,
            bytes: Vec::new(),
            is_stalled: false,
            has_ended: false,
        });
        let (mut output, shown) = (pty.master.try_clone_reader().unwrap(), display.clone());
        let first_settings = settings(&*pty.master);
        let child = pty.slave.spawn_command(builder).unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                shown.change(|display| {
                    display.parser.process(&bytes[..length]);
                    display.bytes.extend(&bytes[..length]);
                });
                while shown.wait(|display| !display.is_stalled).is_stalled {}
            }
            shown.change(|display| display.has_ended = true);
        });
        Self { child, master: pty.master, first_settings, display }
    }

    /// `\r` is Enter.
    pub fn press(&self, keys: &str) -> &Self {
        let _ = self.display.lock().parser.callbacks_mut().keyboard.write_all(keys.as_bytes());
        self
    }

    pub fn paste(&self, text: &str) -> &Self {
        assert!(self.screen().bracketed_paste());
        self.press(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Presses and lets go of `button`, in xterm's numbers, at a row and column in view.
    pub fn click(&self, button: u8, (row, column): (u16, u16)) -> &Self {
        assert_ne!(self.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        let event = format!("\x1b[<{button};{};{}", column + 1, row + 1);
        self.press(&format!("{event}M{event}m"))
    }

    pub fn resize(&self, rows: u16, columns: u16) {
        let mut display = self.display.lock();
        let [height, width] = [rows, columns].map(|count| NonZeroU16::new(count).unwrap());
        display.parser.screen_mut().set_size(height, width);
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
    }

    /// A stalled terminal takes no output, so the program's writes block.
    pub fn set_stalled(&self, is_stalled: bool) {
        self.display.change(|display| display.is_stalled = is_stalled);
    }

    /// Waits until some row holds `text`, and returns the last that does.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        let find = |rows: &[String]| rows.iter().rfind(|row| row.contains(text)).cloned();
        find(&self.expect_that(text, |rows| find(rows).is_some())).unwrap()
    }

    /// Waits until the last row, where the prompt and the draft are, holds `text`.
    #[track_caller]
    pub fn expect_prompt(&self, text: &str) -> &Self {
        self.expect_that(text, |rows| rows.last().is_some_and(|row| row.contains(text)));
        self
    }

    #[track_caller]
    pub fn expect_that(&self, what: &str, fits: impl Fn(&[String]) -> bool) -> Vec<String> {
        let rows = self.display.wait(|display| display.has_ended || fits(&display.rows())).rows();
        assert!(fits(&rows), "the terminal never showed {what:?}");
        rows
    }

    pub fn rows(&self) -> Vec<String> {
        self.display.lock().rows()
    }

    /// The rows in view, with their colours.
    pub fn screen(&self) -> Screen {
        self.display.lock().parser.screen().clone()
    }

    /// Everything that the program has written, with its escape sequences.
    pub fn raw(&self) -> String {
        String::from_utf8_lossy(&self.display.lock().bytes).into_owned()
    }

    /// Whether the program has written anything in a colour, or in any other style.
    pub fn has_used_styles(&self) -> bool {
        let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
        let is_style = |rest: &str| rest.trim_start_matches(is_parameter).starts_with('m');
        self.raw().split("\x1b[").skip(1).any(is_style)
    }

    pub fn bells(&self) -> usize {
        self.display.lock().parser.callbacks().bells
    }

    pub fn signal(&self, name: &str) {
        super::process::signal(self.child.process_id().unwrap(), name);
    }

    /// Waits for the program's exit code, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn wait(&mut self) -> u32 {
        let code = self.wait_unread();
        let screen = self.display.wait(|display| display.has_ended).parser.screen().clone();
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert!(!screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!((screen.cursor_position().1, screen.fgcolor()), (0, vt100::Color::Default));
        code
    }

    /// As [`Terminal::wait`], but whatever the program has written does not matter.
    #[track_caller]
    pub fn wait_unread(&mut self) -> u32 {
        let status = eventually("the program's end", || self.child.try_wait().unwrap());
        assert_eq!(status.signal(), None);
        assert!(self.has_first_settings());
        status.exit_code()
    }

    pub fn has_first_settings(&self) -> bool {
        settings(&*self.master) == self.first_settings
    }
}

/// Among them are echo and line buffering.
fn settings(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().map(|all| (all.local_flags, all.output_flags)))
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.set_stalled(false);
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
        if std::thread::panicking() {
            eprintln!("---- the terminal\n{}", self.rows().join("\n"));
        }
    }
}
