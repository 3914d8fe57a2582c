//! The frog's own movement: hops between lanes, and walks along them.

use dotori_sdk::prelude::*;

use super::lane::{PIXEL, START, WIDTH};

/// How long a hop takes.
pub const HOP_TICKS: u32 = 9;
/// Faster than any river, so that a frog can always make headway.
pub const WALK_SPEED: i32 = 20;
/// How near the screen's edge a frog will walk.
const EDGE: i32 = 8 * PIXEL;

/// A hop under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The lane to land in.
    pub to: usize,
    /// Ticks since take-off.
    pub ticks: u32,
}

/// The player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    /// The lane that it stands in, or has just left.
    pub lane: usize,
    /// Its middle.
    pub x: i32,
    /// The hop that it is making.
    pub hop: Option<Hop>,
    /// The way that it last went.
    pub facing: Direction,
    /// A hop that waits for the landing.
    pub(super) queued: Option<Direction>,
}

impl Hero {
    pub(super) const AT_START: Self =
        Self { lane: START, x: WIDTH / 2, hop: None, facing: Direction::Down, queued: None };

    /// The lane whose zombies can reach it, which changes half-way through a hop.
    pub fn nearest_lane(&self) -> usize {
        self.hop.filter(|hop| hop.ticks > HOP_TICKS / 2).map_or(self.lane, |hop| hop.to)
    }

    pub(super) fn walk(&mut self, direction: Direction) {
        // The river may have carried it past the edge, and walking must not pull it back.
        let left = self.x.min(EDGE);
        let right = self.x.max(WIDTH - EDGE);
        self.x = (self.x + direction.step().x * WALK_SPEED).clamp(left, right);
        if self.hop.is_none() {
            self.facing = direction;
        }
    }

    /// Carries a hop on by a tick, and says whether it landed.
    pub(super) fn advance_hop(&mut self) -> bool {
        let Some(hop) = &mut self.hop else { return false };
        hop.ticks += 1;
        if hop.ticks == HOP_TICKS {
            self.lane = hop.to;
            self.hop = None;
        }
        self.hop.is_none()
    }
}
