//! What is remembered from one day to the next: the best score, and the hat.

use dotori_sdk::prelude::*;

/// Each hat's name and the best score that earns it, in the order of their sheet.
pub const HATS: [(&str, u32); 5] =
    [("Cowboy hat", 0), ("Flying cap", 400), ("Sombrero", 1000), ("Gat", 2000), ("Crown", 4000)];

#[derive(Clone, Debug)]
pub struct Profile {
    pub best: HighScore,
    hat: u8,
}

impl Profile {
    pub fn load(ctx: &Context) -> Self {
        Self { best: HighScore::load(ctx, "best"), hat: ctx.load("hat").unwrap_or(0) }
    }

    /// The last hat that has been earned.
    pub fn finest_hat(&self) -> u8 {
        HATS.iter().rposition(|&(_, score)| self.best.get() >= score).unwrap_or(0) as u8
    }

    /// The hat to wear. A save may name one that is not earned, or does not exist.
    pub fn hat(&self) -> u8 {
        self.hat.min(self.finest_hat())
    }

    pub fn wear(&mut self, ctx: &mut Context, hat: u8) {
        self.hat = hat;
        ctx.store("hat", &hat);
    }
}
