//! How a cart is to be played.

use dotori_machine::Replay;

/// What the command line asked for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    /// Plays until it ends, and then the player takes over.
    pub replay: Option<Replay>,
    /// Whether each run is [written](crate::Request::WriteRecording) when it ends.
    pub record: bool,
    /// The console closes after this many ticks.
    pub frames: Option<u32>,
    /// Whether the host is watching the cart's sources.
    pub watch: bool,
}

impl Options {
    /// Whether the run goes on with nobody watching.
    pub(crate) fn is_unattended(&self) -> bool {
        self.replay.is_some() || self.frames.is_some()
    }

    /// Whether the run reads and writes the player's save.
    pub(crate) fn is_saving(&self) -> bool {
        self.replay.is_none() && !self.watch
    }
}
