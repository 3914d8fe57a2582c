//! The few vector operations that every kernel is made of.
//!
//! Kernels work on whole vectors and never branch on a pixel. To leave a pixel alone, such as one
//! past a sprite's edge, they OR it with 255, which makes it transparent.

use fearless_simd::{prelude::*, u8x16, u32x4};

/// The palette index that leaves the screen as it was.
pub(super) const TRANSPARENT: u8 = 255;

/// Bytes in the widest vector, and so the slack that a buffer needs around it.
pub(super) const MAX_LANES: usize = 64;

/// A vector of pixels.
pub(super) trait Lanes<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>> {
    /// Loads the first pixels of `bytes`.
    #[inline(always)]
    fn first(simd: S, bytes: &[u8]) -> Self {
        Self::from_slice(simd, &bytes[..Self::LEN])
    }

    /// Returns a vector that repeats four pixels.
    #[inline(always)]
    fn repeating(simd: S, pixels: u32) -> Self {
        let pixels = u32::from_ne_bytes(pixels.to_le_bytes());
        Self::block_splat(u32x4::splat(simd, pixels).to_bytes())
    }

    /// Returns a mask with 255 in every lane from `count` on.
    #[inline(always)]
    fn past(simd: S, count: usize) -> Self {
        const STEP: &[u8] = [[0; MAX_LANES], [TRANSPARENT; MAX_LANES]].as_flattened();
        Self::first(simd, &STEP[MAX_LANES - count.min(MAX_LANES)..])
    }

    /// Draws the pixels that are not transparent over the start of `row`.
    #[inline(always)]
    fn blend_onto(self, simd: S, row: &mut [u8]) {
        let row = &mut row[..Self::LEN];
        self.simd_eq(TRANSPARENT).select(Self::from_slice(simd, row), self).store_slice(row);
    }
}

impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>>> Lanes<S> for V {}
