//! Writes to stdout and stderr. `println!` would panic on a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result};

/// Prints a command's result as a line on stdout. A reader that has left, as `head` does, is fine.
pub fn print(line: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match writeln!(out, "{line}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line on stderr.
pub fn note(line: impl Display) {
    log(&format!("{line}\n"));
}

/// Reports a problem that the console carries on from.
pub fn warn(problem: impl Display) {
    note(format_args!("warning: {problem:#}"));
}

/// Passes on a cart's log, whose lines have their endings.
pub fn log(lines: &str) {
    if cfg!(test) {
        // Only this is captured by the test runner.
        return eprint!("{lines}");
    }
    // There is nowhere left to report a failure of stderr.
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// A failure that is on the terminal already, and needs only its exit code.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub struct Reported;

/// The user stopped a job before its end.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Interrupted {
    /// The exit code that shells give a program which Ctrl-C ended.
    pub const CODE: u8 = 130;
}
