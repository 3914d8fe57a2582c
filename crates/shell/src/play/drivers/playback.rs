//! Plays a replay from its own seed and save.

use dotori_machine::{Frame, Input, Replay};

pub struct PlaybackDriver {
    replay: Replay,
}

impl PlaybackDriver {
    pub fn new(replay: Replay) -> Self {
        Self { replay }
    }

    pub fn seed(&self) -> u64 {
        self.replay.seed()
    }

    pub fn save(&self) -> &[u8] {
        self.replay.save_data()
    }

    /// The input that follows `tick` ticks, or `None` once the replay has ended.
    pub fn input(&self, tick: u32) -> Option<Input> {
        (tick < self.replay.ticks()).then(|| self.replay.input(tick))
    }

    /// Whether the replay has a check after `tick` ticks that this picture fails.
    pub fn differs(&self, tick: u32, frame: &Frame) -> bool {
        self.replay.checks().any(|(at, hash)| at == tick && hash != frame.hash())
    }

    /// Drops the rest, which belongs to a run that the player has left.
    pub fn stop(&mut self) {
        self.replay.truncate(0);
    }
}
