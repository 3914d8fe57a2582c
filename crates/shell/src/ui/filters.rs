//! Aids for players who see colours differently or are hurt by flashes. They change what is shown,
//! and never the run, its checks or its captures.

use dotori_machine::{Frame, Image};
use dotori_sdk::Rgb;

use crate::settings::ColorAid;

type Matrix = [[f32; 3]; 3];

/// How each kind of eye sees a colour (Machado, Oliveira and Fernandes, 2009), and the channels
/// to which what it misses is moved. The model is for linear light, and is near enough in sRGB.
fn matrices(aid: ColorAid) -> Option<(Matrix, Matrix)> {
    const FROM_RED: Matrix = [[0.0, 0.0, 0.0], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]];
    const FROM_BLUE: Matrix = [[1.0, 0.0, 0.7], [0.0, 1.0, 0.7], [0.0, 0.0, 0.0]];
    const PROTAN: Matrix = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    const DEUTAN: Matrix = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const TRITAN: Matrix = [[1.256, -0.077, -0.179], [-0.079, 0.931, 0.148], [0.005, 0.691, 0.304]];
    match aid {
        ColorAid::Off => None,
        ColorAid::Protanopia => Some((PROTAN, FROM_RED)),
        ColorAid::Deuteranopia => Some((DEUTAN, FROM_RED)),
        ColorAid::Tritanopia => Some((TRITAN, FROM_BLUE)),
    }
}

fn times(matrix: &Matrix, [r, g, b]: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row[0] * r + row[1] * g + row[2] * b)
}

pub fn aid_colors(image: &mut Image, aid: ColorAid) {
    let Some((eye, shift)) = matrices(aid) else { return };
    for run in image.rgba_mut().as_chunks_mut::<4>().0.chunk_by_mut(|a, b| a == b) {
        let color = [0, 1, 2].map(|channel| f32::from(run[0][channel]));
        let seen = times(&eye, color);
        let moved = times(&shift, [0, 1, 2].map(|channel| color[channel] - seen[channel]));
        let [r, g, b] = [0, 1, 2].map(|channel| (color[channel] + moved[channel] + 0.5) as u8);
        run.fill([r, g, b, 255]);
    }
}

/// The screen is watched in parts of this size, since a flash need not fill it.
const PART: (usize, usize) = (80, 60);
const PARTS: usize = Frame::WIDTH / PART.0 * (Frame::HEIGHT / PART.1);
/// The most that a part's average may change in one frame, in any channel.
const MAX_CHANGE: i32 = 8;

/// Turns any sudden change of a large area into a fade.
pub struct FlashGuard {
    shown: Image,
    is_fading: bool,
}

impl FlashGuard {
    pub fn new() -> Self {
        let shown = Image::new(Frame::WIDTH as u32, Frame::HEIGHT as u32, Rgb::default());
        Self { shown, is_fading: false }
    }

    pub fn is_fading(&self) -> bool {
        self.is_fading
    }

    pub fn soften(&mut self, image: &mut Image) {
        let mut changes = [[0; 3]; PARTS];
        let strips = image.rgba().chunks(PART.0 * 4).zip(self.shown.rgba().chunks(PART.0 * 4));
        for (index, (new, old)) in strips.enumerate() {
            let across = Frame::WIDTH / PART.0;
            let change = &mut changes[index / across / PART.1 * across + index % across];
            for (new, old) in new.as_chunks::<4>().0.iter().zip(old.as_chunks::<4>().0) {
                for it in 0..3 {
                    change[it] += i32::from(new[it]) - i32::from(old[it]);
                }
            }
        }
        let max = changes.as_flattened().iter().map(|change| change.abs()).max().unwrap_or(0);
        let max = max / (PART.0 * PART.1) as i32;
        self.is_fading = max > MAX_CHANGE;
        if self.is_fading {
            let share = MAX_CHANGE * 256 / max;
            for (new, &old) in image.rgba_mut().iter_mut().zip(self.shown.rgba()) {
                *new = (i32::from(old) + (((i32::from(*new) - i32::from(old)) * share + 128) >> 8))
                    as u8;
            }
        }
        self.shown.rgba_mut().copy_from_slice(image.rgba());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(rgb: u32) -> Image {
        Image::new(320, 180, Rgb::hex(rgb))
    }

    #[test]
    fn a_strobe_becomes_a_faint_flicker_and_a_cut_becomes_a_fade() {
        let mut guard = FlashGuard::new();
        let mut red_after = |rgb| {
            let mut image = plain(rgb);
            guard.soften(&mut image);
            image.get((0, 0)).unwrap().r
        };
        let strobe = [0xff0000, 0].repeat(10).into_iter().map(&mut red_after);
        assert_eq!(strobe.max(), Some(8));
        assert_eq!([0xffffff; 40].map(red_after).last(), Some(&255));
        assert!(!guard.is_fading());
    }

    #[test]
    fn a_small_sprite_may_come_and_go_at_once() {
        let mut image = plain(0);
        image.paste(&Image::new(12, 12, Rgb::hex(0xffffff)), (100, 70));
        let before = image.clone();
        FlashGuard::new().soften(&mut image);
        assert_eq!(image, before);
    }

    #[test]
    fn each_aid_parts_two_colours_that_its_eye_confuses_and_leaves_grey_alone() {
        for (aid, pair) in [
            (ColorAid::Protanopia, [0xd03030, 0x404830]),
            (ColorAid::Deuteranopia, [0xd04040, 0x607838]),
            (ColorAid::Tritanopia, [0x4060e0, 0x309070]),
        ] {
            let seen = |rgb: u32, aided: ColorAid| {
                let mut image = Image::new(1, 1, Rgb::hex(rgb));
                aid_colors(&mut image, aided);
                times(&matrices(aid).unwrap().0, [0, 1, 2].map(|it| image.rgba()[it].into()))
            };
            let gap = |aided| {
                let [one, other] = pair.map(|rgb| seen(rgb, aided));
                (0..3).map(|it| (one[it] - other[it]).abs()).sum::<f32>()
            };
            assert!(
                gap(aid) > 3.0 * gap(ColorAid::Off),
                "{aid:?}: {} to {}",
                gap(ColorAid::Off),
                gap(aid)
            );
            assert_eq!(seen(0x808080, aid), seen(0x808080, ColorAid::Off));
        }
    }
}
