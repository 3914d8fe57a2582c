//! The counted lists that packs and scores are made of.

use alloc::vec::Vec;

use super::{Malformed, Reader};

/// The reverse of [`Reader::list`].
pub(super) fn write_list<T>(items: &[T], out: &mut Vec<u8>, write: impl Fn(&T, &mut Vec<u8>)) {
    out.extend((items.len() as u32).to_le_bytes());
    for item in items {
        write(item, out);
    }
}

/// Reads a list, or fails with `too_many` if its count is over `max`.
pub(super) fn read_up_to<'a, T>(
    max: usize,
    too_many: Malformed,
    reader: &mut Reader<'a>,
    item: impl FnMut(&mut Reader<'a>) -> Result<T, Malformed>,
) -> Result<Vec<T>, Malformed> {
    if reader.clone().u32()? as usize > max { Err(too_many) } else { reader.list(item) }
}
