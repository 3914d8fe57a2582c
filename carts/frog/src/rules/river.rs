//! What floats, and whether it will bear a frog.

/// Ticks from one dive to the next.
const DIVE_PERIOD: u32 = 270;

/// Something in a cell of the river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    /// A piece of a log, `=` in a pattern.
    Log,
    /// A turtle that stays up, `o`.
    Turtle,
    /// A spotted turtle that dives, `u`.
    Diver(Depth),
}

/// How far down the diving turtles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Swimming like any other.
    Afloat,
    /// The first warning of a dive.
    Dipping,
    /// The last warning.
    Awash,
    /// Under water, where a frog cannot stand on them.
    Under,
}

impl Depth {
    /// Returns the diving turtles' depth at this time.
    pub fn at(clock: u32) -> Self {
        match clock % DIVE_PERIOD {
            0..140 => Self::Afloat,
            140..175 | 262.. => Self::Dipping,
            175..205 | 254..262 => Self::Awash,
            205..254 => Self::Under,
        }
    }
}

impl Float {
    /// Returns what a pattern's letter stands for at this time.
    pub fn from_letter(letter: u8, clock: u32) -> Option<Self> {
        match letter {
            b'=' => Some(Self::Log),
            b'o' => Some(Self::Turtle),
            b'u' => Some(Self::Diver(Depth::at(clock))),
            _ => None,
        }
    }

    /// Returns whether a frog can stand on it.
    pub fn bears(self) -> bool {
        self != Self::Diver(Depth::Under)
    }
}
