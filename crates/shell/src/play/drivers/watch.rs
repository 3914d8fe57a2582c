//! Plays an author's builds, with a save that lasts only while the console is open.

use dotori_machine::saves::SaveTracker;

use super::PlaybackDriver;

pub struct WatchDriver {
    pub(super) saves: SaveTracker,
    /// The replay that brings each run to the place that the author is working on.
    pub(super) playback: Option<PlaybackDriver>,
}

impl WatchDriver {
    pub fn new(playback: Option<PlaybackDriver>) -> Self {
        Self { saves: SaveTracker::default(), playback }
    }

    pub(super) fn start_run(&mut self) -> Vec<u8> {
        if let Some(playback) = &self.playback {
            self.saves = SaveTracker::new(playback.save().into(), Default::default());
        }
        self.saves.start_run()
    }

    /// Call it on every tick. No storage takes these writes, so they would pile up.
    pub fn discard_writes(&mut self) {
        self.saves.take_changes();
    }
}
