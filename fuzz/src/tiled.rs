//! Encodes the layers of a Tiled map, which the fuzzer could not change once they were packed.

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::GzEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{read_all, zlib};

/// Replaces each `~z1,0,2~` with those cells in base64, packed as the letter says: `z` for zlib,
/// `g` for gzip, `s` for Zstandard, and any other for not at all.
pub fn encode_layers(input: &[u8]) -> Vec<u8> {
    let parts = input.split(|&byte| byte == b'~').enumerate();
    let encoded = parts.flat_map(|(index, part)| match part {
        [letter, cells @ ..] if index % 2 == 1 => encode(*letter, cells).into_bytes(),
        _ => part.to_vec(),
    });
    encoded.collect()
}

fn encode(letter: u8, cells: &[u8]) -> String {
    let cells = String::from_utf8_lossy(cells);
    let cells = cells.split(',').map(|cell| cell.parse::<u32>().unwrap_or(0));
    let bytes: Vec<_> = cells.flat_map(u32::to_le_bytes).collect();
    BASE64_STANDARD.encode(match letter {
        b'z' => zlib(&bytes),
        b'g' => read_all(GzEncoder::new(&bytes[..], Compression::fast())),
        b's' => compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => bytes,
    })
}
