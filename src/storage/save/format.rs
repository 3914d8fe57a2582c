//! The bytes of a save or records file: a line with its version, the CRC-32 of the data, and the
//! data.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use dotori_machine::saves::Records;
use dotori_sdk::abi::limits;

pub(super) struct Format {
    magic: &'static str,
    version: u32,
    max_bytes: usize,
}

pub(super) const SAVE: Format =
    Format { magic: "dotori-save ", version: 1, max_bytes: limits::SAVE_BYTES };
pub(super) const RECORDS: Format =
    Format { magic: "dotori-records ", version: 1, max_bytes: Records::MAX_BYTES };

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Found<T = Vec<u8>> {
    Nothing,
    Damaged,
    Data(T),
}

impl Format {
    pub(super) fn encode(&self, data: &[u8]) -> Vec<u8> {
        let line = format!("{}{}\n", self.magic, self.version);
        [line.as_bytes(), &crc32fast::hash(data).to_le_bytes(), data].concat()
    }

    /// An error means that the file may be good, and so must be left alone.
    pub(super) fn read(&self, path: &Path) -> Result<Found> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let name = path.display();
        let header = self.encode(&[]).len();
        let limit = (header + self.max_bytes) as u64;
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
                return Ok(Found::Nothing);
            }
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        let ours = self.version;
        if let Some(newer) = self.version_of(&bytes).filter(|&version| version > ours) {
            bail!(
                "{name} is in format {newer}, and this console reads up to {ours}. Update Dotori"
            );
        }
        let data = bytes.get(header..).filter(|data| self.encode(data) == bytes);
        Ok(data.map_or(Found::Damaged, |data| Found::Data(data.into())))
    }

    fn version_of(&self, bytes: &[u8]) -> Option<u32> {
        let (line, _) = bytes.utf8_chunks().next()?.valid().split_once('\n')?;
        line.strip_prefix(self.magic)?.parse().ok()
    }
}
