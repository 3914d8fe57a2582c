//! The saved data. Each value has its own name in the save, so a later version can add more values
//! and still read these.

use dotori_sdk::prelude::*;

use crate::{
    rules::{LEVELS, Mode, Run},
    theme::Theme,
};

#[derive(Clone, Debug)]
pub struct Profile {
    arcade: HighScore,
    classic: HighScore,
    levels_done: HighScore,
    night: bool,
}

impl Profile {
    pub fn load(ctx: &mut Context) -> Self {
        ctx.label_record("arcade", "Arcade");
        ctx.label_record("classic", "Classic");
        Self {
            arcade: HighScore::load(ctx, "arcade"),
            classic: HighScore::load(ctx, "classic"),
            levels_done: HighScore::load(ctx, "level"),
            night: ctx.load("night").unwrap_or(false),
        }
    }

    pub fn best(&self, mode: Mode) -> u32 {
        match mode {
            Mode::Arcade => self.arcade.get(),
            Mode::Classic => self.classic.get(),
        }
    }

    /// Returns the last Arcade level on which a run may start.
    pub fn furthest_level(&self) -> u32 {
        self.levels_done.get().min(LEVELS.len() as u32 - 1)
    }

    /// Saves any records that the run has beaten, and returns whether the best score was one of
    /// them.
    pub fn record(&mut self, ctx: &mut Context, run: &Run) -> bool {
        self.levels_done.submit(ctx, run.levels_done());
        match run.mode {
            Mode::Arcade => self.arcade.submit(ctx, run.score),
            Mode::Classic => self.classic.submit(ctx, run.score),
        }
    }

    pub fn theme(&self) -> Theme {
        if self.night { Theme::Night } else { Theme::Garden }
    }

    pub fn switch_theme(&mut self, ctx: &mut Context) {
        self.night = !self.night;
        ctx.store("night", &self.night);
    }
}
