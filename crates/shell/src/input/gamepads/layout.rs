//! Which part of a gamepad is which control.

use super::{PadControl, PadInfo};

/// An end of an axis. Left and up are low, and a pressed button is high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl End {
    pub(super) fn value(self) -> f32 {
        if self == Self::Low { -1.0 } else { 1.0 }
    }
}

/// A button or one end of an axis, by the system's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub code: u32,
    pub end: End,
}

impl Part {
    /// The control that it is when no layout names it.
    pub(super) fn unnamed(self, info: &PadInfo) -> PadControl {
        match self.end {
            End::Low => PadControl::AxisLow(self.code),
            End::High if info.buttons.contains(&self.code) => PadControl::Button(self.code),
            End::High => PadControl::AxisHigh(self.code),
        }
    }
}

/// A control is pushed as the value of `code` goes from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub code: u32,
    pub from: f32,
    pub to: f32,
    pub control: PadControl,
}

impl Rule {
    /// A button, or half of an axis that rests in its middle.
    pub fn half(code: u32, end: End, control: PadControl) -> Self {
        Self { code, from: 0.0, to: end.value(), control }
    }

    /// An axis that rests at its low end.
    pub fn trigger(code: u32, control: PadControl) -> Self {
        Self { code, from: -1.0, to: 1.0, control }
    }

    /// How far `value` pushes the control, from 0 to 1.
    pub(super) fn push(&self, value: f32) -> f32 {
        let share = (value - self.from) / (self.to - self.from);
        if (0.0..=1.0).contains(&share) { share } else { 0.0 }
    }

    fn overlaps(&self, other: &Self) -> bool {
        let low = self.from.min(self.to).max(other.from.min(other.to));
        let high = self.from.max(self.to).min(other.from.max(other.to));
        self.code == other.code && low < high
    }
}

/// Where a layout came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A mapping for this very model, or the player's own set-up.
    Exact,
    /// A mapping for another version of it, or the names that the system gives its parts.
    Inferred,
    /// The usual order of parts, which may well be wrong.
    Guessed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub rules: Vec<Rule>,
    pub origin: Origin,
}

impl Layout {
    /// Adds a guess at each button that `rules` leave out.
    pub fn guess(info: &PadInfo, mut rules: Vec<Rule>) -> Self {
        use PadControl::*;
        let order: &[PadControl] = match info.buttons.len() {
            ..8 => &[South, East, West, North, Select, Start],
            8..10 => &[South, East, West, North, LeftShoulder, RightShoulder, Select, Start],
            10.. => &[
                South,
                East,
                West,
                North,
                LeftShoulder,
                RightShoulder,
                LeftTrigger,
                RightTrigger,
                Select,
                Start,
            ],
        };
        for (&code, &control) in info.buttons.iter().zip(order) {
            if !rules.iter().any(|rule| rule.code == code || rule.control == control) {
                rules.push(Rule::half(code, End::High, control));
            }
        }
        Self { rules, origin: Origin::Guessed }
    }

    /// This layout under the rules of a player's set-up. A part that they leave alone keeps its
    /// control, unless they gave that control to another part.
    pub(super) fn with_setup(&self, setup: &[Rule]) -> Self {
        let is_replaced =
            |old: &Rule| setup.iter().any(|new| new.overlaps(old) || new.control == old.control);
        let kept = self.rules.iter().filter(|old| !is_replaced(old));
        let origin = if setup.is_empty() { self.origin } else { Origin::Exact };
        Self { rules: setup.iter().chain(kept).copied().collect(), origin }
    }
}
