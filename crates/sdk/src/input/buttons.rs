//! The nine buttons of a pad, singly and as a set.

use core::{fmt, ops};

use crate::Direction;

/// A button of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    Start,
}

pub(super) const BUTTON_COUNT: usize = Button::ALL.len();

impl Button {
    /// Every button.
    pub const ALL: &'static [Self] = {
        use Button::*;
        &[Up, Down, Left, Right, A, B, X, Y, Start]
    };

    /// Returns the name that replays and settings use, such as `left` or `start`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "a", "b", "x", "y", "start"][self as usize]
    }

    /// Returns the button with this [`name`](Self::name), in upper or lower case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

impl From<Direction> for Button {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Right => Self::Right,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
        }
    }
}

/// A set of buttons, made with `|`.
///
/// ```
/// # use dotori_sdk::Button;
/// let leap = Button::Right | Button::A;
/// assert!(leap.contains(Button::A));
/// assert_eq!(leap.to_string(), "right+a");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// The set of every button.
    pub const ALL: Self = Self((1 << BUTTON_COUNT) - 1);

    /// Creates a set from bits, where bit `n` stands for `Button::ALL[n]`. Other bits are ignored.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Returns the set as the bits that [`from_bits`](Self::from_bits) takes.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Returns whether the set holds no button.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns whether the set holds `button`.
    pub const fn contains(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 == 1
    }

    /// Returns the buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |&button| self.contains(button))
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self(1 << button as u16)
    }
}

impl From<Direction> for Buttons {
    fn from(direction: Direction) -> Self {
        Button::from(direction).into()
    }
}

impl<T: Into<Buttons>> From<Option<T>> for Buttons {
    fn from(buttons: Option<T>) -> Self {
        buttons.map_or(Self::NONE, Into::into)
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        buttons.into_iter().fold(Self::NONE, |set, button| set | button)
    }
}

impl<T: Into<Buttons>> ops::BitOr<T> for Button {
    type Output = Buttons;

    fn bitor(self, other: T) -> Buttons {
        Buttons::from(self) | other
    }
}

impl<T: Into<Self>> ops::BitOr<T> for Buttons {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> ops::BitOrAssign<T> for Buttons {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> ops::BitAnd<T> for Buttons {
    type Output = Self;

    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: Into<Self>> ops::Sub<T> for Buttons {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, button) in self.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "+" }, button.name())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buttons({self})")
    }
}
