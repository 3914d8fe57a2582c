//! The record of one tick's input.

use core::hash::{Hash, Hasher};

use crate::{Button, Buttons, Direction, Point, PointerButton, SCREEN};

/// How many pads the console has.
pub const PADS: usize = 4;

/// Everything that the players are holding on one tick.
///
/// A button, a direction or a set of buttons converts to an input for the first pad.
///
/// ```
/// # use dotori_sdk::{Button, abi::Input};
/// let input = Input::from(Button::Right | Button::A).with_pad(1, Button::Left);
/// assert!(input.pad(1).contains(Button::Left));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pads: [Buttons; PADS],
    /// `None` until it is placed, which a cart sees as the top-left corner.
    pointer: Option<[u16; 2]>,
    pointer_buttons: [bool; 2],
}

impl Input {
    /// The input in which nothing is held and the pointer is in the top-left corner.
    pub const NONE: Self =
        Self { pads: [Buttons::NONE; PADS], pointer: None, pointer_buttons: [false; 2] };

    /// Returns the same input, with these buttons held on pad `player`.
    ///
    /// # Panics
    ///
    /// Panics if `player` is not from 0 to 3.
    #[must_use]
    #[track_caller]
    pub fn with_pad(mut self, player: usize, buttons: impl Into<Buttons>) -> Self {
        assert!(player < PADS, "there is no pad {player}: they are numbered 0 to 3");
        self.pads[player] = buttons.into();
        self
    }

    /// Returns the same input, with the pointer on the pixel of the screen that is nearest to
    /// `pos`.
    #[must_use]
    pub fn with_pointer(self, pos: impl Into<Point>) -> Self {
        let pos = SCREEN.clamp(pos);
        Self { pointer: Some([pos.x as u16, pos.y as u16]), ..self }
    }

    /// Returns the same input, with a button of the pointer down or up.
    #[must_use]
    pub fn with_pointer_button(mut self, button: PointerButton, held: bool) -> Self {
        self.pointer_buttons[button as usize] = held;
        self
    }

    /// Returns the buttons held on a pad. There are none on a pad that does not exist.
    pub fn pad(self, player: usize) -> Buttons {
        self.pads.get(player).copied().unwrap_or_default()
    }

    /// Returns the pointer's position.
    pub fn pointer(self) -> Point {
        self.pointer.map_or(Point::ZERO, |[x, y]| Point::new(x.into(), y.into()))
    }

    /// Returns the same input, with the pointer at `pos` unless it has been placed already.
    #[doc(hidden)]
    #[must_use]
    pub fn __or_pointer(self, pos: Point) -> Self {
        if self.pointer.is_some() { self } else { self.with_pointer(pos) }
    }

    /// Returns whether a button of the pointer is down.
    pub fn pointer_held(self, button: PointerButton) -> bool {
        self.pointer_buttons[button as usize]
    }

    pub(crate) fn pointer_buttons(self) -> [bool; 2] {
        self.pointer_buttons
    }

    /// Returns everything about the input that a cart can observe.
    fn observable(self) -> ([Buttons; PADS], Point, [bool; 2]) {
        (self.pads, self.pointer(), self.pointer_buttons)
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.observable() == other.observable()
    }
}

impl Eq for Input {}

impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.observable().hash(state);
    }
}

macro_rules! first_pad_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Input {
            fn from(buttons: $source) -> Self {
                Self::NONE.with_pad(0, buttons)
            }
        }
    )*};
}
first_pad_from!(Button, Buttons, Direction, Option<Button>, Option<Direction>);
