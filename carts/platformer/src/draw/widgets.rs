//! Panels, medals and times, shared by the menus and the play screen.

use core::fmt;

use dotori_sdk::prelude::*;

use crate::{
    Medal,
    assets::{panel, things},
};

/// The frame of a panel, in pixels.
const BORDER: i32 = 5;
/// The height of a panel that holds one line.
pub const LINE_PANEL: i32 = 19;
/// The height of the [`footer`].
pub const FOOTER: i32 = 12;
/// A row of acorns shows at most this many. The number beside it gives the full count.
pub const MAX_ICONS: i32 = 6;
pub const HEADING: TextStyle = centered(Color::YELLOW).scale(2).shadow(Color::INK);

pub const fn centered(color: Color) -> TextStyle {
    TextStyle::new(color).align(Align::Center)
}

pub fn panel(screen: &mut Screen, area: impl Into<Rect>) {
    screen.nine_slice(panel::WOOD, BORDER, area);
}

/// Draws a panel that is just wide enough for one line, centred across the screen.
pub fn banner(screen: &mut Screen, text: impl fmt::Display, y: i32, color: Color) {
    let width = TextStyle::new(color).measure(&text).w + 18;
    panel(screen, ((SCREEN.w - width) / 2, y, width, LINE_PANEL));
    screen.text(text, (SCREEN.w / 2, y + 6), centered(color));
}

/// Draws a line of hints along the bottom of the screen.
pub fn footer(screen: &mut Screen, text: impl fmt::Display) {
    screen.fill_rect((0, SCREEN.h - FOOTER, SCREEN.w, FOOTER), Color::INK);
    screen.text(text, (SCREEN.w / 2, SCREEN.h - FOOTER + 2), centered(Color::TAN));
}

/// Draws a speech bubble that points at `tip` and fits something `width` pixels wide. Returns the
/// bubble's centre.
pub fn bubble(screen: &mut Screen, tip: Point, width: i32) -> Point {
    let area = Rect::anchored(tip, (width + 2 * BORDER, LINE_PANEL), Anchor::Bottom);
    screen.nine_slice(panel::BUBBLE, BORDER, area);
    let corners =
        |size: i32| [(-size, -2), (size, -2), (0, size - 2)].map(|by| tip + Point::from(by));
    screen.fill_triangle(corners(4), Color::BARK);
    screen.fill_triangle(corners(3), Color::CREAM);
    area.center()
}

pub fn medal(medal: Medal) -> Sprite {
    match medal {
        Medal::Bronze => things::BRONZE,
        Medal::Silver => things::SILVER,
        Medal::Gold => things::GOLD,
    }
}

/// Ticks, shown as minutes, seconds and tenths.
pub struct Time(pub u32);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_TENTHS: u32 = 100 * 600 - 1;
        let tenths = (self.0 / (TICKS_PER_SECOND / 10)).min(MAX_TENTHS);
        write!(f, "{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}
