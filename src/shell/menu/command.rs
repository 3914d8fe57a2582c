//! What the menu can ask of the shell.

use crate::{
    shell::{capture::Capture, play::Answer},
    storage::Backup,
};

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
    /// Tries once more to write the save, and leaves if that works.
    RetryLeaving,
    LeaveUnsaved,
    /// Starts the cartridge that the player was asked about.
    Start(Answer),
}
