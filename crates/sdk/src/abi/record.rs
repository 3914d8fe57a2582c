//! How two values of a record combine. The SDK and the console both use this.

use alloc::vec::Vec;

use super::{Malformed, Reader};

/// The most numbers in one record.
pub const MAX_FIELDS: usize = 8;
/// The longest label of a record.
pub const MAX_LABEL_BYTES: usize = 64;

/// Which of two numbers is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The higher.
    Highest,
    /// The lower.
    Lowest,
    /// The lower, which counts ticks.
    Fastest,
    /// Every bit of both.
    Unlocked,
}

/// One little-endian number of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// How it improves.
    pub rule: Rule,
    /// 1, 2, 4 or 8 bytes.
    pub size: usize,
    /// Whether it is in two's complement.
    pub signed: bool,
}

impl Field {
    /// The rule in bits 0 and 1, the logarithm of the size in bits 2 and 3, and the sign in bit 4.
    pub fn to_byte(self) -> u8 {
        self.rule as u8 | (self.size.ilog2() as u8) << 2 | u8::from(self.signed) << 4
    }

    fn from_byte(byte: u8) -> Result<Self, Malformed> {
        if byte >> 5 != 0 {
            return Err(Malformed("a record has a field of an unknown kind"));
        }
        let rules = [Rule::Highest, Rule::Lowest, Rule::Fastest, Rule::Unlocked];
        let rule = rules[usize::from(byte & 3)];
        Ok(Self { rule, size: 1 << (byte >> 2 & 3), signed: byte & 16 != 0 })
    }

    /// The number at the start of `bytes`.
    pub fn read(self, bytes: &[u8]) -> i128 {
        let is_negative = self.signed && bytes[self.size - 1] >= 0x80;
        let mut wide = [if is_negative { 0xff } else { 0 }; 16];
        wide[..self.size].copy_from_slice(&bytes[..self.size]);
        i128::from_le_bytes(wide)
    }
}

/// Reads a count and that many fields.
pub fn read_fields(reader: &mut Reader<'_>) -> Result<Vec<Field>, Malformed> {
    let bytes = reader.short()?;
    if !(1..=MAX_FIELDS).contains(&bytes.len()) {
        return Err(Malformed("a record does not have 1 to 8 fields"));
    }
    bytes.iter().copied().map(Field::from_byte).collect()
}

/// Reads a length and that much UTF-8.
pub fn read_label<'a>(reader: &mut Reader<'a>) -> Result<&'a str, Malformed> {
    let label = str::from_utf8(reader.short()?).ok();
    label
        .filter(|label| label.len() <= MAX_LABEL_BYTES)
        .ok_or(Malformed("a record's label is not up to 64 bytes of UTF-8"))
}

/// The size of a value with these fields.
pub fn size(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.size).sum()
}

/// Improves `best` with `other`, which must both have the [`size`] of the fields. Returns a bit for
/// each field that changed.
pub fn merge(fields: &[Field], best: &mut [u8], other: &[u8]) -> u8 {
    let mut changed = 0;
    let mut offset = 0;
    for (index, field) in fields.iter().enumerate() {
        let old = field.read(&best[offset..]);
        let offered = field.read(&other[offset..]);
        let new = match field.rule {
            Rule::Highest => old.max(offered),
            Rule::Lowest | Rule::Fastest => old.min(offered),
            Rule::Unlocked => old | offered,
        };
        best[offset..][..field.size].copy_from_slice(&new.to_le_bytes()[..field.size]);
        changed |= u8::from(new != old) << index;
        offset += field.size;
    }
    changed
}
