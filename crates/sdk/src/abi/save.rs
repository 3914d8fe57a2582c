//! How the SDK lays out a save. The console reads it to find the values of records.
//!
//! A save is a run of entries followed by a checksum. The SDK reads anything else as an empty save,
//! so that a game never meets half a value.

use alloc::vec::Vec;

use super::Reader;

/// The longest name of an entry.
pub const MAX_NAME_BYTES: usize = u8::MAX as usize;
/// The size of the checksum that ends a save.
pub const CHECKSUM_BYTES: usize = 4;

/// A value and its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry<'a> {
    /// Stored after its length as a `u8`.
    pub name: &'a [u8],
    /// Stored after its length as a `u16`.
    pub value: &'a [u8],
}

impl Entry<'_> {
    /// How many bytes of a save it takes.
    pub fn size(&self) -> usize {
        1 + self.name.len() + 2 + self.value.len()
    }
}

/// The bytes of a save's entries, or `None` if it is damaged or another SDK wrote it.
pub fn body(save: &[u8]) -> Option<&[u8]> {
    match save.split_last_chunk() {
        Some((body, sum)) if *sum == checksum(body) => Some(body),
        _ => save.is_empty().then_some(save),
    }
}

/// The entries in a [`body`].
pub fn entries(body: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    let mut reader = Reader::new(body);
    core::iter::from_fn(move || {
        let name = reader.short().ok()?;
        let length = reader.u16().ok()?;
        Some(Entry { name, value: reader.bytes(length.into()).ok()? })
    })
}

/// A whole save. The caller checks it against the size limit.
pub fn encode<'a>(entries: impl IntoIterator<Item = Entry<'a>>) -> Vec<u8> {
    let mut save = Vec::new();
    for Entry { name, value } in entries {
        save.push(name.len() as u8);
        save.extend_from_slice(name);
        save.extend_from_slice(&(value.len() as u16).to_le_bytes());
        save.extend_from_slice(value);
    }
    save.extend(checksum(&save));
    save
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let step = |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811c_9dc5, step).to_le_bytes()
}
