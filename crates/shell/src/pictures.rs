//! Changes to whole pictures in full colour.

use dotori_machine::Image;
use dotori_sdk::{Rgb, Size};

/// Sinks a picture most of the way into the night, for a panel to stand on.
pub fn dim(image: &mut Image) {
    for [r, g, b, _] in image.rgba_mut().as_chunks_mut().0 {
        *r = *r / 6 + 12;
        *g = *g / 6 + 11;
        *b = *b / 5 + 28;
    }
}

/// A smaller copy of a picture.
pub fn shrunk(image: &Image, size: Size) -> Image {
    let mut small = Image::new(size.w as u32, size.h as u32, Rgb::default());
    shrink(image, &mut small);
    small
}

/// Gives each pixel of `small` the average of those that it covers in `image`.
pub fn shrink(image: &Image, small: &mut Image) {
    let [from_w, from_h, to_w, to_h] =
        [image.width(), image.height(), small.width(), small.height()].map(|side| side as usize);
    let span = |at: usize, from: usize, to: usize| at * from / to..((at + 1) * from).div_ceil(to);
    let pixels = image.rgba().as_chunks::<4>().0;
    for (y, row) in small.rgba_mut().as_chunks_mut::<4>().0.chunks_mut(to_w).enumerate() {
        let rows = span(y, from_h, to_h);
        for (x, pixel) in row.iter_mut().enumerate() {
            let columns = span(x, from_w, to_w);
            let mut sum = [0; 3];
            for source in rows.clone() {
                for &[r, g, b, _] in &pixels[source * from_w..][columns.clone()] {
                    sum = [sum[0] + u32::from(r), sum[1] + u32::from(g), sum[2] + u32::from(b)];
                }
            }
            let count = (rows.len() * columns.len()).max(1) as u32;
            *pixel = [(sum[0] / count) as u8, (sum[1] / count) as u8, (sum[2] / count) as u8, 255];
        }
    }
}
