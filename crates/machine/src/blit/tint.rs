//! Changes the colours of a sprite's pixels on their way to the screen.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, TRANSPARENT};

/// Colour swaps as they were sent. If a colour is listed twice, the later swap counts.
pub(super) type Pairs<'a> = &'a [[u8; 2]];

/// What each palette index is drawn as.
pub(super) type Table = [u8; 256];

/// The most pixels that [`Tint::apply`] takes at once, and so may read past a sprite.
pub(super) const BLOCK: usize = 256;

/// Beyond this many pairs, a table lookup for each pixel is quicker than a comparison for each
/// pair.
const MAX_PAIRS: usize = 24;

pub(super) fn table_of(pairs: Pairs) -> Table {
    let mut table = std::array::from_fn(|index| index as u8);
    for &[from, to] in pairs {
        table[usize::from(from)] = to;
    }
    table[usize::from(TRANSPARENT)] = TRANSPARENT;
    table
}

#[derive(Clone, Copy)]
pub(super) enum Tint<'a> {
    /// The sprite's own swaps, then the frame's, then perhaps one colour for all that is left.
    Pairs([Pairs<'a>; 2], Option<u8>),
    Table(&'a Table),
}

impl<'a> Tint<'a> {
    /// `buffer` holds the table if one is needed.
    #[inline(always)]
    pub fn new(own: Pairs<'a>, frame: Pairs<'a>, flat: Option<u8>, buffer: &'a mut Table) -> Self {
        // A silhouette's colour has been through the frame's swaps already.
        let frame = if flat.is_some() { &[] } else { frame };
        if own.len() + frame.len() <= MAX_PAIRS {
            return Self::Pairs([own, frame], flat);
        }
        let second = table_of(frame);
        *buffer = table_of(own).map(|index| match flat {
            Some(color) if index != TRANSPARENT => color,
            _ => second[usize::from(index)],
        });
        Self::Table(buffer)
    }

    /// Tints the first `count` pixels of `from` into `to`. Both have room for whole blocks.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, from: &[u8], to: &mut [u8], count: usize) {
        const VECTORS: usize = 4;
        let block = VECTORS * S::u8s::LEN;
        let blocks = to.chunks_exact_mut(block).zip(from.chunks_exact(block));
        for (to, from) in blocks.take(count.div_ceil(block)) {
            let mut vectors = [S::u8s::splat(simd, 0); VECTORS];
            for (vector, from) in vectors.iter_mut().zip(from.chunks_exact(S::u8s::LEN)) {
                *vector = S::u8s::from_slice(simd, from);
            }
            for (vector, to) in
                self.vectors(simd, vectors).iter().zip(to.chunks_exact_mut(S::u8s::LEN))
            {
                vector.store_slice(to);
            }
        }
    }

    /// Several vectors at once share the cost of spreading each pair across the lanes.
    #[inline(always)]
    pub fn vectors<S: Simd, V: Lanes<S>, const N: usize>(
        self,
        simd: S,
        mut pixels: [V; N],
    ) -> [V; N] {
        match self {
            Self::Pairs([own, frame], flat) => {
                pixels = swapped(simd, frame, swapped(simd, own, pixels));
                if let Some(color) = flat {
                    for vector in &mut pixels {
                        *vector =
                            vector.simd_eq(TRANSPARENT).select(*vector, V::splat(simd, color));
                    }
                }
            }
            Self::Table(table) => {
                for vector in &mut pixels {
                    let mut bytes = vector.to_array();
                    look_up(table, bytes.as_mut());
                    *vector = V::load_array(simd, bytes);
                }
            }
        }
        pixels
    }
}

#[inline(always)]
fn swapped<S: Simd, V: Lanes<S>, const N: usize>(simd: S, pairs: Pairs, before: [V; N]) -> [V; N] {
    let mut after = before;
    for &[from, to] in pairs {
        if from != TRANSPARENT {
            let from = V::splat(simd, from);
            let to = V::splat(simd, to);
            for (after, before) in after.iter_mut().zip(before) {
                *after = before.simd_eq(from).select(to, *after);
            }
        }
    }
    after
}

#[inline(never)]
fn look_up(table: &Table, pixels: &mut [u8]) {
    for pixel in pixels {
        *pixel = table[usize::from(*pixel)];
    }
}
