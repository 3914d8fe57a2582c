//! Values that outlive a run, kept under names in the cart's 8 KiB of save data.
//!
//! The data is a run of entries (name length `u8`, name, value length `u16`, value) followed by a
//! checksum. Anything else reads as an empty save, so that a game never meets half a value.

use alloc::{string::String, vec::Vec};

use crate::{
    Context,
    abi::{Reader, limits, op},
};

/// A type that can be saved: numbers, `bool`, `String`, and options, arrays, vectors and tuples
/// of those. `usize` is left out because its size differs between a native build and a cartridge.
///
/// ```
/// # use dotori_sdk::SaveValue;
/// struct Progress {
///     level: u8,
///     coins: u32,
/// }
///
/// impl SaveValue for Progress {
///     fn encode(&self, out: &mut Vec<u8>) {
///         (self.level, self.coins).encode(out);
///     }
///
///     fn decode(bytes: &mut &[u8]) -> Option<Self> {
///         let (level, coins) = SaveValue::decode(bytes)?;
///         Some(Self { level, coins })
///     }
/// }
///
/// # let ctx = &mut dotori_sdk::abi::sample::context();
/// ctx.store("progress", &Progress { level: 3, coins: 40 });
/// assert_eq!(ctx.load::<Progress>("progress").unwrap().coins, 40);
/// ```
pub trait SaveValue: Sized {
    /// Appends the value's bytes.
    fn encode(&self, out: &mut Vec<u8>);

    /// Takes one value off the front of `bytes`, or gives `None` if they do not hold one.
    fn decode(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! save_numbers {
    ($($number:ty)*) => {$(
        impl SaveValue for $number {
            fn encode(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                let (value, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*value))
            }
        }
    )*};
}
save_numbers!(u8 u16 u32 u64 i8 i16 i32 i64 f32);

macro_rules! save_tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: SaveValue),*> SaveValue for ($($item,)*) {
            fn encode(&self, out: &mut Vec<u8>) {
                $(self.$index.encode(out);)*
            }

            fn decode(bytes: &mut &[u8]) -> Option<Self> {
                Some(($($item::decode(bytes)?,)*))
            }
        }
    )*};
}
save_tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

impl SaveValue for bool {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        u8::decode(bytes).map(|byte| byte != 0)
    }
}

impl<T: SaveValue> SaveValue for Option<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.is_some().encode(out);
        self.iter().for_each(|value| value.encode(out));
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        if bool::decode(bytes)? { T::decode(bytes).map(Some) } else { Some(None) }
    }
}

impl<T: SaveValue> SaveValue for Vec<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_items(self, out);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        (0..u16::decode(bytes)?).map(|_| T::decode(bytes)).collect()
    }
}

/// Stored like a vector, so an array that has grown can be read back as one.
impl<T: SaveValue, const N: usize> SaveValue for [T; N] {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_items(self, out);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        Vec::decode(bytes)?.try_into().ok()
    }
}

impl SaveValue for String {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_items(self.as_bytes(), out);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(Vec::decode(bytes)?).ok()
    }
}

fn encode_items<T: SaveValue>(items: &[T], out: &mut Vec<u8>) {
    // More items than this are far past the size limit, which `Context::store` reports.
    (items.len() as u16).encode(out);
    items.iter().for_each(|item| item.encode(out));
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let step = |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811c_9dc5, step).to_le_bytes()
}

/// The entries of a save, without the checksum.
#[derive(Clone, Debug)]
pub(crate) struct Save(Vec<u8>);

impl Save {
    pub(crate) fn new(stored: &[u8]) -> Self {
        match stored.split_last_chunk() {
            Some((entries, sum)) if *sum == checksum(entries) => Self(entries.into()),
            _ => Self(Vec::new()),
        }
    }

    fn entries(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut reader = Reader::new(&self.0);
        core::iter::from_fn(move || {
            let name_len = reader.u8().ok()?;
            let name = reader.bytes(name_len.into()).ok()?;
            let value_len = reader.u16().ok()?;
            Some((name, reader.bytes(value_len.into()).ok()?))
        })
    }

    fn get(&self, name: &str) -> Option<&[u8]> {
        self.entries().find(|entry| entry.0 == name.as_bytes()).map(|entry| entry.1)
    }
}

impl Context {
    /// The value stored under `name`, or `None` if there is none of this type's size.
    ///
    /// ```
    /// # use dotori_sdk::{abi::sample, prelude::*};
    /// # let ctx = &mut sample::context();
    /// let visits: u32 = ctx.load("visits").unwrap_or(0);
    /// ctx.store("visits", &(visits + 1));
    /// assert_eq!(ctx.load("visits"), Some(1_u32));
    /// ```
    pub fn load<T: SaveValue>(&self, name: &str) -> Option<T> {
        let mut bytes = self.save.get(name)?;
        T::decode(&mut bytes).filter(|_| bytes.is_empty())
    }

    /// Keeps `value` under `name` for later runs. Storing what is already there costs nothing.
    ///
    /// # Panics
    ///
    /// If the save would pass 8 KiB, or the name 255 bytes. The stored save is then unchanged.
    #[track_caller]
    pub fn store<T: SaveValue>(&mut self, name: &str, value: &T) {
        assert!(name.len() <= 255, "a save's name has {} bytes; the limit is 255", name.len());
        let mut bytes = Vec::new();
        value.encode(&mut bytes);
        self.replace_saved(name, Some(&bytes));
    }

    /// Removes the value stored under `name`.
    pub fn erase(&mut self, name: &str) {
        self.replace_saved(name, None);
    }

    #[track_caller]
    fn replace_saved(&mut self, name: &str, value: Option<&[u8]>) {
        if self.save.get(name) == value {
            return;
        }
        let mut entries = Vec::new();
        let others = self.save.entries().filter(|entry| entry.0 != name.as_bytes());
        for (name, value) in others.chain(value.map(|value| (name.as_bytes(), value))) {
            entries.push(name.len() as u8);
            entries.extend_from_slice(name);
            encode_items(value, &mut entries);
        }
        let sum = checksum(&entries);
        let size = entries.len() + sum.len();
        assert!(
            size <= limits::SAVE_BYTES,
            "storing `{name}` makes the save {size} bytes; the limit is {}",
            limits::SAVE_BYTES
        );
        self.commands.put([op::SAVE]).put((size as u16).to_le_bytes());
        self.commands.put_slice(&entries).put(sum);
        self.save = Save(entries);
    }
}

/// A best score that is saved whenever it is beaten.
///
/// ```
/// # use dotori_sdk::{abi::sample, prelude::*};
/// # let ctx = &mut sample::context();
/// let mut best = HighScore::load(ctx, "best");
/// assert!(best.submit(ctx, 120));
/// assert!(!best.submit(ctx, 90));
/// assert_eq!(HighScore::load(ctx, "best").get(), 120);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HighScore {
    name: &'static str,
    best: u32,
}

impl HighScore {
    /// The score saved under `name`, or 0.
    pub fn load(ctx: &Context, name: &'static str) -> Self {
        Self { name, best: ctx.load(name).unwrap_or(0) }
    }

    /// The best so far.
    pub fn get(&self) -> u32 {
        self.best
    }

    /// Saves `score` if it beats the best, and says whether it did.
    pub fn submit(&mut self, ctx: &mut Context, score: u32) -> bool {
        let beaten = score > self.best;
        if beaten {
            self.best = score;
            ctx.store(self.name, &score);
        }
        beaten
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    /// What the console would have on disk after the cart's last store.
    fn stored(ctx: &Context) -> Vec<u8> {
        [&ctx.save.0[..], &checksum(&ctx.save.0)].concat()
    }

    #[test]
    fn values_come_back_in_the_next_run() {
        let mut ctx = Context::new(0, &[]);
        let times = vec![Some((7_u16, true)), None];
        ctx.store("times", &times);
        ctx.store("name", &String::from("도토리"));
        ctx.store("gone", &1_u8);
        ctx.erase("gone");

        let next = Context::new(0, &stored(&ctx));
        assert_eq!(next.load("times"), Some(times));
        assert_eq!(next.load::<String>("name").as_deref(), Some("도토리"));
        assert_eq!(next.load::<u8>("gone"), None);
    }

    #[test]
    fn a_value_of_another_size_reads_as_missing() {
        let mut ctx = Context::new(0, &[]);
        ctx.store("best", &5_u16);
        assert_eq!((ctx.load::<u8>("best"), ctx.load::<u32>("best")), (None, None));
    }

    #[test]
    fn any_cut_or_flipped_bit_reads_as_an_empty_save() {
        let mut ctx = Context::new(0, &[]);
        ctx.store("best", &900_u32);
        let good = stored(&ctx);
        for at in 0..good.len() {
            let mut flipped = good.clone();
            flipped[at] ^= 4;
            assert_eq!(Context::new(0, &flipped).load::<u32>("best"), None);
            assert_eq!(Context::new(0, &good[..at]).load::<u32>("best"), None);
        }
    }

    #[test]
    #[should_panic(expected = "makes the save 8193 bytes; the limit is 8192")]
    fn one_byte_past_the_limit_is_refused() {
        let mut ctx = Context::new(0, &[]);
        ctx.store("a", &vec![0_u8; 8182]);
        assert_eq!(stored(&ctx).len(), 8192);
        ctx.store("a", &vec![0_u8; 8183]);
    }

    #[test]
    fn only_a_higher_score_is_a_record() {
        let mut ctx = Context::new(0, &[]);
        let mut best = HighScore::load(&ctx, "best");
        assert_eq!(
            [5, 5, 3, 6].map(|score| best.submit(&mut ctx, score)),
            [true, false, false, true]
        );
        assert_eq!(HighScore::load(&ctx, "best").get(), 6);
    }
}
