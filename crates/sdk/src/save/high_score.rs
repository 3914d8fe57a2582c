//! The commonest record, as a value that a cart can keep and draw.

use crate::{Context, Highest};

/// A best score that is saved whenever it is beaten. It is a [record](Context::submit), so rewind,
/// save states and backups cannot lower it.
///
/// ```
/// # use dotori_sdk::{abi::sample, prelude::*};
/// # let ctx = &mut sample::context();
/// let mut best = HighScore::load(ctx, "best");
/// assert!(best.submit(ctx, 120));
/// assert!(!best.submit(ctx, 90));
/// assert_eq!(HighScore::load(ctx, "best").get(), 120);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HighScore {
    name: &'static str,
    best: u32,
}

impl HighScore {
    /// Loads the score that is saved under `name`, or 0 if there is none.
    pub fn load(ctx: &Context, name: &'static str) -> Self {
        ctx.save.mark_undeclared(name);
        Self { name, best: ctx.load(name).unwrap_or(0) }
    }

    /// Returns the best score so far.
    pub fn get(&self) -> u32 {
        self.best
    }

    /// Saves `score` if it beats the best, and returns whether it did.
    #[track_caller]
    pub fn submit(&mut self, ctx: &mut Context, score: u32) -> bool {
        let beaten = score > self.best;
        if beaten {
            self.best = score;
            ctx.submit(self.name, Highest(score));
        }
        beaten
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_higher_score_is_a_record() {
        let mut ctx = Context::new(0, &[]);
        let mut best = HighScore::load(&ctx, "best");
        assert_eq!(
            [5, 5, 3, 6].map(|score| best.submit(&mut ctx, score)),
            [true, false, false, true]
        );
        assert_eq!(HighScore::load(&ctx, "best").get(), 6);
    }

    #[test]
    fn a_stale_copy_cannot_lower_the_saved_score() {
        let mut ctx = Context::new(0, &[]);
        let mut stale = HighScore::load(&ctx, "best");
        HighScore::load(&ctx, "best").submit(&mut ctx, 50);
        stale.submit(&mut ctx, 10);
        assert_eq!(HighScore::load(&ctx, "best").get(), 50);
    }
}
