//! A font's sidecar, which chooses the glyphs to keep.

use std::{collections::BTreeSet, ops::RangeInclusive, path::Path};

use serde::Deserialize;
use toml::Spanned;

use super::typeface::Typeface;
use crate::{
    Error,
    bundle::Bundle,
    name, scan,
    source::{self, TomlFile},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sidecar {
    line_height: Option<Spanned<i64>>,
    keep: Option<Spanned<String>>,
    keep_ranges: Option<Vec<Spanned<String>>>,
    keep_used_in: Option<Vec<String>>,
}

/// Changes `font` as the sidecar at `path` says.
pub(super) fn apply(path: &Path, font: &mut Typeface, bundle: &mut Bundle) -> Result<(), Error> {
    let file = TomlFile::read(path)?;
    let sidecar: Sidecar = file.parse("Correct the sidecar")?;
    if let Some(height) = sidecar.line_height {
        let pixels = u8::try_from(*height.get_ref()).ok().filter(|&pixels| pixels > 0);
        font.data.line_height = pixels.ok_or_else(|| {
            file.error(height.span(), "`line_height` is out of range", "Give 1 to 255 pixels")
        })?;
    }
    if sidecar.keep.is_none() && sidecar.keep_ranges.is_none() && sidecar.keep_used_in.is_none() {
        return Ok(());
    }

    // Scores and other numbers are written nowhere, so ASCII always stays.
    let mut ranges = vec![' '..='~'];
    for text in sidecar.keep_ranges.iter().flatten() {
        ranges.push(range(text.get_ref()).ok_or_else(|| {
            let cause = format!("{} is not a range", source::quoted(text.get_ref()));
            file.error(text.span(), cause, "Write \"à-ÿ\" or \"U+00E0-U+00FF\", lowest first")
        })?);
    }
    let mut wanted = BTreeSet::new();
    if let Some(keep) = &sidecar.keep {
        add_characters(keep.get_ref(), &mut wanted);
        let mut missing = name::nfc(keep.get_ref());
        missing.retain(|character| !character.is_whitespace() && !font.has(character));
        if !missing.is_empty() {
            let cause = format!("the font has no glyph for {}", source::quoted(&missing));
            let fix = "Add them to the font, or they will be drawn as boxes";
            bundle.warn(file.error(keep.span(), cause, fix).into_warning());
        }
    }
    for name in sidecar.keep_used_in.iter().flatten() {
        add_used(&path.with_file_name("").join(name), &mut wanted, bundle)?;
    }
    font.data.glyphs.retain(|glyph| {
        let character = &glyph.character;
        wanted.contains(character) || ranges.iter().any(|range| range.contains(character))
    });
    Ok(())
}

/// Adds the characters of a text file, or of all the text files in a folder.
fn add_used(path: &Path, wanted: &mut BTreeSet<char>, bundle: &mut Bundle) -> Result<(), Error> {
    bundle.claim(path);
    if !path.is_dir() {
        add_characters(&source::read_text(path)?, wanted);
        return Ok(());
    }
    // Watching the folder that Cargo builds in would make every build start another.
    if path.join("Cargo.toml").exists() {
        let cause = "`keep_used_in` cannot name a whole crate";
        return Err(Error::new(path, cause, "Name its `src` folder"));
    }
    let found = scan::scan(path)?;
    for file in found.assets.iter().map(|asset| &asset.path).chain(&found.others) {
        // Pictures and empty files hold no text.
        if let Ok(text) = source::read_text(file) {
            add_characters(&text, wanted);
        }
    }
    Ok(())
}

fn add_characters(text: &str, wanted: &mut BTreeSet<char>) {
    wanted.extend(text.chars().chain(name::nfc(text).chars()));
    wanted.extend(text.split("\\u").skip(1).filter_map(escaped_character));
}

/// Returns the character that follows a `\u`: `{b3c4}` in Rust, or `b3c4` in JSON and TOML.
fn escaped_character(text: &str) -> Option<char> {
    let digits = match text.strip_prefix('{') {
        Some(rest) => rest.split_once('}')?.0,
        None => text.get(..4)?,
    };
    char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?)
}

/// Parses `a-z`, `U+0061-U+007A`, or one end alone.
fn range(text: &str) -> Option<RangeInclusive<char>> {
    let end = |text: &str| {
        let text = text.trim();
        let digits = text.strip_prefix("U+").or(text.strip_prefix("u+"));
        match digits {
            Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
            None => text.parse().ok(),
        }
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(end(first)?..=end(last)?).filter(|range| !range.is_empty())
}
