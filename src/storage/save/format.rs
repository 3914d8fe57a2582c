//! The bytes of a save file: a line with its version, the CRC-32 of the data, and the data.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use dotori_sdk::abi::limits;

const MAGIC: &str = "dotori-save ";
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Found {
    Nothing,
    Damaged,
    Data(Vec<u8>),
}

pub(super) fn encode(data: &[u8]) -> Vec<u8> {
    let line = format!("{MAGIC}{VERSION}\n");
    [line.as_bytes(), &crc32fast::hash(data).to_le_bytes(), data].concat()
}

/// An error means that the file may be good, and so must be left alone.
pub(super) fn read(path: &Path) -> Result<Found> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let (name, header) = (path.display(), encode(&[]).len());
    let (most, mut bytes) = ((header + limits::SAVE_BYTES) as u64, Vec::new());
    match File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            return Ok(Found::Nothing);
        }
        read => read.with_context(|| format!("cannot read {name}"))?,
    };
    if let Some(newer) = version(&bytes).filter(|&version| version > VERSION) {
        bail!("{name} is in format {newer}, and this console reads up to {VERSION}. Update Dotori");
    }
    let data = bytes.get(header..).filter(|data| encode(data) == bytes);
    Ok(data.map_or(Found::Damaged, |data| Found::Data(data.into())))
}

fn version(bytes: &[u8]) -> Option<u32> {
    let (line, _) = bytes.utf8_chunks().next()?.valid().split_once('\n')?;
    line.strip_prefix(MAGIC)?.parse().ok()
}
