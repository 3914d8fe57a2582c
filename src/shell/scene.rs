//! What the shell is showing, under any menu.

use super::{
    launcher::Launcher,
    play::{Options, Session},
};
use crate::storage::Loaded;

pub enum Scene {
    /// With the ticks that it has run.
    Boot(u32),
    Launcher(Box<Launcher>),
    /// Waiting for the first good build of a watched cart.
    Building(Box<Options>),
    /// Waiting to hear whether a cartridge is a new version of another game.
    Asking(Box<(Loaded, Options)>),
    Playing(Box<Session>),
}

impl Scene {
    pub fn session(&self) -> Option<&Session> {
        if let Self::Playing(session) = self { Some(session) } else { None }
    }

    /// How many players the keys are laid out for.
    pub fn players(&self) -> u8 {
        self.session().map_or(1, |session| session.cart().game.info().players.max(1))
    }
}
