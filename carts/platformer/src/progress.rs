//! Records, medals and which levels are open.

use dotori_sdk::prelude::*;

use crate::Course;

/// A prize for spare jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// For getting home.
    Bronze,
    /// For sparing some, one short of gold.
    Silver,
    /// For sparing as many as can be spared.
    Gold,
}

impl Medal {
    /// The medal for finishing with `spare` jumps.
    pub fn won(course: &Course, spare: u8) -> Self {
        match course.gold.saturating_sub(spare) {
            0 => Self::Gold,
            1 if spare > 0 => Self::Silver,
            _ => Self::Bronze,
        }
    }
}

/// The best of a level's finishes. The two need not come from one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The most jumps spared.
    pub spare: u8,
    /// The shortest time.
    pub ticks: u32,
}

/// A record for each level that has been finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress([Option<Record>; Course::COUNT]);

impl Progress {
    pub(crate) fn load(ctx: &Context) -> Self {
        Self(core::array::from_fn(|number| {
            ctx.load(Course::get(number).save_name()).map(|(spare, ticks)| Record { spare, ticks })
        }))
    }

    /// Keeps whatever is better in this finish.
    pub(crate) fn submit(&mut self, ctx: &mut Context, course: &Course, finish: Record) {
        let best = self.0[course.number].get_or_insert(finish);
        *best = Record { spare: best.spare.max(finish.spare), ticks: best.ticks.min(finish.ticks) };
        ctx.store(course.save_name(), &(best.spare, best.ticks));
    }

    /// The record of the level with this number.
    pub fn record(&self, number: usize) -> Option<Record> {
        self.0[number]
    }

    /// The level after the furthest one finished.
    pub fn next(&self) -> usize {
        let furthest = self.0.iter().rposition(Option::is_some);
        furthest.map_or(0, |number| number + 1).min(Course::COUNT - 1)
    }

    /// Whether a level can be played. After the first, a player who is stuck may skip one.
    pub fn is_open(&self, number: usize) -> bool {
        number < Course::COUNT && number <= self.next() + usize::from(self.next() > 0)
    }

    /// The score: the best spare jumps of every level, added up.
    pub fn hoard(&self) -> u32 {
        self.0.iter().flatten().map(|record| u32::from(record.spare)).sum()
    }

    /// The score for gold in every level.
    pub fn full_hoard() -> u32 {
        Course::all().map(|course| u32::from(course.gold)).sum()
    }

    /// The best times, added up.
    pub fn ticks(&self) -> u32 {
        self.0.iter().flatten().fold(0, |sum, record| sum.saturating_add(record.ticks))
    }

    /// The best medal of a level.
    pub fn medal(&self, course: &Course) -> Option<Medal> {
        self.record(course.number).map(|record| Medal::won(course, record.spare))
    }
}
