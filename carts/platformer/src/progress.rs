//! Records, medals and which levels are open.

use dotori_sdk::prelude::*;

use crate::Course;

/// The name of the record of all spare jumps. No level can have it, because of the space.
const HOARD: &str = "total spared";

/// A prize for spare jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// The medal for reaching the door.
    Bronze,
    /// The medal for sparing some jumps, but one fewer than gold needs.
    Silver,
    /// The medal for sparing as many jumps as possible.
    Gold,
}

impl Medal {
    /// Returns the medal for finishing with `spare` jumps.
    pub fn won(course: &Course, spare: u8) -> Self {
        match course.gold.saturating_sub(spare) {
            0 => Self::Gold,
            1 if spare > 0 => Self::Silver,
            _ => Self::Bronze,
        }
    }
}

/// The best results in a level. The two values need not come from the same run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// The most jumps spared.
    pub spare: u8,
    /// The shortest time.
    pub ticks: u32,
}

impl Record {
    fn load(ctx: &mut Context, course: &Course) -> Option<Self> {
        let (Highest(spare), Fastest(ticks)) = ctx.record(course.save_name())?;
        Some(Self { spare, ticks })
    }
}

/// A record for each level that has been finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress([Option<Record>; Course::COUNT]);

impl Progress {
    pub(crate) fn load(ctx: &mut Context) -> Self {
        ctx.label_record(HOARD, "Jumps spared");
        let progress = Self(core::array::from_fn(|number| Record::load(ctx, &Course::get(number))));
        // Levels that were finished on two consoles add up to more than either has seen.
        progress.submit_hoard(ctx);
        progress
    }

    /// Saves whichever parts of this finish beat the level's record.
    pub(crate) fn submit(&mut self, ctx: &mut Context, course: &Course, finish: Record) {
        ctx.submit(course.save_name(), (Highest(finish.spare), Fastest(finish.ticks)));
        self.0[course.number] = Record::load(ctx, course);
        self.submit_hoard(ctx);
    }

    /// The total is saved only for the console to show.
    fn submit_hoard(&self, ctx: &mut Context) {
        if self.hoard() > 0 {
            ctx.submit(HOARD, Highest(self.hoard()));
        }
    }

    /// Returns the record of the level with this number.
    pub fn record(&self, number: usize) -> Option<Record> {
        self.0[number]
    }

    /// Returns the level after the furthest one finished.
    pub fn next(&self) -> usize {
        let furthest = self.0.iter().rposition(Option::is_some);
        furthest.map_or(0, |number| number + 1).min(Course::COUNT - 1)
    }

    /// Returns whether a level can be played. After the first, a player who is stuck may skip one.
    pub fn is_open(&self, number: usize) -> bool {
        number < Course::COUNT && number <= self.next() + usize::from(self.next() > 0)
    }

    /// Returns the score, which is the sum of the best spare jumps of every level.
    pub fn hoard(&self) -> u32 {
        self.0.iter().flatten().map(|record| u32::from(record.spare)).sum()
    }

    /// Returns the score for gold in every level.
    pub fn full_hoard() -> u32 {
        Course::all().map(|course| u32::from(course.gold)).sum()
    }

    /// Returns the best times, added up.
    pub fn ticks(&self) -> u32 {
        self.0.iter().flatten().fold(0, |sum, record| sum.saturating_add(record.ticks))
    }

    /// Returns the best medal of a level.
    pub fn medal(&self, course: &Course) -> Option<Medal> {
        self.record(course.number).map(|record| Medal::won(course, record.spare))
    }
}
