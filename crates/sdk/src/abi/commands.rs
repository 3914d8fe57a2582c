//! The buffer that a cart's calls are written to.

use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::{limits::COMMAND_BYTES, op};
use crate::Color;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    bytes: Vec<u8>,
}

/// Commands are spent as soon as a call returns, so a snapshot has no need of them.
impl Clone for Commands {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Commands {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) -> &mut Self {
        self.put_slice(&bytes)
    }

    #[inline]
    pub(crate) fn put_slice(&mut self, bytes: &[u8]) -> &mut Self {
        self.make_room(bytes.len());
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// `bytes` must know its length.
    #[inline]
    pub(crate) fn put_iter(&mut self, bytes: impl Iterator<Item = u8>) {
        self.make_room(bytes.size_hint().0);
        self.bytes.extend(bytes);
    }

    #[inline]
    pub(crate) fn put_u16s<const N: usize>(&mut self, numbers: [u16; N]) -> &mut Self {
        self.put_slice(numbers.map(u16::to_le_bytes).as_flattened())
    }

    #[inline]
    pub(crate) fn put_i32s<const N: usize>(&mut self, numbers: [i32; N]) -> &mut Self {
        self.put_slice(numbers.map(i32::to_le_bytes).as_flattened())
    }

    pub(crate) fn put_swaps(&mut self, swaps: &[(Color, Color)]) {
        self.put([swaps.len() as u8]);
        self.put_iter(swaps.iter().flat_map(|(from, to)| [from.index(), to.index()]));
    }

    pub(crate) fn put_text(&mut self, text: &dyn Display) {
        self.put([0; 4]);
        let start = self.bytes.len();
        // A `Display` that fails has written what it could.
        let _ = write!(self, "{text}");
        let length = (self.bytes.len() - start) as u32;
        self.bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    pub(crate) fn log(&mut self, message: &dyn Display) {
        self.put([op::LOG]).put_text(message);
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.bytes.capacity() - self.bytes.len() < more {
            self.grow(more);
        }
    }

    /// Checking the limit only here costs nothing a command, and stops a native cart that draws
    /// in an endless loop before it takes all memory.
    #[cold]
    fn grow(&mut self, more: usize) {
        let needed = self.bytes.len() + more;
        assert!(
            needed <= COMMAND_BYTES,
            "one call made {needed} bytes of commands or more; the limit is {COMMAND_BYTES}"
        );
        self.bytes.reserve_exact(needed.next_power_of_two().max(1024) - self.bytes.len());
    }
}

impl Write for Commands {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put_slice(text.as_bytes());
        Ok(())
    }
}
