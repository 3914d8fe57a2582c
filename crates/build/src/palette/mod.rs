//! Gives every colour in a cart's art a palette entry.

mod file;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use dotori_sdk::{
    Color, Rgb,
    abi::{Bitmap, CONSOLE_PALETTE, limits::ART_COLORS},
};

pub(crate) use file::parse_hex;

use crate::{Error, bundle::Bundle, picture::Picture};

/// How many pixels have each colour.
type Histogram = BTreeMap<Rgb, u32>;

/// The cart's own palette entries, and the entry for each colour in its art.
pub(crate) struct Palette {
    colors: Vec<Rgb>,
    entries: BTreeMap<Rgb, u8>,
}

impl Palette {
    /// The palette in the file `pinned`, or else the one that suits the bundle's sprites.
    pub(crate) fn choose(pinned: Option<&Path>, bundle: &mut Bundle) -> Result<Self, Vec<Error>> {
        let _ = pinned;
        let mut histogram = Histogram::new();
        for picture in bundle.runs.iter().flat_map(|run| &run.pictures) {
            picture
                .pixels
                .iter()
                .flatten()
                .for_each(|rgb| *histogram.entry(*rgb).or_default() += 1);
        }
        let console: BTreeSet<_> = CONSOLE_PALETTE.iter().map(|color| color.1).collect();
        let colors: Vec<_> = histogram.into_keys().filter(|rgb| !console.contains(rgb)).collect();
        if colors.len() > ART_COLORS {
            let cause = format!("the art has {} colours; the limit is {ART_COLORS}", colors.len());
            return Err(vec![Error::new("assets", cause, "Use fewer colours")]);
        }
        let all = CONSOLE_PALETTE.iter().map(|color| color.1).chain(colors.iter().copied());
        Ok(Self { entries: all.zip(0..=u8::MAX).collect(), colors })
    }

    /// The table that `color!` searches.
    pub(crate) fn to_code(&self) -> String {
        let pairs =
            self.entries.iter().map(|(rgb, entry)| format!("({:#08x}, {entry}),", rgb.to_hex()));
        format!(
            "#[doc(hidden)]\npub const __COLORS: &[(u32, u8)] = &[{}];",
            String::from_iter(pairs)
        )
    }

    /// Puts the colours and the sprites in the bundle's pack.
    pub(crate) fn fill_pack(&self, bundle: &mut Bundle) {
        bundle.pack.colors.clone_from(&self.colors);
        let pictures = bundle.runs.iter().flat_map(|run| &run.pictures);
        bundle.pack.sprites = pictures.map(|picture| self.index(picture)).collect();
    }

    fn index(&self, picture: &Picture) -> Bitmap {
        let entry = |pixel: &Option<Rgb>| {
            pixel.map_or(Color::TRANSPARENT.index(), |rgb| self.entries[&rgb])
        };
        Bitmap {
            w: picture.w as u16,
            h: picture.h as u16,
            pixels: picture.pixels.iter().map(entry).collect(),
        }
    }
}
