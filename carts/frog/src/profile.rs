//! The saved data. Each value has its own name in the save, so a later version can add more values
//! and still read these.

use dotori_sdk::prelude::*;

use crate::rules::{LEVELS, Phase, Run};

#[derive(Clone, Debug)]
pub struct Profile {
    best: HighScore,
    levels_done: HighScore,
}

impl Profile {
    pub fn load(ctx: &mut Context) -> Self {
        ctx.label_record("best", "Best");
        Self { best: HighScore::load(ctx, "best"), levels_done: HighScore::load(ctx, "level") }
    }

    pub fn best(&self) -> u32 {
        self.best.get()
    }

    /// Returns the number of levels that a run may start on.
    pub fn open_levels(&self) -> usize {
        (self.levels_done.get() as usize).min(LEVELS.len() - 1) + 1
    }

    /// Saves any records that the run has beaten, and returns whether the best score was one of
    /// them.
    pub fn record(&mut self, ctx: &mut Context, run: &Run) -> bool {
        self.levels_done.submit(ctx, run.level as u32 + u32::from(run.phase == Phase::Cleared));
        self.best.submit(ctx, run.score)
    }
}
