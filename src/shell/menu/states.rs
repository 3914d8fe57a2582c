//! The page that saves a state or loads one.

use dotori_sdk::{Button, Pad};

use super::{
    Command,
    cursor::{confirms, move_cursor, step},
};
use crate::{
    shell::{Console, chimes::Chime, play::Session},
    storage::{StateSummary, States},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Load,
}

pub struct StatesPage {
    pub purpose: Purpose,
    pub slots: [Option<StateSummary>; States::SLOTS],
    pub cursor: usize,
    /// Whether one more press will replace the state under the cursor.
    pub warned: bool,
}

impl StatesPage {
    pub const COLUMNS: usize = 3;

    /// The cursor starts on the first empty slot to save, and on the newest state to load.
    pub(super) fn new(purpose: Purpose, session: &Session, console: &mut Console) -> Self {
        console.wait_for_disk();
        let states = session.states(console);
        let slots = std::array::from_fn(|slot| states.summary(slot));
        let written =
            |&slot: &usize| slots[slot].as_ref().map(|state: &StateSummary| state.written);
        let cursor = match purpose {
            Purpose::Save => (0..States::SLOTS).min_by_key(written),
            Purpose::Load => (0..States::SLOTS).rev().max_by_key(written),
        };
        Self { purpose, slots, cursor: cursor.unwrap_or(0), warned: false }
    }

    pub(super) fn tick(&mut self, pad: Pad, console: &mut Console) -> Option<Command> {
        let rows = step(pad, Button::Up, Button::Down) * Self::COLUMNS as isize;
        let by = step(pad, Button::Left, Button::Right) + rows;
        move_cursor(&mut self.cursor, by, States::SLOTS, console);
        self.warned &= by == 0;
        if !confirms(pad) {
            return None;
        }
        let is_used = self.slots[self.cursor].is_some();
        let command = match self.purpose {
            Purpose::Load => is_used.then_some(Command::LoadState(self.cursor)),
            Purpose::Save if is_used && !std::mem::replace(&mut self.warned, true) => None,
            Purpose::Save => Some(Command::SaveState(self.cursor)),
        };
        console.chimes.play(if command.is_some() { Chime::Choose } else { Chime::Refuse });
        command
    }
}
