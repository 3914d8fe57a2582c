//! A tick of a crossing: the frog moves, and then meets whatever is there.

use dotori_sdk::prelude::*;

use super::{
    DOORS, Death, Event, FLY_POINTS, GOAL, HOP_TICKS, Hop, LEVEL_POINTS, Phase, RIVER, Run, START,
    WIDTH,
};

const LANE_POINTS: u32 = 10;
const HOME_POINTS: u32 = 50;
const HALF_SECOND_POINTS: u32 = 10;

impl Run {
    pub(super) fn cross(&mut self, pad: Pad, events: &mut Vec<Event>) {
        self.time_left = self.time_left.saturating_sub(1);
        if self.homes.update(&mut self.rng) {
            events.push(Event::FlyCame);
        }
        if self.frog.hop.is_none() && RIVER.contains(&self.frog.lane) {
            self.frog.x += self.lane(self.frog.lane).speed;
        }
        self.steer(pad, events);
        let landed = self.frog.advance_hop();
        if self.frog.lane == GOAL {
            self.arrive(events);
        } else if let Some(death) = self.cause_of_death() {
            self.lives -= 1;
            self.enter(Phase::Dead(death));
            events.push(Event::Died(death));
        } else if landed {
            self.score_lane();
            events.push(Event::Landed);
        }
    }

    fn steer(&mut self, pad: Pad, events: &mut Vec<Event>) {
        let pressed =
            [Direction::Up, Direction::Down].into_iter().find(|&direction| pad.pressed(direction));
        self.frog.queued = pressed.or(self.frog.queued);
        if self.frog.hop.is_none()
            && let Some(direction) = self.frog.queued.take()
        {
            self.take_off(direction, events);
        }
        if let Some(Hop { to: GOAL, ticks }) = self.frog.hop {
            // The last hop steers itself, so that it lands in the middle of the door.
            self.frog.x += (DOORS[self.nearest_home()] - self.frog.x) / (HOP_TICKS - ticks) as i32;
        } else if let Some(direction) = Direction::from_step((pad.direction().x, 0)) {
            self.frog.walk(direction);
        }
    }

    fn take_off(&mut self, direction: Direction, events: &mut Vec<Event>) {
        self.frog.facing = direction;
        let to = match direction {
            Direction::Up => self.frog.lane + 1,
            _ if self.frog.lane == START => return,
            _ => self.frog.lane - 1,
        };
        if to == GOAL && self.homes.open_at(self.frog.x).is_none() {
            events.push(Event::Blocked);
            return;
        }
        self.frog.hop = Some(Hop { to, ticks: 0 });
        events.push(Event::Hopped);
    }

    fn nearest_home(&self) -> usize {
        (0..DOORS.len()).min_by_key(|&home| (DOORS[home] - self.frog.x).abs()).unwrap_or(0)
    }

    /// Returns what kills the frog on this tick, if anything does.
    fn cause_of_death(&self) -> Option<Death> {
        let frog = &self.frog;
        if frog.hop.is_none() && RIVER.contains(&frog.lane) {
            if !(0..WIDTH).contains(&frog.x) {
                return Some(Death::Swept);
            }
            if self.footing().is_none() {
                return Some(Death::Drowned);
            }
        }
        let biter = self.zombies(frog.nearest_lane()).find(|zombie| zombie.touches(frog.x));
        let late = (self.time_left == 0).then_some(Death::Late);
        biter.map(|zombie| Death::Caught(zombie.kind)).or(late)
    }

    fn score_lane(&mut self) {
        if self.frog.lane > self.furthest {
            self.furthest = self.frog.lane;
            self.score += LANE_POINTS;
        }
    }

    fn arrive(&mut self, events: &mut Vec<Event>) {
        self.score_lane();
        let fly = self.homes.fill(self.nearest_home());
        let points = HOME_POINTS + self.time_left / (TICKS_PER_SECOND / 2) * HALF_SECOND_POINTS;
        self.score += points + if fly { FLY_POINTS } else { 0 };
        events.push(Event::Home { points, fly });
        if self.homes.vacant().next().is_some() {
            self.enter(Phase::Home);
        } else {
            self.score += LEVEL_POINTS;
            self.enter(Phase::Cleared);
            events.push(Event::Cleared);
        }
    }
}
