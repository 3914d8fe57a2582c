//! The buffer that a cart's calls are written to.

use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::{limits::COMMAND_BYTES, op, record::Field};
use crate::Color;

#[derive(Debug, Default)]
pub(crate) struct Commands {
    /// Commands are written in place, which is quicker than pushing. Only the first `len` bytes are
    /// commands.
    buffer: Vec<u8>,
    len: usize,
}

/// The console consumes the commands as soon as a call returns, so a snapshot does not need them.
impl Clone for Commands {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Commands {
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Appends `count` bytes and returns them. The caller must fill them all.
    #[inline]
    pub(crate) fn append(&mut self, count: usize) -> &mut [u8] {
        let start = self.len;
        let end = self.len.wrapping_add(count);
        if end > self.buffer.len() {
            self.grow(end);
        }
        self.len = end;
        &mut self.buffer[start..end]
    }

    #[inline]
    pub(crate) fn put<const N: usize>(&mut self, bytes: [u8; N]) -> &mut Self {
        self.put_slice(&bytes)
    }

    #[inline]
    pub(crate) fn put_slice(&mut self, bytes: &[u8]) -> &mut Self {
        self.append(bytes.len()).copy_from_slice(bytes);
        self
    }

    #[inline]
    pub(crate) fn put_u16s<const N: usize>(&mut self, numbers: [u16; N]) -> &mut Self {
        self.put_slice(numbers.map(u16::to_le_bytes).as_flattened())
    }

    #[inline]
    pub(crate) fn put_i32s<const N: usize>(&mut self, numbers: [i32; N]) -> &mut Self {
        self.put_with_i32s([], numbers)
    }

    /// Writes both parts of a command with only one check for space.
    #[inline]
    pub(crate) fn put_with_i32s<const H: usize, const N: usize>(
        &mut self,
        head: [u8; H],
        numbers: [i32; N],
    ) -> &mut Self {
        let (first, rest) = self.append(H + 4 * N).split_at_mut(H);
        first.copy_from_slice(&head);
        for (bytes, number) in rest.as_chunks_mut().0.iter_mut().zip(numbers) {
            *bytes = number.to_le_bytes();
        }
        self
    }

    #[inline]
    pub(crate) fn put_swaps(&mut self, swaps: &[(Color, Color)]) {
        let bytes = self.append(1 + 2 * swaps.len());
        bytes[0] = swaps.len() as u8;
        for (pair, (from, to)) in bytes[1..].as_chunks_mut().0.iter_mut().zip(swaps) {
            *pair = [from.index(), to.index()];
        }
    }

    pub(crate) fn put_text(&mut self, text: &dyn Display) {
        self.put([0; 4]);
        let start = self.len;
        // A `Display` that fails has written what it could.
        let _ = write!(self, "{text}");
        let length = (self.len - start) as u32;
        self.buffer[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }

    /// The caller has checked that the length fits in a byte.
    pub(crate) fn put_short(&mut self, bytes: &[u8]) -> &mut Self {
        self.put([bytes.len() as u8]).put_slice(bytes)
    }

    pub(crate) fn declare_record(&mut self, name: &[u8], fields: &[Field]) {
        self.put([op::RECORD]).put_short(name).put([fields.len() as u8]);
        for field in fields {
            self.put([field.to_byte()]);
        }
    }

    pub(crate) fn log(&mut self, message: &dyn Display) {
        self.put([op::LOG]).put_text(message);
    }

    /// The limit is checked only here, so it costs nothing for each command. It stops a native cart
    /// that draws in an endless loop before it takes all the memory.
    #[cold]
    fn grow(&mut self, needed: usize) {
        assert!(
            needed <= COMMAND_BYTES,
            "one call made {needed} bytes of commands or more; the limit is {COMMAND_BYTES}"
        );
        self.buffer.resize(needed.next_power_of_two().max(256), 0);
    }
}

impl Write for Commands {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put_slice(text.as_bytes());
        Ok(())
    }
}
