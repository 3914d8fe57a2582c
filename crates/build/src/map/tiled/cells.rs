//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use dotori_sdk::{Rect, abi::limits::MAP_SIDE};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::document::{Element, SAVE_AGAIN};
use crate::{Error, source::quoted};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// This is twice the largest layer. The decoder fills its window before it gives anything.
const MAX_ZSTD_WINDOW: u64 = 8 << 20;
/// How many cells a chunk may be from the origin of an infinite map.
const MAX_COORDINATE: i64 = 1 << 24;

/// A rectangle of a layer's cells, not yet decoded. A layer of fixed size is one chunk.
pub(super) struct Chunk<'a> {
    pub area: Rect,
    /// The element that holds the cells.
    pub element: Element<'a>,
    /// The element that names the encoding.
    data: Element<'a>,
}

/// Finds a layer's chunks. `size` is the map's size, unless the map is infinite.
pub(super) fn chunks<'a>(
    layer: Element<'a>,
    size: Option<[i64; 2]>,
) -> Result<Vec<Chunk<'a>>, Error> {
    let data =
        layer.child("data").ok_or_else(|| layer.error("this layer has no data", SAVE_AGAIN))?;
    let chunk = |element, frame: Element, default: [i64; 2]| {
        let w = frame.integer("width", 0..=i64::MAX)?.unwrap_or(default[0]);
        let h = frame.integer("height", 0..=i64::MAX)?.unwrap_or(default[1]);
        let [w, h] = check_size(frame, [w, h])?;
        let x = frame.integer("x", -MAX_COORDINATE..=MAX_COORDINATE)?.unwrap_or(0);
        let y = frame.integer("y", -MAX_COORDINATE..=MAX_COORDINATE)?.unwrap_or(0);
        Ok(Chunk { area: Rect::new(x as i32, y as i32, w, h), element, data })
    };
    let has_cells = !data.node.gids.is_empty() || !data.node.text.trim().is_empty();
    if data.child("chunk").is_some() || (size.is_none() && !has_cells) {
        return data.all("chunk").map(|part| chunk(part, part, [0, 0])).collect();
    }
    Ok(vec![chunk(data, layer, size.unwrap_or_default())?])
}

pub(super) fn check_size(element: Element, [w, h]: [i64; 2]) -> Result<[i32; 2], Error> {
    if w.max(h) > MAP_SIDE.into() {
        let name = &element.node.name;
        let cause = format!("the {name} is {w}×{h} cells; the limit is {MAP_SIDE}×{MAP_SIDE}");
        return Err(element.error(cause, "Split the map"));
    }
    Ok([w as i32, h as i32])
}

impl Chunk<'_> {
    /// Decodes one tile id for each cell of its area, row by row.
    pub(super) fn gids(&self) -> Result<Vec<u32>, Error> {
        let Rect { w, h, .. } = self.area;
        let node = self.element.node;
        let count = (w * h) as usize;
        let gids = match self.data.text("encoding") {
            _ if !node.gids.is_empty() => node.gids.iter().copied().take(count + 1).collect(),
            "" | "csv" => self.csv(count + 1)?,
            "base64" => self.base64(count + 1)?,
            other => return Err(self.unsupported("encoding", other)),
        };
        if gids.len() != count {
            let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
            let cause = format!("{w}×{h} cells are expected here, but there are {found}");
            return Err(self.element.error(cause, SAVE_AGAIN));
        }
        Ok(gids)
    }

    fn csv(&self, max: usize) -> Result<Vec<u32>, Error> {
        let words = self.element.node.text.as_bytes().split(|&byte| byte == b',' || byte <= b' ');
        let parse = |word: &[u8]| {
            let digit = |byte: u8| byte.is_ascii_digit().then(|| u32::from(byte - b'0'));
            let gid =
                word.iter().try_fold(0u32, |n, &byte| n.checked_mul(10)?.checked_add(digit(byte)?));
            gid.ok_or_else(|| {
                let cause = format!("{} is not a tile id", quoted(&String::from_utf8_lossy(word)));
                self.element.error(cause, SAVE_AGAIN)
            })
        };
        words.filter(|word| !word.is_empty()).take(max).map(parse).collect()
    }

    /// Stops at `max` cells, however far the data would unpack.
    fn base64(&self, max: usize) -> Result<Vec<u32>, Error> {
        let damaged = |cause: &dyn std::fmt::Display| {
            self.element.error(format!("the layer's data is damaged ({cause})"), SAVE_AGAIN)
        };
        let text: String = self.element.node.text.split_ascii_whitespace().collect();
        let packed = BASE64.decode(text).map_err(|cause| damaged(&cause))?;
        let packed = packed.as_slice();
        let reader: Box<dyn Read> = match self.data.text("compression") {
            "" => Box::new(packed),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "gzip" => Box::new(GzDecoder::new(packed)),
            "zstd" => Box::new(
                StreamingDecoder::new_with_max_window_size(packed, MAX_ZSTD_WINDOW)
                    .map_err(|cause| damaged(&cause))?,
            ),
            other => return Err(self.unsupported("compression", other)),
        };
        let mut bytes = Vec::new();
        reader.take(max as u64 * 4).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        let (gids, rest) = bytes.as_chunks();
        if !rest.is_empty() {
            return Err(self.element.error("the layer's data ends inside a cell", SAVE_AGAIN));
        }
        Ok(gids.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn unsupported(&self, what: &str, name: &str) -> Error {
        let cause = format!("the {what} {} is not supported", quoted(name));
        self.data.error(cause, "Choose another Tile Layer Format in the map's properties")
    }
}
