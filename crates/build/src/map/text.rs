//! Maps written with one character a cell.

use std::collections::HashMap;

use super::{
    files::FileCache,
    grid,
    legend::{self, Legend},
    model::Map,
};
use crate::{Error, kind::Asset, name, scan};

/// This line opens and closes the map's properties, if it starts with any.
const FENCE: &str = "+++";
const MAX_HEADER_BYTES: usize = 64 << 10;

pub(super) fn read(asset: &Asset, files: &mut FileCache) -> Result<Map, Error> {
    let mut map = Map { path: asset.path.clone(), ..Map::default() };
    let text = grid::read_text(&asset.path)?;
    let path = legend::find(asset).ok_or_else(|| no_legend(asset))?;
    let legend = Legend::read(Some(&path), &mut map, files)?;
    let keys = legend.defs.iter().filter_map(|(key, def)| Some((key.parse().ok()?, def)));
    let defs: HashMap<char, _> = keys.collect();

    // Editors strip the spaces that end a row, so where spaces are cells, rows may be ragged.
    let ragged = defs.contains_key(&' ');
    let is_blank = |character: char| match character {
        ' ' => true,
        _ => character.is_whitespace() && !defs.contains_key(&character),
    };
    let mut start = read_header(&text, &mut map)?;
    if !ragged {
        let blank =
            text.len() - text[start..].trim_start_matches(|c| c == '\n' || is_blank(c)).len();
        start = text[..blank].rfind('\n').map_or(start, |newline| start.max(newline + 1));
    }
    let first = text[..start].matches('\n').count() + 1;
    let body = text[start..].trim_end_matches(is_blank);
    let body = if body.is_ascii() { body.into() } else { name::nfc(body) };
    let rows = || body.lines().map(|row| row.trim_end_matches(is_blank));

    let widths = || rows().map(|row| row.chars().count());
    let height = rows().count();
    let widest = widths().max().unwrap_or(0);
    map.start_grid(widest, height, (first, 1))?;
    // The odd row out is the one to report, even if it is the first.
    let widths: Vec<_> = widths().collect();
    let usual =
        widths.iter().rev().max_by_key(|&&w| widths.iter().filter(|&&other| other == w).count());
    let width = if ragged { widest } else { usual.copied().unwrap_or(widest) };

    for ((row, line), &length) in rows().zip(first..).zip(&widths) {
        let padded = row.chars().chain(std::iter::repeat(' '));
        for (symbol, column) in padded.zip(1..=if ragged { width } else { length }) {
            let def = defs.get(&symbol);
            let unknown = || map.not_in_legend((line, column), &describe(symbol), &legend);
            map.push_cell(def.ok_or_else(unknown)?, (line, column), Some(symbol))?;
        }
        if !ragged && length != width {
            let cause = format!("this row has {length} cells, but most have {width}");
            let at = (line, length.min(width) + 1);
            return Err(map.error_at_position(at, cause, "Make every row the same length"));
        }
    }
    Ok(map)
}

pub(super) fn no_legend(asset: &Asset) -> Error {
    let fix = format!(
        "Say what each character means under [legend], in `{}.toml` or `legend.toml` beside it",
        scan::stem(&asset.path)
    );
    Error::new(&asset.path, "this text has no legend, so it is not a map", fix)
}

/// Returns whether a text with no legend was probably meant as a map.
pub(super) fn looks_like_a_grid(text: &str) -> bool {
    let mut widths = text.trim().lines().map(|row| row.trim_end().chars().count());
    let first = widths.next();
    let second = widths.next();
    text.starts_with(FENCE)
        || (second.is_some() && first == second && widths.all(|w| Some(w) == first))
}

/// Adds the properties that `text` starts with, and gives the offset of what follows them.
fn read_header(text: &str, map: &mut Map) -> Result<usize, Error> {
    let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len()..*end, line.trim()))
    });
    let Some((open, FENCE)) = lines.find(|(_, line)| !line.is_empty()) else { return Ok(0) };
    let make_error = |offset, cause: String, fix: &str| {
        Error::new(&map.path, cause, fix).at_offset(text, offset)
    };
    let mut lines = lines.take_while(|(line, _)| line.start - open.end <= MAX_HEADER_BYTES);
    let (close, _) = lines.find(|&(_, line)| line == FENCE).ok_or_else(|| {
        let cause = format!("the properties do not end within {MAX_HEADER_BYTES} bytes");
        make_error(open.start, cause, "Put a line of `+++` between them and the rows")
    })?;
    let table =
        toml::from_str(&text[open.end..close.start]).map_err(|error: toml::de::Error| {
            let offset = open.end + error.span().unwrap_or_default().start;
            let fix = "Write one property a line, as in `title = \"Caves\"`";
            make_error(offset, error.message().trim().replace('\n', ", "), fix)
        })?;
    let own = legend::properties(&table, |span, cause, fix| {
        make_error(open.end + span.start, cause, fix)
    })?;
    map.properties.extend(own);
    Ok(close.end)
}

fn describe(symbol: char) -> String {
    match symbol {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        _ if symbol.is_ascii_graphic() => format!("`{symbol}`"),
        _ => format!("`{symbol}` (U+{:04X})", u32::from(symbol)),
    }
}
