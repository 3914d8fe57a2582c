//! What the menu can ask of the shell.

use crate::{
    capture::CaptureKind,
    storage::{Backup, SameGame},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Closes the menu. This is also how a player declines to answer a question.
    Resume,
    Restart,
    SaveState(usize),
    LoadState(usize),
    RestoreSave(Backup),
    Capture(CaptureKind),
    Launcher,
    Quit,
    /// Tries once more to write the save, and leaves if that works.
    RetryLeaving,
    LeaveUnsaved,
    /// Starts the cartridge that the player was asked about.
    Start(SameGame),
}
