//! One player's buttons, and what follows from their history.

use core::cmp::Ordering;

use super::buttons::{BUTTON_COUNT, Button, Buttons};
use crate::{Direction, Point};

/// Ticks between a press and its first repeat.
const REPEAT_DELAY: u32 = 20;
/// Ticks between repeats.
const REPEAT_INTERVAL: u32 = 5;

/// One player's controller on this tick.
///
/// Each question takes one button or several, and asks about any of them.
///
/// ```
/// # use dotori_sdk::prelude::*;
/// let mut pad = Pad::default();
/// pad.advance(Button::Left);
/// pad.advance(Button::Left | Button::Right | Button::A);
/// assert!(pad.pressed(Button::A | Button::Start));
/// assert_eq!(pad.direction(), Point::new(1, 0), "the newer direction wins");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    held: Buttons,
    before: Buttons,
    held_ticks: [u32; BUTTON_COUNT],
}

impl Pad {
    /// Moves on one tick, with `held` down. The console does this for the real pads; a cart can
    /// drive a pad of its own to give a computer player the same controls as a person.
    pub fn advance(&mut self, held: impl Into<Buttons>) {
        self.before = self.held;
        self.held = held.into();
        for (&button, ticks) in Button::ALL.iter().zip(&mut self.held_ticks) {
            *ticks = if self.held.contains(button) { ticks.saturating_add(1) } else { 0 };
        }
    }

    /// The buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.held
    }

    /// Whether it is down.
    pub fn held(&self, buttons: impl Into<Buttons>) -> bool {
        !(self.held & buttons).is_empty()
    }

    /// Whether it went down on this tick.
    pub fn pressed(&self, buttons: impl Into<Buttons>) -> bool {
        !((self.held - self.before) & buttons).is_empty()
    }

    /// Whether it came up on this tick.
    pub fn released(&self, buttons: impl Into<Buttons>) -> bool {
        !((self.before - self.held) & buttons).is_empty()
    }

    /// True on the press, again 20 ticks later, and then every 5 ticks while held: for menus.
    pub fn repeated(&self, buttons: impl Into<Buttons>) -> bool {
        (self.held & buttons).iter().any(|button| {
            let since = self.held_ticks(button) - 1;
            since == 0
                || since >= REPEAT_DELAY && (since - REPEAT_DELAY).is_multiple_of(REPEAT_INTERVAL)
        })
    }

    /// How many ticks it has been down, counting this one. 0 if it is up.
    pub fn held_ticks(&self, button: Button) -> u32 {
        self.held_ticks[button as usize]
    }

    /// −1, 0 or 1 on each axis.
    ///
    /// Of two opposites the one pressed last wins, and the other takes over on its release.
    /// Opposites pressed on the same tick cancel.
    pub fn direction(&self) -> Point {
        let step = |direction: Option<Direction>| direction.map_or(Point::ZERO, Direction::step);
        step(self.horizontal()) + step(self.vertical())
    }

    /// The direction pressed last of those still held. A diagonal pressed on one tick counts as
    /// horizontal.
    pub fn four_way(&self) -> Option<Direction> {
        let axes = self.horizontal().into_iter().chain(self.vertical());
        axes.min_by_key(|&direction| self.held_ticks(direction.into()))
    }

    fn horizontal(&self) -> Option<Direction> {
        self.newer(Direction::Left, Direction::Right)
    }

    fn vertical(&self) -> Option<Direction> {
        self.newer(Direction::Up, Direction::Down)
    }

    fn newer(&self, one: Direction, other: Direction) -> Option<Direction> {
        // Wrapping makes a button that is up the oldest of all.
        let age = |direction: Direction| self.held_ticks(direction.into()).wrapping_sub(1);
        match age(one).cmp(&age(other)) {
            Ordering::Less => Some(one),
            Ordering::Equal => None,
            Ordering::Greater => Some(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Button::*, *};

    fn after(ticks: &[Buttons]) -> Pad {
        let mut pad = Pad::default();
        for &held in ticks {
            pad.advance(held);
        }
        pad
    }

    #[test]
    fn a_press_and_a_release_each_last_one_tick() {
        let state = |pad: Pad| (pad.pressed(A), pad.held(A), pad.released(A));
        let down = A.into();
        let up = Buttons::NONE;
        assert_eq!(state(after(&[down])), (true, true, false));
        assert_eq!(state(after(&[down, down])), (false, true, false));
        assert_eq!(state(after(&[down, up])), (false, false, true));
        assert_eq!(state(after(&[down, up, up])), (false, false, false));
    }

    #[test]
    fn the_key_still_held_takes_over_when_the_newer_is_released() {
        assert_eq!(after(&[Right.into(), Right | Left]).direction().x, -1);
        assert_eq!(after(&[Right.into(), Right | Left, Right.into()]).direction().x, 1);
    }

    #[test]
    fn opposites_pressed_together_are_neutral() {
        let pad = after(&[Up | Down, Up | Down]);
        assert_eq!((pad.direction(), pad.four_way()), (Point::ZERO, None));
    }

    #[test]
    fn four_way_follows_the_newest_direction() {
        assert_eq!(after(&[Left.into(), Left | Up]).four_way(), Some(Direction::Up));
        assert_eq!(after(&[Up.into(), Left | Up]).four_way(), Some(Direction::Left));
        assert_eq!(after(&[Up.into(), Left | Up, Up.into()]).four_way(), Some(Direction::Up));
        assert_eq!(after(&[Left | Up]).four_way(), Some(Direction::Left));
    }

    #[test]
    fn a_held_button_repeats_after_a_pause() {
        let mut pad = Pad::default();
        let repeats = (0..32).filter(|_| {
            pad.advance(Down);
            pad.repeated(Down)
        });
        assert_eq!(repeats.collect::<Vec<_>>(), [0, 20, 25, 30]);
    }
}
