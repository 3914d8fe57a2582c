//! Draws a caption that mixes the console's letters with a cart's own.

use dotori_sdk::prelude::*;

use super::widgets::{self, LINE};
use crate::shelf::Caption;

/// The height of the capitals of [`Font::REGULAR`].
const CAPITALS: i32 = 7;

/// How many rows a line takes, down to where the console's letters stand.
pub fn height(caption: &Caption) -> i32 {
    caption.height().max(CAPITALS)
}

/// Draws one line, cut to fit `width`, that is centred on where plain text at `at` would be.
pub fn draw_line(screen: &mut Screen, caption: &Caption, at: Point, width: i32, color: Color) {
    let top = at.y - (height(caption) - CAPITALS) / 2;
    draw_text(screen, caption, &fitted(caption, width), Point::new(at.x, top), color);
}

/// Wraps a caption into an area.
pub fn draw_paragraph(screen: &mut Screen, caption: &Caption, area: Rect, color: Color) {
    if caption.glyphs.is_empty() {
        return widgets::paragraph(screen, &caption.text, area, TextStyle::new(color));
    }
    let pitch = (height(caption) + 1).max(LINE);
    let count = (area.h + 2) / pitch;
    let mut rest = caption.text.as_str();
    for row in 0..count {
        let line = if row + 1 == count {
            cut(caption, rest, area.w)
        } else {
            let (line, after) = rest.split_at(line_end(caption, rest, area.w));
            rest = after.trim_start();
            line.into()
        };
        draw_text(screen, caption, &line, area.pos() + Point::new(0, row * pitch), color);
    }
}

/// As much of a caption as fits a width, ending in dots if it was cut.
pub fn fitted(caption: &Caption, width: i32) -> String {
    cut(caption, &caption.text, width)
}

pub fn width(caption: &Caption, text: &str) -> i32 {
    text.chars().map(|character| advance(caption, character)).sum()
}

/// Draws text that is made of a caption's characters, from its top-left corner.
pub fn draw_text(screen: &mut Screen, caption: &Caption, text: &str, mut at: Point, color: Color) {
    let glyph_top = height(caption) - caption.rows.end;
    let letter_top = height(caption) - CAPITALS;
    for character in text.chars() {
        if let Some(glyph) = caption.glyphs.get(&character) {
            let corner = at + Point::new(glyph.x.into(), glyph_top + i32::from(glyph.y));
            for y in 0..glyph.h {
                for x in (0..glyph.w).filter(|&x| glyph.inked(x, y)) {
                    screen.pixel(corner + Point::new(x.into(), y.into()), color);
                }
            }
        } else {
            screen.text(character, at + Point::new(0, letter_top), color);
        }
        at.x += advance(caption, character);
    }
}

fn advance(caption: &Caption, character: char) -> i32 {
    match caption.glyphs.get(&character) {
        Some(glyph) => glyph.advance.into(),
        None => Font::REGULAR.advance(character),
    }
}

fn cut(caption: &Caption, text: &str, room: i32) -> String {
    // The last column of a line is blank.
    if width(caption, text) <= room + 1 {
        return text.into();
    }
    let end = fitting_end(caption, text, room + 1 - width(caption, "..."));
    format!("{}...", text[..end].trim_end())
}

/// Where the longest start of `text` that fits ends.
fn fitting_end(caption: &Caption, text: &str, mut room: i32) -> usize {
    for (index, character) in text.char_indices() {
        room -= advance(caption, character);
        if room < 0 {
            return index;
        }
    }
    text.len()
}

/// A line ends at a space if there is one in its second half. Some scripts have none.
fn line_end(caption: &Caption, text: &str, room: i32) -> usize {
    let end = fitting_end(caption, text, room + 1);
    if let Some(newline) = text[..end].find('\n') {
        return newline;
    }
    if end == text.len() || text[end..].starts_with(' ') {
        return end;
    }
    text[..end].rfind(' ').filter(|&space| space * 2 > end).unwrap_or(end)
}
