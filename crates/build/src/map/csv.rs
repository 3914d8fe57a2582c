//! Maps of tile numbers or legend keys, as spreadsheets and map editors save them.

use std::{borrow::Cow, collections::HashMap};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{
    files::Files,
    grid::{self, LONGEST_SIDE},
    legend::{self, Legend, Meaning},
    model::{Map, Position, Tile, split_gid},
};
use crate::{Error, kind::Asset, name, source::quoted};

/// A field's text, and the column where it starts.
type Field = (String, usize);

pub(super) fn read(asset: &Asset, files: &mut Files) -> Result<Map, Error> {
    let mut map = Map { path: asset.path.clone(), ..Map::default() };
    let text = grid::read_text(&asset.path)?;
    let legend = Legend::read(legend::find(asset).as_deref(), &mut map, files)?;
    let rows = rows(&text, &map)?;

    // Spreadsheets add empty cells at the right and the bottom as they please.
    let used =
        |row: &[Field]| row.iter().rposition(|field| !field.0.is_empty()).map_or(0, |x| x + 1);
    let width = rows.iter().map(|row| used(&row.1)).max().unwrap_or(0);
    let height = rows.iter().rposition(|row| used(&row.1) > 0).map_or(0, |y| y + 1);
    map.start_grid(width, height, (rows.first().map_or(1, |row| row.0), 1))?;

    let mut known = HashMap::new();
    let mut numbered = HashMap::new();
    let mut warned = false;
    for (line, fields) in &rows[..height] {
        let end = fields.last().map_or(1, |(text, column)| column + text.chars().count());
        for x in 0..width {
            let (word, column) = fields.get(x).map_or(("", end), |field| (&field.0, field.1));
            let at = (*line, column);
            if !known.contains_key(word) {
                known.insert(word, meaning(word, at, &legend, &mut numbered, &mut map, files)?);
            }
            map.push(&known[word], at, word.parse().ok())?;
        }
        if fields.is_empty() && width > 1 {
            let fix = "Delete it, or write -1 in each cell for an empty row";
            return Err(map.fault((*line, 1), "this line is blank", fix));
        }
        if !fields.is_empty() && fields.len() < width {
            let cause = format!("this row has {} cells, but the map is {width} wide", fields.len());
            let fault = map.fault((*line, end), cause, "Fill it out, with -1 for an empty cell");
            // Excel leaves out the empty cells that end some rows, but it ends every line.
            if *line == rows[rows.len() - 1].0 && !text.ends_with('\n') {
                return Err(fault);
            }
            if !std::mem::replace(&mut warned, true) {
                files.bundle.warn(fault.into_warning());
            }
        }
    }
    Ok(map)
}

/// Each line's number and fields, from the first that is not blank. A blank line has no fields.
fn rows(text: &str, map: &Map) -> Result<Vec<(usize, Vec<Field>)>, Error> {
    let lines = text.trim_end_matches(['\n', ' ']).lines().zip(1..);
    let mut lines = lines.skip_while(|(line, _)| line.trim_matches(' ').is_empty()).peekable();
    let declared = lines.peek().and_then(|(line, _)| {
        match line.trim_matches(['"', ' ']).strip_prefix("sep=")?.as_bytes() {
            &[delimiter] => Some(delimiter),
            _ => None,
        }
    });
    let delimiter = declared.inspect(|_| _ = lines.next()).unwrap_or_else(|| delimiter(text));
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();

    let too_large = |at, count: usize, what| {
        map.fault(
            at,
            format!("the map has {count} {what}; the limit is {LONGEST_SIDE}"),
            "Split it",
        )
    };
    let mut rows = Vec::new();
    let is_filler = |byte| byte == delimiter || b" \"".contains(&byte);
    while let Some((line, number)) = lines.next() {
        if rows.len() == LONGEST_SIDE {
            if line.bytes().all(is_filler) {
                continue;
            }
            return Err(too_large((number, 1), rows.len() + 1 + lines.count(), "rows"));
        }
        if line.matches('"').count() % 2 == 1 {
            let column = line[..line.rfind('"').unwrap_or(0)].chars().count() + 1;
            return Err(map.fault(
                (number, column),
                "this quote is not closed",
                "Close or remove it",
            ));
        }
        let mut row = Vec::new();
        if !line.trim_matches(' ').is_empty() {
            let mut fields = fields(line, &mut reader);
            row.extend(fields.by_ref().take(LONGEST_SIDE));
            if let Some((_, column)) = fields.find(|(word, _)| !word.is_empty()) {
                let count = line.bytes().filter(|&byte| byte == delimiter).count() + 1;
                return Err(too_large((number, column), count, "columns"));
            }
        }
        rows.push((number, row));
    }
    Ok(rows)
}

/// The separator that is commonest outside quotes. A tie goes to the one that numbers never hold.
fn delimiter(text: &str) -> u8 {
    let start = &text[..text.floor_char_boundary(64 << 10)];
    let unquoted = || start.split('"').step_by(2).flat_map(str::bytes);
    let count = |delimiter: &u8| unquoted().filter(|byte| byte == delimiter).count();
    // Decimal commas can outnumber the semicolons between them, but never by two to one.
    let weight = |delimiter: &u8| count(delimiter) * if *delimiter == b',' { 1 } else { 2 };
    let found = [b'|', b',', b'\t', b';'].into_iter().filter(|delimiter| count(delimiter) > 0);
    found.max_by_key(weight).unwrap_or(b',')
}

fn fields(line: &str, reader: &mut Reader) -> impl Iterator<Item = Field> {
    reader.reset();
    let mut rest = line.as_bytes();
    let mut column = 1;
    let mut ended = false;
    let mut buffer = vec![0; line.len() + 1];
    std::iter::from_fn(move || {
        if ended {
            return None;
        }
        let (result, read, written) = reader.read_field(rest, &mut buffer);
        ended = result != (ReadFieldResult::Field { record_end: false });
        let word = String::from_utf8_lossy(&buffer[..written]);
        // The reader keeps the quotes of a field that has a space before them.
        let word = word.trim();
        let word = word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word);
        let start = column + rest[..read].iter().take_while(|&&byte| byte == b' ').count();
        column += String::from_utf8_lossy(&rest[..read]).chars().count();
        rest = &rest[read..];
        Some((word.into(), start))
    })
}

/// `numbered` holds the cell of each number met so far.
fn meaning(
    word: &str,
    at: Position,
    legend: &Legend,
    numbered: &mut HashMap<u32, u16>,
    map: &mut Map,
    files: &mut Files,
) -> Result<Meaning, Error> {
    if let Some(meaning) = legend.meanings.get(&name::composed(word)) {
        return Ok(meaning.clone());
    }
    let number = whole_number(word);
    if word.is_empty() || number == Some(-1) {
        return Ok(Meaning::default());
    }
    // Tiled's export keeps flips in the top bits of a signed number.
    let is_id = |number: &i64| {
        (0..=u32::MAX.into()).contains(number) || (i32::MIN.into()..-(1 << 28)).contains(number)
    };
    let Some((flips, number)) = number.filter(is_id).map(|number| split_gid(number as u32)) else {
        if !legend.meanings.is_empty() {
            return Err(map.unknown(at, &quoted(word), legend));
        }
        let fix =
            "Write only tile numbers from 0, with -1 or nothing for an empty cell, and no headings";
        return Err(map.fault(at, format!("{} is not a tile number", quoted(word)), fix));
    };
    if let Some(meaning) = legend.meanings.get(&number.to_string()) {
        let cell =
            if meaning.cell == 0 || flips == 0 { meaning.cell } else { meaning.cell ^ flips };
        return Ok(Meaning { cell, ..meaning.clone() });
    }
    if !legend.takes_numbers() {
        return Err(map.unknown(at, &quoted(word), legend));
    }
    let cell = match numbered.get(&number) {
        Some(&cell) => cell,
        None => {
            let art = legend.art(number, files, |cause, fix| map.fault(at, cause, fix))?;
            let frames = art.into_iter().map(|art| (art, 1)).collect();
            let added = map.add_tile(Tile { number: Some(number), frames, ..Tile::default() });
            added.map_err(|cause| map.fault(at, cause, "Use fewer"))?
        }
    };
    numbered.insert(number, cell);
    Ok(Meaning { cell: cell | flips, object: None })
}

/// Takes `3.0`, `3,00` and `3E+00` too, but not `3.000`, which may be three thousand.
fn whole_number(word: &str) -> Option<i64> {
    let word = if word.is_ascii() { Cow::from(word) } else { word.replace('\u{2212}', "-").into() };
    if word.contains(['e', 'E']) {
        // A larger number has lost digits in this form.
        let number = word.replace(',', ".").parse::<f64>().ok()?;
        return (number.fract() == 0.0 && number.abs() < 1000.0).then_some(number as i64);
    }
    let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((&word, ""));
    let zero = fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| zero)
}
