//! Results on standard output; notes and progress bars on standard error.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read};

use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, TermLike};
use serde::Serialize;

use super::{CliError, Host, Stream};
use crate::import::{Input, Problem};

const FLUSH_BYTES: usize = 64 << 10;
const DRAWS_A_SECOND: u8 = 10;
const BAR_STEPS: u64 = 1000;

pub struct Console {
    pub host: &'static dyn Host,
    pending: RefCell<String>,
}

impl Console {
    pub fn new(host: &'static dyn Host) -> Self {
        Self { host, pending: RefCell::default() }
    }

    pub fn print(&self, line: &str) -> Result<(), CliError> {
        self.pending.borrow_mut().extend([line, "\n"]);
        if self.pending.borrow().len() > FLUSH_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn print_json(&self, value: &impl Serialize) -> Result<(), CliError> {
        self.print(&serde_json::to_string(value).map_err(|error| CliError::Output(error.into()))?)
    }

    pub fn flush(&self) -> Result<(), CliError> {
        self.host.print(Stream::Out, &self.pending.take()).map_err(CliError::Output)
    }

    pub fn note(&self, line: &str) {
        // With standard error gone there is nobody to tell.
        let _ = self.host.print(Stream::Err, &format!("{line}\n"));
    }

    /// A bar that shows on a terminal only, and clears itself when dropped.
    fn bar(&self, label: &str) -> ProgressBar {
        if !self.host.is_terminal() {
            return ProgressBar::hidden();
        }
        let target = ProgressDrawTarget::term_like_with_hz(Box::new(Terminal(self.host)), DRAWS_A_SECOND);
        let style = ProgressStyle::with_template("{msg:32!} {bar:30} {percent:>3}% {eta}");
        ProgressBar::with_draw_target(Some(BAR_STEPS), target)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(label.to_owned())
            .with_finish(ProgressFinish::AndClear)
    }

    /// A function that shows the share of some work that is done.
    pub fn share(&self, label: &str) -> impl FnMut(f32) + Send + use<> {
        let (host, bar, label, mut shown) = (self.host, self.bar(label), label.to_owned(), 0);
        host.progress(&label, 0.0);
        move |done| {
            let step = (done * BAR_STEPS as f32) as u64;
            if std::mem::replace(&mut shown, step) != step {
                bar.set_position(step);
                host.progress(&label, done);
            }
        }
    }

    /// Opens one of the owner's files, with a bar that follows the reading.
    pub fn input(&self, path: &str, encoding: Option<&'static Encoding>) -> Result<Input<'static>, CliError> {
        let name = if path == "-" { "standard input" } else { path };
        let bytes = self.host.open(path).map_err(|error| Problem::from(error).at(name, None))?;
        let label = format!("Reading {}", path.rsplit(['/', '\\']).next().unwrap_or(path));
        let bytes: Box<dyn Read> = match self.host.size(path) {
            Ok(size @ 1..) => Box::new(Followed { bytes, read: 0, size, show: self.share(&label) }),
            _ => bytes,
        };
        Ok(Input::new(name, bytes, encoding)?)
    }
}

/// A file that shows how much of it has been read.
struct Followed<Show> {
    bytes: Box<dyn Read>,
    read: u64,
    size: u64,
    show: Show,
}

impl<Show: FnMut(f32)> Read for Followed<Show> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.bytes.read(buffer)?;
        self.read += len as u64;
        (self.show)((self.read as f32 / self.size as f32).min(1.0));
        Ok(len)
    }
}

/// The host's standard error, for bars of one line.
struct Terminal(&'static dyn Host);

impl Terminal {
    fn step(&self, count: usize, direction: char) -> io::Result<()> {
        if count == 0 { Ok(()) } else { self.write_str(&format!("\x1b[{count}{direction}")) }
    }
}

impl fmt::Debug for Terminal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Terminal")
    }
}

impl TermLike for Terminal {
    fn width(&self) -> u16 {
        79
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.step(lines, 'A')
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.step(lines, 'B')
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.step(columns, 'C')
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.step(columns, 'D')
    }

    fn write_line(&self, line: &str) -> io::Result<()> {
        self.write_str(&format!("{line}\n"))
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.print(Stream::Err, text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str("\r\x1b[2K")
    }

    fn flush(&self) -> io::Result<()> {
        Ok(())
    }
}
