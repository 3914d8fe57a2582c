//! Starts desktops and consoles, and waits on what they do. No test waits for a time to pass.

mod compositor;
mod console;
mod desktop;
#[path = "../../console/locate.rs"]
mod locate;
pub mod mock_card;
pub mod mock_gpu;
pub mod mock_pad;
mod ping;
mod virtual_keyboard;

use std::{
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

pub use console::Console;
pub use desktop::Desktop;
pub use locate::test_console;

/// Only a failure takes this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until the answer is `Ok`, and fails with the last error if it never is.
#[track_caller]
pub fn eventually<T>(ask: impl FnMut() -> Result<T, String>) -> T {
    within(PATIENCE, ask)
}

/// The same, for something that may take longer.
#[track_caller]
pub fn within<T>(patience: Duration, mut ask: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match ask() {
            Ok(answer) => return answer,
            Err(problem) => assert!(start.elapsed() < patience, "gave up waiting: {problem}"),
        }
        thread::sleep(Duration::from_millis(30));
    }
}

/// The number that ends each line of a log that starts with `words`.
pub fn numbers_after(log: &str, words: &str) -> Vec<u32> {
    log.lines().filter_map(|line| line.strip_prefix(words)?.trim().parse().ok()).collect()
}

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {name:?}: {error}")))
    }

    /// Sends a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let id = self.0.id().to_string();
        Command::new("sh").args(["-c", "kill -s $0 $1", name, &id]).status().unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asking first lets a server remove its socket, and a wrapper end its child.
        let start = Instant::now();
        if matches!(self.0.try_wait(), Ok(None)) {
            self.signal("TERM");
        }
        while matches!(self.0.try_wait(), Ok(None)) && start.elapsed().as_secs() < 5 {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
