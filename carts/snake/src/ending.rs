//! The screen after a win.

use dotori_sdk::prelude::*;

use crate::{Choice, Next, play::LOCK_OUT_TICKS};

#[derive(Clone, Debug)]
pub struct Ending {
    pub choice: Choice,
    pub score: u32,
    pub is_record: bool,

    pub ticks: u32,
}

impl Ending {
    pub fn new(choice: Choice, score: u32, is_record: bool) -> Self {
        Self { choice, score, is_record, ticks: 0 }
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Next> {
        self.ticks = self.ticks.saturating_add(1);
        self.choice.again_or_title(ctx.pad(0)).filter(|_| self.ticks >= LOCK_OUT_TICKS)
    }
}
