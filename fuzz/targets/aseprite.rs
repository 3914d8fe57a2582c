//! An Aseprite file. Pixels that are not already a zlib stream are made into one, and the lengths
//! and counts around them are put right.
#![no_main]

use dotori_fuzz::{assets, seeds, zlib};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 12;
/// The reader ignores what is left over, so pixels are repeated to fill a cel of any modest size.
const PIXEL_BYTES: usize = 4096;

fn write_corpus() {
    seeds::write_corpus("aseprite", seeds::all("aseprite"));
}

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    assets::import(&["art.aseprite"], &repaired(input).unwrap_or_else(|| input.into()));
});

fn repaired(input: &[u8]) -> Option<Vec<u8>> {
    let (header, frames) = input.split_at_checked(HEADER_BYTES)?;
    let mut file = header.to_vec();
    for frame in parts(frames) {
        let (header, chunks) = frame.split_at_checked(FRAME_HEADER_BYTES)?;
        let chunks: Vec<_> = parts(chunks).map(|chunk| sized(&packed(chunk))).collect();
        let count = (chunks.len() as u32).to_le_bytes();
        file.extend(sized(&[&header[..8], &count, &chunks.concat()].concat()));
    }
    Some(file)
}

/// The bodies of frames or of chunks. The last may be shorter than it says.
fn parts(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        bytes = rest;
        bytes.split_off(..(u32::from_le_bytes(*length).saturating_sub(4) as usize).min(rest.len()))
    })
}

fn sized(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

fn packed(chunk: &[u8]) -> Vec<u8> {
    let (start, is_tileset) = match *chunk {
        // A cel of pixels, a cel of tiles, and a tileset, whose pixels follow its name.
        [0x05, 0x20, _, _, _, _, _, _, _, 2, ..] => (22, false),
        [0x05, 0x20, _, _, _, _, _, _, _, 3, ..] => (50, false),
        [0x23, 0x20, ..] if chunk.len() > 36 => (40 + usize::from(chunk[34]), true),
        _ => return chunk.into(),
    };
    let Some((head, pixels @ [..=0x77 | 0x79.., ..])) = chunk.split_at_checked(start) else {
        return chunk.into();
    };
    let stream = zlib(&pixels.repeat(PIXEL_BYTES.div_ceil(pixels.len())));
    let mut head = head.to_vec();
    if is_tileset {
        head[start - 4..].copy_from_slice(&(stream.len() as u32).to_le_bytes());
    }
    [head, stream].concat()
}
