//! A font. If its glyphs are small enough, they are also stored column by column, so that a line
//! can be drawn as one strip.

use dotori_sdk::abi::{FontData, Glyph};

/// The widest advance of a font that is drawn as strips.
pub(super) const STRIP_COLUMNS: usize = 8;
/// The most rows that such a font's glyphs span between them.
pub(super) const STRIP_ROWS: i64 = 16;

pub(super) struct Font {
    data: FontData,
    pub strips: Option<Box<Strips>>,
}

pub(super) struct Strips {
    /// The row, from the top of the line, that the lowest bit of a column stands for.
    pub top: i64,
    latin: [Columns; 256],
    /// The columns of each of the font's glyphs, followed by those of the missing glyph.
    all: Vec<Columns>,
}

/// A glyph as a little-endian `u16` of rows for each column.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Columns {
    pub bytes: [u8; 2 * STRIP_COLUMNS],
    /// The rows that have any ink.
    pub rows: u16,
    pub advance: u8,
}

impl Font {
    pub fn new(data: FontData) -> Self {
        let mut font = Self { data, strips: None };
        font.strips = font.build_strips();
        font
    }

    pub fn line_height(&self) -> i64 {
        self.data.line_height.into()
    }

    pub fn glyph(&self, character: char) -> &Glyph {
        self.data.glyphs.get(self.position(character)).unwrap_or(&self.data.missing)
    }

    #[inline(always)]
    pub fn columns<'a>(&self, strips: &'a Strips, character: char) -> &'a Columns {
        match strips.latin.get(character as usize) {
            Some(columns) => columns,
            None => &strips.all[self.position(character)],
        }
    }

    /// Returns the index of the glyph for `character`, or one past the last glyph if there is none.
    fn position(&self, character: char) -> usize {
        let glyphs = &self.data.glyphs;
        glyphs.binary_search_by_key(&character, |glyph| glyph.character).unwrap_or(glyphs.len())
    }

    fn build_strips(&self) -> Option<Box<Strips>> {
        let glyphs = || self.data.glyphs.iter().chain([&self.data.missing]);
        let top = glyphs().map(|glyph| i64::from(glyph.y)).min()?;
        let all: Vec<_> = glyphs().map(|glyph| Columns::new(glyph, top)).collect::<Option<_>>()?;
        let latin = std::array::from_fn(|code| all[self.position(char::from(code as u8))]);
        Some(Box::new(Strips { top, latin, all }))
    }
}

impl Columns {
    /// Returns `None` if the glyph reaches outside its own advance or the strip's rows.
    fn new(glyph: &Glyph, top: i64) -> Option<Self> {
        let left = usize::try_from(glyph.x).ok()?;
        let down = i64::from(glyph.y) - top;
        let advance = usize::from(glyph.advance);
        let fits =
            left + usize::from(glyph.w) <= advance && down + i64::from(glyph.h) <= STRIP_ROWS;
        if !fits || advance > STRIP_COLUMNS {
            return None;
        }
        let mut columns = Self { bytes: [0; _], rows: 0, advance: glyph.advance };
        for (x, bytes) in (0..glyph.w).zip(&mut columns.bytes.as_chunks_mut().0[left..]) {
            let inked = (0..glyph.h).filter(|&y| glyph.inked(x, y));
            let column: u16 = inked.map(|y| 1 << (down + i64::from(y))).sum();
            *bytes = column.to_le_bytes();
            columns.rows |= column;
        }
        Some(columns)
    }
}
