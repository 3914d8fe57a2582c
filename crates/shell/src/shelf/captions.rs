//! A cart's title, author and description, with its own glyphs for what the console cannot write.

use std::{collections::BTreeMap, ops::Range};

use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use dotori_sdk::{
    Font,
    abi::{FontData, Glyph, Pack},
};

/// Taller letters would cover what stands around a caption.
const MAX_HEIGHT: i32 = 16;
/// More characters than any caption has room for.
const MAX_CHARACTERS: usize = 400;

/// A text that can be shown with no box in it.
#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub text: String,
    /// The cart's glyph for each character that the console's font lacks.
    pub glyphs: BTreeMap<char, Glyph>,
    /// The rows that those glyphs span, from the top of a line of their font.
    pub rows: Range<i32>,
}

impl Caption {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// `None` if no font has all the characters that the console lacks. Otherwise the smallest of
    /// them is used.
    fn new(text: &str, fonts: &[FontData]) -> Option<Self> {
        let text: String = text.chars().take(MAX_CHARACTERS).collect();
        if text.chars().all(is_builtin) {
            return Some(Self::plain(text));
        }
        let captions = fonts.iter().filter_map(|font| {
            let lacking = text.chars().filter(|&character| !is_builtin(character));
            let glyphs = lacking.map(|character| {
                let index = font.glyphs.binary_search_by_key(&character, |it| it.character).ok()?;
                Some((character, font.glyphs[index].clone()))
            });
            let glyphs = glyphs.collect::<Option<_>>()?;
            Some(Self { text: text.clone(), rows: inked_rows(&glyphs)?, glyphs })
        });
        captions.filter(|it| it.height() <= MAX_HEIGHT).min_by_key(Self::height)
    }

    /// How many rows the cart's glyphs span.
    pub fn height(&self) -> i32 {
        self.rows.end - self.rows.start
    }
}

#[derive(Clone, Debug, Default)]
pub struct Captions {
    pub title: Caption,
    pub author: Caption,
    pub description: Caption,
}

impl Captions {
    /// A title that cannot be written gives way to the id, and any other text is left out.
    pub fn new(info: &Info, cartridge: Option<&Cartridge>) -> Self {
        let texts = [&info.title, &info.author, &info.description];
        let needs_fonts = !texts.iter().all(|text| text.chars().all(is_builtin));
        let pack = cartridge.filter(|_| needs_fonts).and_then(|cartridge| cartridge.pack().ok());
        let pack = pack.and_then(|bytes| Pack::from_bytes(&bytes).ok()).unwrap_or_default();
        let name = if info.id.is_empty() { marked(&info.title) } else { info.id.clone() };
        let remark = |text| Caption::new(text, &pack.fonts).unwrap_or_else(|| legible_part(text));
        Self {
            title: Caption::new(&info.title, &pack.fonts).unwrap_or(Caption::plain(name)),
            author: remark(&info.author),
            description: remark(&info.description),
        }
    }
}

/// `None` if they are all blank.
fn inked_rows(glyphs: &BTreeMap<char, Glyph>) -> Option<Range<i32>> {
    let rows = glyphs.values().flat_map(|glyph| {
        let rows = (0..glyph.h).filter(|&y| (0..glyph.w).any(|x| glyph.inked(x, y)));
        rows.map(|y| i32::from(glyph.y) + i32::from(y))
    });
    Some(rows.clone().min()?..rows.max()? + 1)
}

fn is_builtin(character: char) -> bool {
    character == '\n' || Font::REGULAR.has(character)
}

/// The text with a question mark for each character that the console lacks.
fn marked(text: &str) -> String {
    text.chars().map(|character| if is_builtin(character) { character } else { '?' }).collect()
}

/// A text that lacks only the odd character is still worth reading.
fn legible_part(text: &str) -> Caption {
    let lacking = text.chars().filter(|&character| !is_builtin(character)).count();
    if lacking * 5 <= text.chars().count() {
        Caption::plain(marked(text))
    } else {
        Caption::default()
    }
}
