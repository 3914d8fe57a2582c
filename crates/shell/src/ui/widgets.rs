//! The pieces that every screen is made of.

use dotori_sdk::prelude::*;

use super::assets;

pub const TEXT: TextStyle = TextStyle::new(Color::CREAM);
pub const FAINT: TextStyle = TextStyle::new(Color::SILVER);
pub const SMALL: TextStyle = TextStyle::new(Color::SILVER).font(Font::SMALL);

/// The middle of the room that the footer leaves.
pub const CENTER: Point = Point::new(SCREEN.w / 2, 86);
/// From the top of one line of text to the next.
pub const LINE: i32 = Font::REGULAR.line_height();

/// A wooden frame with its title on a plaque. Returns the room inside.
pub fn panel(screen: &mut Screen, area: Rect, title: &str) -> Rect {
    screen.fill_rect(area.inset(1).offset((3, 3)), Color::INK.dither(8));
    screen.nine_slice(assets::PANEL, 8, area);
    let style = TextStyle::new(Color::BARK).align(Align::Center);
    let size = Size::new(style.measure(title).w + 20, assets::PLAQUE.size().h);
    let plaque = Rect::anchored((area.center().x, area.y + 2), size, Anchor::Center);
    screen.nine_slice(assets::PLAQUE, 7, plaque);
    screen.text(title, (plaque.center().x, plaque.y + 4), style);
    Rect::new(area.x + 7, area.y + 12, area.w - 14, area.h - 19)
}

/// A light frame, for what shows over a game that goes on.
pub fn bubble(screen: &mut Screen, area: Rect) {
    screen.nine_slice(assets::BUBBLE, 4, area);
}

pub fn highlight(screen: &mut Screen, area: Rect) {
    screen.nine_slice(assets::HIGHLIGHT, 3, area);
}

/// Lights up a row if it is the chosen one, and gives the style for its text.
pub fn row(screen: &mut Screen, area: Rect, is_chosen: bool) -> TextStyle {
    if is_chosen {
        highlight(screen, area);
    }
    if is_chosen { TEXT.color(Color::BARK) } else { TEXT }
}

/// A gauge that is `share` full, from 0 to 1.
pub fn bar(screen: &mut Screen, area: Rect, share: f32, color: Color) {
    screen.fill_rect(area, Color::SLATE);
    let width = (area.w as f32 * share.clamp(0.0, 1.0)).ceil() as i32;
    screen.fill_rect((area.x, area.y, width, area.h), color);
}

/// As much of `text` as fits a size in a style, ending in dots if it was cut.
pub fn fitted(text: &str, style: TextStyle, size: impl Into<Size>) -> String {
    /// More characters than the screen can hold.
    const MAX_CHARACTERS: usize = 2000;
    let size = size.into();
    let fits = |text: &str| {
        let needed = style.measure(text);
        needed.w <= size.w && needed.h <= size.h
    };
    let ends: Vec<_> = text.char_indices().map(|(end, _)| end).take(MAX_CHARACTERS).collect();
    if ends.len() < MAX_CHARACTERS && fits(text) {
        return text.into();
    }
    let cut = |end: usize| format!("{}...", text[..end].trim_end());
    let count = ends.partition_point(|&end| fits(&cut(end)));
    cut(count.checked_sub(1).map_or(0, |last| ends[last]))
}

/// Wraps `text` into an area, in the small font if that saves cutting it.
pub fn paragraph(screen: &mut Screen, text: &str, area: Rect, style: TextStyle) {
    let style = style.wrap(area.w);
    let fits = fitted(text, style, area.size()) == text;
    let style = if fits || !text.is_ascii() { style } else { style.font(Font::SMALL) };
    screen.text(fitted(text, style, area.size()), area.pos(), style);
}
