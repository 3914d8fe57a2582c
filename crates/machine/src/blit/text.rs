//! Glyphs.

use dotori_sdk::abi::FontData;

use super::target::{Area, Ink, Target};
use crate::Fault;

impl Target<'_> {
    pub(super) fn text(
        &mut self,
        text: &str,
        font: &FontData,
        scale: i64,
        (left, mut y): (i64, i64),
        ink: Ink,
    ) -> Result<(), Fault> {
        for line in text.split('\n') {
            let mut x = left;
            for character in line.chars() {
                let found = font.glyphs.binary_search_by_key(&character, |glyph| glyph.character);
                let glyph = found.map_or(&font.missing, |index| &font.glyphs[index]);
                let [dx, dy, w, h] = [glyph.x, glyph.y, glyph.w.into(), glyph.h.into()]
                    .map(|length| i64::from(length) * scale);
                let area = Area::new(x + dx, y + dy, w, h);
                if let Some(shown) = self.claim(area) {
                    self.check_budget()?;
                    for py in shown.rows() {
                        let row = ((py - area.top) / scale) as u8;
                        for px in shown.columns() {
                            if glyph.inked(((px - area.left) / scale) as u8, row) {
                                self.dot(px, py, ink);
                            }
                        }
                    }
                }
                x += i64::from(glyph.advance) * scale;
            }
            y += i64::from(font.line_height) * scale;
        }
        Ok(())
    }
}
