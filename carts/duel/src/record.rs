//! The saved data, which is the wins and losses against each strength, and the best score.

use dotori_sdk::prelude::*;

use crate::rules::Strength;

/// Each tally is saved under a name of its own, so that a later version can add a strength.
const TALLY_NAMES: [&str; Strength::ALL.len()] = ["novice", "adept", "master"];

/// Matches against one strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Matches won.
    pub won: u16,
    /// Matches lost.
    pub lost: u16,
}

/// The player's results against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The best score of any run.
    pub best: HighScore,
    tallies: [Tally; Strength::ALL.len()],
}

impl Record {
    pub(crate) fn load(ctx: &mut Context) -> Self {
        ctx.label_record("best", "Best");
        Self {
            best: HighScore::load(ctx, "best"),
            tallies: TALLY_NAMES.map(|name| {
                let (Highest(won), Highest(lost)) = ctx.record(name).unwrap_or_default();
                Tally { won, lost }
            }),
        }
    }

    /// Returns the matches against `strength`.
    pub fn against(&self, strength: Strength) -> Tally {
        self.tallies[strength as usize]
    }

    pub(crate) fn add(&mut self, ctx: &mut Context, strength: Strength, won: bool) {
        let tally = &mut self.tallies[strength as usize];
        let count = if won { &mut tally.won } else { &mut tally.lost };
        *count = count.saturating_add(1);
        ctx.submit(TALLY_NAMES[strength as usize], (Highest(tally.won), Highest(tally.lost)));
    }
}
