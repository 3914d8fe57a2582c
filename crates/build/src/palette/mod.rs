//! Gives every colour in a cart's art a palette entry.

mod file;
mod histogram;
mod nearest;
mod pinned;
mod reduce;

use std::{cmp::Reverse, collections::BTreeSet, fmt::Write, path::Path};

use dotori_sdk::{
    Color, Rgb,
    abi::{Bitmap, CONSOLE_PALETTE, limits::ART_COLORS},
};

use self::{
    histogram::{Histogram, RGB_VALUES, console_colors, count, is_console_color},
    nearest::Nearest,
};
use crate::{Error, bundle::Bundle, picture::Picture};

/// `color!` searches its table while compiling, which a photograph's colours would make slow.
const MAX_NAMED_COLORS: usize = 8192;

/// The cart's own palette entries, and the entry for each colour in its art.
pub(crate) struct Palette {
    /// The console's colours, then the cart's.
    colors: Vec<Rgb>,
    /// The palette entry of each colour, indexed by its RGB value.
    entries: Vec<u8>,
    /// What `color!` knows.
    named: BTreeSet<Rgb>,
}

impl Palette {
    /// Returns the palette in the file `pinned`, or else the one that suits the bundle's sprites.
    pub(crate) fn choose(pinned: Option<&Path>, bundle: &mut Bundle) -> Result<Self, Vec<Error>> {
        let Some(path) = pinned else { return Ok(Self::fit(bundle)) };
        let colors = file::read(path).map_err(|error| vec![error])?;
        let histograms = count(&bundle.runs);
        let off_palette =
            histograms.iter().filter_map(|histogram| pinned::off_palette(histogram, &colors, path));
        let errors: Vec<_> = off_palette.collect();
        let own = colors.into_iter().filter(|&rgb| !is_console_color(rgb)).collect();
        if errors.is_empty() { Ok(Self::new(own, &histograms)) } else { Err(errors) }
    }

    /// Makes a palette of the bundle's own colours, which are reduced with a warning if there are
    /// too many.
    pub(crate) fn fit(bundle: &mut Bundle) -> Self {
        let histograms = count(&bundle.runs);
        let mut own = BTreeSet::new();
        if histograms.iter().all(|histogram| histogram.add_to(&mut own, ART_COLORS)) {
            return Self::new(own.into_iter().collect(), &histograms);
        }
        let palette = Self::new(reduce::reduce(&histograms), &histograms);
        let warnings: Vec<_> = histograms
            .iter()
            .filter_map(|histogram| palette.reduction_warning(histogram))
            .collect();
        for changed in warnings {
            bundle.warn(changed.into_warning());
        }
        palette
    }

    fn new(own: Vec<Rgb>, histograms: &[Histogram]) -> Self {
        let colors: Vec<_> = console_colors().chain(own).collect();
        let mut nearest = Nearest::new(&colors);
        let mut entries = vec![0; RGB_VALUES];
        let mut used: Vec<_> = histograms.iter().flat_map(|histogram| &histogram.counts).collect();
        for rgb in used.iter().map(|used| used.0).chain(colors.iter().copied()) {
            entries[rgb.to_hex() as usize] = nearest.find(rgb);
        }
        if used.len() > MAX_NAMED_COLORS {
            used.select_nth_unstable_by_key(MAX_NAMED_COLORS, |&&(rgb, pixels)| {
                (Reverse(pixels), rgb)
            });
        }
        let named =
            used.iter().take(MAX_NAMED_COLORS).map(|used| used.0).chain(colors.clone()).collect();
        Self { colors, entries, named }
    }

    fn entry(&self, rgb: Rgb) -> u8 {
        self.entries[rgb.to_hex() as usize]
    }

    /// Returns what the console shows for a colour of the art.
    pub(crate) fn quantize(&self, rgb: Rgb) -> Rgb {
        self.colors[usize::from(self.entry(rgb))]
    }

    /// Describes how reduction changed a file, if it did.
    fn reduction_warning(&self, histogram: &Histogram) -> Option<Error> {
        let changed =
            histogram.counts.iter().map(|used| used.0).filter(|&rgb| self.quantize(rgb) != rgb);
        let worst =
            changed.clone().max_by_key(|&rgb| nearest::distance(rgb, self.quantize(rgb)))?;
        let cause = format!(
            "the art has more than the {ART_COLORS} colours that the palette has room for, so {} \
             of this file's {} were reduced; the largest change is {worst} to {}",
            changed.count(),
            histogram.counts.len(),
            self.quantize(worst),
        );
        Some(Error::new(histogram.file, cause, "To keep colours exact, use fewer of them"))
    }

    /// Returns the table that `color!` searches.
    pub(crate) fn to_code(&self) -> String {
        let mut code = "#[doc(hidden)]\npub const __COLORS: &[(u32, u8)] = &[\n".to_owned();
        for &rgb in self.named.iter().filter(|&&rgb| !is_console_color(rgb)) {
            _ = writeln!(code, "({:#08x}, {}),", rgb.to_hex(), self.entry(rgb));
        }
        code + "];"
    }

    /// Puts the colours and the sprites in the bundle's pack.
    pub(crate) fn fill_pack(&self, bundle: &mut Bundle) {
        bundle.pack.colors = self.colors[CONSOLE_PALETTE.len()..].into();
        let pictures = bundle.runs.iter().flat_map(|run| &run.pictures);
        bundle.pack.sprites = pictures.map(|picture| self.index(picture)).collect();
    }

    fn index(&self, picture: &Picture) -> Bitmap {
        let pixels = picture.pixels.iter().map(|pixel| match *pixel {
            Some(rgb) => self.entry(rgb),
            None => Color::TRANSPARENT.index(),
        });
        Bitmap { w: picture.w as u16, h: picture.h as u16, pixels: pixels.collect() }
    }
}
