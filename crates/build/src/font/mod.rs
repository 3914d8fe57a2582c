//! Fonts: glyphs for the pack, and metrics for the cart's code.

mod bdf;
mod charset;
mod specimen;
mod subset;
mod typeface;

use self::typeface::Typeface;
use crate::{Error, bundle::Bundle, code::Item, kind::Asset};

/// The built-in fonts take the first ids.
const FIRST_ID: usize = 2;
const MAX_FONTS: usize = 254;

/// Adds a font to the pack, and returns its `Font` constant.
pub(crate) fn import(asset: &Asset, bundle: &mut Bundle) -> Result<Item, Error> {
    if bundle.pack.fonts.len() == MAX_FONTS {
        let cause = format!("with this font the cart passes the limit of {MAX_FONTS}");
        return Err(Error::new(&asset.path, cause, "Use fewer fonts"));
    }
    let font = read(asset, bundle)?;
    let item = font.constant(FIRST_ID + bundle.pack.fonts.len());
    bundle.pack.fonts.push(font.data);
    Ok(item)
}

/// Reads a font, and keeps the glyphs that its sidecar asks for.
pub(crate) fn read(asset: &Asset, bundle: &mut Bundle) -> Result<Typeface, Error> {
    let mut font = Typeface::read(&asset.path, bundle)?;
    if let Some(sidecar) = &asset.sidecar {
        subset::apply(sidecar, &mut font, bundle)?;
    }
    Ok(font)
}
