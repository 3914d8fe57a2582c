//! The snake's colours. The sheets hold the violet of the garden, and the rest are swaps.

use dotori_sdk::prelude::*;

use super::mood::Mood;
use crate::theme::Theme;

/// Swaps the outline, four shades of skin and three of the diamonds, each from dark to light.
macro_rules! skin {
    ($line:expr, [$($skin:expr),*], [$($diamond:expr),*]) => {
        Recolor::new(&swaps([$line, $($skin,)* $($diamond),*]))
    };
}

const VIOLET: [Color; 8] = [
    color!(0x2f1650),
    color!(0x6131a0),
    color!(0x8a4bd0),
    color!(0xb274ec),
    color!(0xe2b8ff),
    color!(0xe8892e),
    color!(0xffc73f),
    color!(0xfff08a),
];

const fn swaps(to: [Color; 8]) -> [(Color, Color); 8] {
    let mut pairs = [(Color::BLACK, Color::BLACK); 8];
    let mut index = 0;
    while index < pairs.len() {
        pairs[index] = (VIOLET[index], to[index]);
        index += 1;
    }
    pairs
}

const GOLDEN: Recolor = skin!(
    Color::BARK,
    [Color::ORANGE, Color::GOLD, Color::YELLOW, Color::WHITE],
    [Color::WINE, Color::RED, Color::PINK]
);
const ASHEN: Recolor = skin!(
    Color::INK,
    [Color::GRAY, Color::SILVER, Color::MIST, Color::WHITE],
    [Color::SLATE, Color::GRAY, Color::SILVER]
);
const ROSY: Recolor = skin!(
    Color::WINE,
    [Color::PINK, Color::BLUSH, Color::CREAM, Color::WHITE],
    [Color::GOLD, Color::YELLOW, Color::WHITE]
);

const LILAC: Recolor = skin!(
    VIOLET[0],
    [VIOLET[2], VIOLET[3], VIOLET[4], Color::WHITE],
    [Color::GOLD, Color::YELLOW, Color::WHITE]
);
const PRIMROSE: Recolor = skin!(
    Color::BARK,
    [Color::GOLD, Color::YELLOW, Color::CREAM, Color::WHITE],
    [Color::RED, Color::PINK, Color::BLUSH]
);

/// How long after a last crash the colour starts to drain.
pub const FAINT_TICKS: u32 = 40;
/// Segments from one ripple of joy to the next.
const RIPPLE: u32 = 12;

pub fn usual(theme: Theme) -> Recolor {
    theme.pick(Recolor::NONE, GOLDEN)
}

/// Returns the colours of the segment at `index`. A mood's colours spread from the head to the
/// tail.
pub fn of(index: u32, mood: Mood, theme: Theme) -> Recolor {
    match mood {
        Mood::Hurt { ticks, fatal: true, .. } if ticks >= FAINT_TICKS + index => ASHEN,
        Mood::Hurt { ticks, .. } if (index..index + 4).contains(&ticks) => ROSY,
        Mood::Proud { ticks } if (ticks / 2).checked_sub(index).is_some_and(|n| n % RIPPLE < 2) => {
            theme.pick(LILAC, PRIMROSE)
        }
        _ => usual(theme),
    }
}
