//! Finds the closest palette entry to a colour, without trying them all.

use dotori_sdk::Rgb;

/// The side of the cubes that the colour space is cut into.
const SIDE: u8 = 16;

/// Returns the square of the distance between two colours.
pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    let r = a.r as i32 - b.r as i32;
    let g = a.g as i32 - b.g as i32;
    let b = a.b as i32 - b.b as i32;
    (r * r + g * g + b * b) as u32
}

/// A search of up to 255 colours.
pub(super) struct Nearest<'a> {
    colors: &'a [Rgb],
    /// For each cube, once it is asked about, the entries that could be nearest to a point in it.
    candidates: Vec<Vec<u8>>,
}

impl<'a> Nearest<'a> {
    pub(super) fn new(colors: &'a [Rgb]) -> Self {
        Self { colors, candidates: vec![Vec::new(); (256 / usize::from(SIDE)).pow(3)] }
    }

    /// Finds the nearest entry. If several are equally near, it takes the first.
    pub(super) fn find(&mut self, rgb: Rgb) -> u8 {
        let r = rgb.r / SIDE;
        let g = rgb.g / SIDE;
        let b = rgb.b / SIDE;
        let across = 256 / SIDE as usize;
        let cube = &mut self.candidates[(r as usize * across + g as usize) * across + b as usize];
        if cube.is_empty() {
            *cube = candidates(self.colors, Rgb::new(r * SIDE, g * SIDE, b * SIDE));
        }
        let mut best = (u32::MAX, 0);
        for &entry in &*cube {
            let found = distance(rgb, self.colors[entry as usize]);
            if found < best.0 {
                best = (found, entry);
            }
        }
        best.1
    }
}

/// An entry is no candidate if some other is closer to every point of the cube at `corner`.
fn candidates(colors: &[Rgb], corner: Rgb) -> Vec<u8> {
    let centre = Rgb::new(corner.r + SIDE / 2, corner.g + SIDE / 2, corner.b + SIDE / 2);
    let distances: Vec<_> = colors.iter().map(|&rgb| distance(rgb, centre)).collect();
    let min = distances.iter().min().map_or(0, |min| min.isqrt() + 1);
    let diagonal = (3 * u32::from(SIDE).pow(2)).isqrt() + 1;
    let max_distance = (min + diagonal).pow(2);
    (0..=u8::MAX).zip(distances).filter(|pair| pair.1 <= max_distance).map(|pair| pair.0).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(64))]

        #[test]
        fn it_finds_what_trying_every_entry_finds(
            colors in vec((0..1u32 << 24).prop_map(Rgb::hex), 1..=255),
            wanted in vec((0..1u32 << 24).prop_map(Rgb::hex), 32),
        ) {
            let mut nearest = Nearest::new(&colors);
            for rgb in wanted {
                let plain = (0..colors.len()).min_by_key(|&entry| distance(rgb, colors[entry]));
                prop_assert_eq!(Some(usize::from(nearest.find(rgb))), plain);
            }
        }
    }
}
