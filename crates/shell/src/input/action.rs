//! What a key or a gamepad's button can stand for.

use dotori_sdk::Button;

/// A command to the console, which no cart sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hotkey {
    Menu,
    Rewind,
    Screenshot,
    Gif,
    Replay,
    Pause,
    StepBack,
    StepForward,
    Usage,
    Fullscreen,
}

impl Hotkey {
    pub const ALL: [Self; 10] = {
        use Hotkey::*;
        [Menu, Rewind, Screenshot, Gif, Replay, Pause, StepBack, StepForward, Usage, Fullscreen]
    };

    /// Its name in the settings file, and on the screen.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Menu => ("menu", "Menu"),
            Self::Rewind => ("rewind", "Rewind"),
            Self::Screenshot => ("screenshot", "Screenshot"),
            Self::Gif => ("gif", "Save a GIF"),
            Self::Replay => ("replay", "Save the replay"),
            Self::Pause => ("pause", "Pause"),
            Self::StepBack => ("step_back", "Step back"),
            Self::StepForward => ("step_forward", "Step forward"),
            Self::Usage => ("usage", "Usage"),
            Self::Fullscreen => ("fullscreen", "Fullscreen"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Button(Button),
    Hotkey(Hotkey),
}

impl From<Button> for Action {
    fn from(button: Button) -> Self {
        Self::Button(button)
    }
}

impl From<Hotkey> for Action {
    fn from(hotkey: Hotkey) -> Self {
        Self::Hotkey(hotkey)
    }
}

impl Action {
    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Button(button) => button.name(),
            Self::Hotkey(hotkey) => hotkey.names().0,
        }
    }

    /// Its name on the screen.
    pub fn label(self) -> &'static str {
        const BUTTONS: [&str; 9] = [
            "Up",
            "Down",
            "Left",
            "Right",
            "Button Ⓐ",
            "Button Ⓑ",
            "Button Ⓧ",
            "Button Ⓨ",
            "Start",
        ];
        match self {
            Self::Button(button) => BUTTONS[button as usize],
            Self::Hotkey(hotkey) => hotkey.names().1,
        }
    }
}
