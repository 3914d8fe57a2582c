//! What the menu can ask of the shell.

use crate::{shell::capture::Capture, storage::Backup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Resume,
    Restart,
    SaveState(usize),
    LoadState(usize),
    RestoreSave(Backup),
    Capture(Capture),
    Launcher,
    Quit,
}
