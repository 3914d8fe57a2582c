//! What `build.rs` tells a cart about itself.

use super::CONSOLE_PALETTE;
use crate::Color;

/// A cart's description and asset pack. Generated code starts from [`Package::new`] and uses
/// struct update syntax, so that fields can be added.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    /// Names the cart's save, and the cart on the command line.
    pub id: &'static str,
    /// The name that players see.
    pub title: &'static str,
    /// Who made it.
    pub author: &'static str,
    /// The crate's version.
    pub version: &'static str,
    /// The crate's description.
    pub description: &'static str,
    /// From 1 to 4.
    pub players: u8,
    /// Whether it reads the pointer.
    pub pointer: bool,
    /// An encoded [`Pack`](super::Pack), or nothing.
    pub pack: &'static [u8],
    /// The label as a PNG file, or nothing.
    pub label: &'static [u8],
    /// The text of `demo.replay`, or nothing.
    pub demo: &'static str,
}

impl Package {
    /// A one-player cart with no assets.
    pub const fn new(id: &'static str, title: &'static str) -> Self {
        Self {
            id,
            title,
            author: "",
            version: "",
            description: "",
            players: 1,
            pointer: false,
            pack: &[],
            label: &[],
            demo: "",
        }
    }
}

/// Whether a cart may have this id. An id names files, so it must be a safe name on every system.
pub fn is_id(id: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let device = matches!(
        id.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    id.len() <= 64
        && id.bytes().next().is_some_and(plain)
        && id.bytes().all(|byte| plain(byte) || b"-_".contains(&byte))
        && !device
}

/// Whether a character could steer a terminal, or reorder the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What a cart needs to measure text.
#[derive(Debug)]
pub struct FontMetrics {
    /// Pixels from the top of a line to the bottom of its descenders.
    pub height: u8,
    /// Pixels from one line to the next.
    pub line_height: u8,
    /// The blank columns that end each glyph.
    pub gap: u8,
    /// The advance of the box that stands for a missing glyph.
    pub missing_advance: u8,
    /// Runs of characters in order, as first, last and their advance.
    pub advances: &'static [(char, char, u8)],
}

/// The palette entry for `rgb`, given each RGB value in the cart's art with its entry.
///
/// # Panics
///
/// If neither the art nor the console has it. In a constant, that is a compile error.
pub const fn art_color(art: &[(u32, u8)], rgb: u32) -> Color {
    let mut index = 0;
    while index < art.len() {
        if art[index].0 == rgb {
            return Color::from_index(art[index].1);
        }
        index += 1;
    }
    index = 0;
    while index < CONSOLE_PALETTE.len() {
        if CONSOLE_PALETTE[index].1.to_hex() == rgb {
            return Color::from_index(index as u8);
        }
        index += 1;
    }
    panic!("no picture in assets/ has this colour: check the value, or add it to a picture");
}
