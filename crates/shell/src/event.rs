//! What a host tells the shell, and how the shell wants its window.

use std::time::Duration;

use anyhow::Result;
use dotori_sdk::{Point, PointerButton};

use crate::{
    LoadedCart, Rebuild, Reply, Ticket,
    input::{Key, PadEvent},
};

/// Something that happened outside the shell.
pub enum Event {
    /// A key went down or came up.
    Key(Key, bool),
    Pad(PadEvent),
    Pointer(Point),
    Click(PointerButton, bool),
    /// Whether the window has the player's attention.
    Focus(bool),
    /// The window has entered or left fullscreen, perhaps by the desktop's own means.
    Fullscreen(bool),
    /// How long the last [`tick`](crate::Shell::tick) took, for the usage overlay.
    TickTime(Duration),
    /// The cartridge that was dropped on the window, or why it cannot be played.
    Dropped(Result<LoadedCart>),
    /// News of the cart whose sources are being watched.
    Rebuild(Rebuild),
    Reply(Ticket, Reply),
    /// The player wants to leave. The shell asks first if that would lose a save.
    Quit,
    /// The system is ending the program, and nobody can be asked anything.
    Terminate,
}

/// How the window should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSettings {
    /// 0 to suit the monitor.
    pub scale: u32,
    pub fullscreen: bool,
    pub scanlines: bool,
    pub cursor: bool,
    /// Whether the screen must stay on. A desktop does not count a gamepad as activity.
    pub keep_awake: bool,
}
