//! Effects and music.

use crate::{Context, abi::op};

/// A sound effect from the cart's assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sound {
    id: u16,
    semitones: i8,
    percent: u8,
}

impl Sound {
    #[doc(hidden)]
    pub const fn __new(id: u16) -> Self {
        Self { id, semitones: 0, percent: 100 }
    }

    /// The same effect higher or lower, by up to 48 semitones.
    #[must_use]
    pub fn pitch(self, semitones: i32) -> Self {
        Self { semitones: semitones.clamp(-48, 48) as i8, ..self }
    }

    /// The same effect at 0 to 100 percent of its volume.
    #[must_use]
    pub fn volume(self, percent: i32) -> Self {
        Self { percent: percent.clamp(0, 100) as u8, ..self }
    }
}

/// A tune from the cart's assets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Music {
    id: u16,
}

impl Music {
    #[doc(hidden)]
    pub const fn __new(id: u16) -> Self {
        Self { id }
    }
}

impl Context {
    /// Starts an effect.
    pub fn play(&mut self, sound: Sound) {
        self.commands.put([op::PLAY]).put(sound.id.to_le_bytes());
        self.commands.put([sound.semitones as u8, sound.percent]);
    }

    /// Stops an effect, if it is playing.
    pub fn stop(&mut self, sound: Sound) {
        self.commands.put([op::STOP]).put(sound.id.to_le_bytes());
    }

    /// Starts a tune in place of the present one. A tune that is already playing carries on.
    pub fn play_music(&mut self, music: Music) {
        self.commands.put([op::MUSIC]).put(music.id.to_le_bytes());
    }

    /// Stops the tune.
    pub fn stop_music(&mut self) {
        self.commands.put([op::STOP_MUSIC]);
    }
}
