//! The mouse, for carts that declare one.

use crate::Point;

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
}

/// The pointer on this tick.
///
/// It moves only if the cart has `pointer = true` under `[package.metadata.dotori]`.
///
/// ```
/// # use dotori_sdk::{abi::sample, prelude::*};
/// # let ctx = &mut sample::context();
/// # let mut marks = Vec::new();
/// if ctx.pointer().pressed(PointerButton::Left) {
///     marks.push(ctx.pointer().pos());
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    pos: Point,
    held: [bool; 2],
    before: [bool; 2],
}

impl Pointer {
    pub(crate) fn advance(&mut self, pos: Point, held: [bool; 2]) {
        *self = Self { pos, held, before: self.held };
    }

    /// Returns the pixel under the pointer, which is always on the screen.
    pub fn pos(&self) -> Point {
        self.pos
    }

    /// Returns whether the button is down.
    pub fn held(&self, button: PointerButton) -> bool {
        self.held[button as usize]
    }

    /// Returns whether the button went down on this tick.
    pub fn pressed(&self, button: PointerButton) -> bool {
        self.held(button) && !self.before[button as usize]
    }

    /// Returns whether the button came up on this tick.
    pub fn released(&self, button: PointerButton) -> bool {
        !self.held(button) && self.before[button as usize]
    }
}
