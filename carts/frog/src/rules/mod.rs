//! The game's logic, with no pictures or sound. [`Run::update`] plays a tick and reports what
//! happened.

mod crossing;
mod frog;
mod homes;
mod horde;
mod lane;
mod levels;
mod river;

use dotori_sdk::prelude::*;
pub use frog::{HOP_TICKS, Hero, Hop, WALK_SPEED};
pub use homes::{DOORS, Homes};
use horde::Lunge;
pub use horde::{Kind, LUNGE_LENGTH, Pose, WARNING_TICKS, Zombie};
pub use lane::{BANK, CELL, GOAL, GRAVEYARD, Lane, PIXEL, RIVER, START, WIDTH};
pub use levels::{LEVELS, Level};
pub use river::{Depth, Float};

/// The lives at the start, and the most that a run can have.
pub const LIVES: u32 = 3;
/// The time allowed for a crossing.
pub const CROSSING_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// The points for landing on the fly.
pub const FLY_POINTS: u32 = 200;
/// The points for filling the fifth home.
pub const LEVEL_POINTS: u32 = 1000;

/// How far past the end of a log the middle of a frog may be.
const TOE_HOLD: i32 = 3 * PIXEL;

const HOME_TICKS: u32 = 30;
/// How long a finished level is celebrated.
pub const CLEARED_TICKS: u32 = 170;
/// How long a death is shown, unless it is skipped.
const DEATH_TICKS: u32 = 170;

/// A way to lose a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The frog had nothing to stand on in the river.
    Drowned,
    /// The frog was carried off the screen.
    Swept,
    /// A zombie touched the frog.
    Caught(Kind),
    /// The timer ran out.
    Late,
}

/// The part of a run that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The timer waits for the first move.
    Ready,
    /// The timer is running.
    Crossing,
    /// A frog has just got home, and the next is about to start.
    Home,
    /// All five are home.
    Cleared,
    /// A life has been lost. After the last, this is the end.
    Dead(Death),
    /// The last level has been cleared.
    Won,
}

/// Something for the player to see and hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The frog took off.
    Hopped,
    /// It tried to hop at the fence, or at a home that is taken.
    Blocked,
    /// It came down, short of the goal and not in the water.
    Landed,
    /// It got home.
    Home {
        /// The points for the home and the spare time.
        points: u32,
        /// Whether it caught the fly too.
        fly: bool,
    },
    /// A fly settled in a home.
    FlyCame,
    /// A gravedigger gave his warning.
    Reared,
    /// He lunged.
    Lunged,
    /// The fifth frog got home.
    Cleared,
    /// A life was lost.
    Died(Death),
    /// A new frog is on the start bank.
    NewFrog,
}

/// One game, from its first level to its last life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// An index into [`LEVELS`].
    pub level: usize,
    /// The score.
    pub score: u32,
    /// The lives left, counting the frog in play.
    pub lives: u32,
    /// The frog in play.
    pub frog: Hero,
    /// The row of homes.
    pub homes: Homes,
    /// The part of the run that is under way.
    pub phase: Phase,
    /// Ticks since the phase began.
    pub phase_ticks: u32,
    /// The time by which the lanes move.
    pub clock: u32,
    /// Ticks left for this crossing.
    pub time_left: u32,
    /// The furthest lane that this frog has reached.
    furthest: usize,
    lunges: [Option<Lunge>; GOAL + 1],
    rng: Rng,
}

impl Run {
    /// Creates a run that starts on `level`.
    pub fn new(level: usize, mut rng: Rng) -> Self {
        Self {
            level,
            score: 0,
            lives: LIVES,
            frog: Hero::AT_START,
            homes: Homes::EMPTY,
            phase: Phase::Ready,
            phase_ticks: 0,
            // The lanes line up differently in every run.
            clock: rng.range(0..100_000) as u32,
            time_left: CROSSING_TICKS,
            furthest: START,
            lunges: Default::default(),
            rng,
        }
    }

    /// Returns a lane of this level.
    pub fn lane(&self, number: usize) -> &'static Lane {
        LEVELS[self.level].lane(number)
    }

    /// Returns what is floating past `x` in a lane.
    pub fn float_at(&self, lane: usize, x: i32) -> Option<Float> {
        Float::from_letter(self.lane(lane).letter_at(x, self.clock), self.clock)
    }

    /// Returns what the frog is standing on in the river. Its toes reach a little past its middle.
    pub fn footing(&self) -> Option<Float> {
        let toes = [self.frog.x - TOE_HOLD, self.frog.x + TOE_HOLD];
        toes.into_iter().find_map(|x| self.float_at(self.frog.lane, x).filter(|it| it.bears()))
    }

    /// Returns the zombies on or near the screen in a lane.
    pub fn zombies(&self, lane: usize) -> impl Iterator<Item = Zombie> + use<> {
        horde::zombies(self.lane(lane), self.clock, self.lunges[lane])
    }

    /// Returns whether the player is in control.
    pub fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Ready | Phase::Crossing)
    }

    /// Returns whether the run has been won, or its last life lost.
    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.phase == Phase::Won
    }

    /// Cuts a death short, if there is a frog to follow.
    pub fn skip_death(&mut self) {
        if matches!(self.phase, Phase::Dead(_)) && self.lives > 0 {
            self.phase_ticks = DEATH_TICKS;
        }
    }

    /// Plays one tick, and returns what happened in it.
    pub fn update(&mut self, pad: Pad) -> Vec<Event> {
        let mut events = Vec::new();
        self.clock = self.clock.wrapping_add(1);
        self.phase_ticks = self.phase_ticks.saturating_add(1);
        self.move_horde(&mut events);
        if self.phase == Phase::Ready && pad.four_way().is_some() {
            self.enter(Phase::Crossing);
        }
        match (self.phase, self.phase_ticks) {
            (Phase::Crossing, _) => self.cross(pad, &mut events),
            (Phase::Home, HOME_TICKS..) => self.new_frog(Phase::Crossing, &mut events),
            (Phase::Cleared, CLEARED_TICKS..) => self.next_level(&mut events),
            (Phase::Dead(_), DEATH_TICKS..) if self.lives > 0 => {
                self.new_frog(Phase::Ready, &mut events);
            }
            _ => {}
        }
        events
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    fn new_frog(&mut self, phase: Phase, events: &mut Vec<Event>) {
        self.frog = Hero::AT_START;
        self.furthest = START;
        self.time_left = CROSSING_TICKS;
        self.enter(phase);
        events.push(Event::NewFrog);
    }

    fn next_level(&mut self, events: &mut Vec<Event>) {
        if self.level + 1 == LEVELS.len() {
            self.enter(Phase::Won);
            return;
        }
        self.level += 1;
        self.lives = (self.lives + 1).min(LIVES);
        self.homes = Homes::EMPTY;
        self.lunges = Default::default();
        self.new_frog(Phase::Ready, events);
    }

    fn move_horde(&mut self, events: &mut Vec<Event>) {
        for number in GRAVEYARD {
            let lane = self.lane(number);
            let near = self.is_live() && self.frog.nearest_lane().abs_diff(number) <= 1;
            let lunge = &mut self.lunges[number];
            if let Some(under_way) = *lunge {
                *lunge = under_way.advanced(lane);
                if lunge.is_some_and(Lunge::takes_off) {
                    events.push(Event::Lunged);
                }
            } else if near {
                *lunge = Lunge::provoked(lane, self.clock, self.frog.x);
                if lunge.is_some() {
                    events.push(Event::Reared);
                }
            }
        }
    }
}
