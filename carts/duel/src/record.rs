//! What is saved: wins and losses against each strength, and the best score.

use dotori_sdk::{SaveValue, prelude::*};

use crate::rules::Strength;

/// Matches against one strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Matches won.
    pub won: u16,
    /// Matches lost.
    pub lost: u16,
}

impl SaveValue for Tally {
    fn write(&self, out: &mut Vec<u8>) {
        (self.won, self.lost).write(out);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        SaveValue::read(bytes).map(|(won, lost)| Self { won, lost })
    }
}

/// The player's results against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The best score of any run.
    pub best: HighScore,
    tallies: [Tally; 3],
}

impl Record {
    pub(crate) fn load(ctx: &Context) -> Self {
        Self {
            best: HighScore::load(ctx, "best"),
            tallies: ctx.load("tallies").unwrap_or_default(),
        }
    }

    /// The matches against `strength`.
    pub fn against(&self, strength: Strength) -> Tally {
        self.tallies[strength as usize]
    }

    pub(crate) fn add(&mut self, ctx: &mut Context, strength: Strength, won: bool) {
        let tally = &mut self.tallies[strength as usize];
        let count = if won { &mut tally.won } else { &mut tally.lost };
        *count = count.saturating_add(1);
        ctx.store("tallies", &self.tallies);
    }
}
