//! Reads fields from bytes that may be damaged or hostile.

use core::fmt;

/// Why some bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(pub &'static str);

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for Malformed {}

const CUT_SHORT: Malformed = Malformed("the data ends in the middle of a field");

/// A cursor over little-endian fields.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

macro_rules! read_numbers {
    ($($number:ident)*) => {$(
        #[doc = concat!("The next `", stringify!($number), "`.")]
        #[inline]
        pub fn $number(&mut self) -> Result<$number, Malformed> {
            self.array().map($number::from_le_bytes)
        }
    )*};
}

impl<'a> Reader<'a> {
    /// A cursor at the start of `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// What has not been read.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The next `count` bytes.
    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Malformed> {
        self.rest.split_off(..count).ok_or(CUT_SHORT)
    }

    /// The next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(CUT_SHORT)?;
        self.rest = rest;
        Ok(*bytes)
    }

    read_numbers!(u8 i8 u16 i16 u32 i32 u64);

    /// A `u8` length and that many bytes.
    #[inline]
    pub fn short(&mut self) -> Result<&'a [u8], Malformed> {
        let length = self.u8()?;
        self.bytes(length.into())
    }

    /// A `u32` length and that much UTF-8.
    #[inline]
    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        let length = self.u32()?;
        str::from_utf8(self.bytes(length as usize)?).map_err(|_| Malformed("text is not UTF-8"))
    }

    /// A `u32` count and that many items. Memory grows with the items read, never with the count
    /// claimed, so each item must take at least one byte.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Malformed>,
    ) -> Result<alloc::vec::Vec<T>, Malformed> {
        (0..self.u32()?).map(|_| item(self)).collect()
    }
}
