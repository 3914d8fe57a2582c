//! Several frames side by side, for judging motion.

use std::path::Path;

use dotori_sdk::{Rect, Rgb};

use super::{or_fail, references};
use crate::{Frame, Image};

const GAP: u32 = 2;

/// A contact sheet that shows the same part of several frames, laid out in rows.
///
/// ```
/// # use dotori_machine::testing::{Film, Tester};
/// # use dotori_sdk::prelude::*;
/// # #[derive(Clone)]
/// # struct Walker { pos: Point }
/// # dotori_sdk::cart!(Walker, id = "walker");
/// # impl Cart for Walker {
/// #     fn new(_: &mut Context) -> Self { Self { pos: Point::ZERO } }
/// #     fn update(&mut self, ctx: &mut Context) { self.pos += ctx.pad(0).direction(); }
/// #     fn draw(&self, screen: &mut Screen) { screen.pixel(self.pos, Color::WHITE); }
/// # }
/// let mut game = Tester::<Walker>::new(0);
/// let mut film = Film::new((0, 0, 48, 64), 6);
/// for _ in 0..12 {
///     film.add(game.hold(Button::Right, 2).frame());
/// }
/// // Two rows of six, with gaps. Give it to `assert_snapshot`, or `save` it.
/// let sheet = film.to_image();
/// assert_eq!((sheet.width(), sheet.height()), (302, 134));
/// ```
#[derive(Clone, Debug)]
pub struct Film {
    area: Rect,
    columns: u32,
    frames: Vec<Image>,
}

impl Film {
    /// Creates an empty film of `area`, with `columns` frames in each row.
    pub fn new(area: impl Into<Rect>, columns: u32) -> Self {
        Self { area: area.into(), columns: columns.max(1), frames: Vec::new() }
    }

    /// Adds a frame.
    pub fn add(&mut self, frame: &Frame) {
        self.frames.push(frame.to_image().crop(self.area));
    }

    /// Returns all the frames in one picture.
    pub fn to_image(&self) -> Image {
        let w = self.area.w.max(0) as u32 + GAP;
        let h = self.area.h.max(0) as u32 + GAP;
        let count = self.frames.len() as u32;
        let columns = self.columns.min(count);
        let rows = count.div_ceil(self.columns);
        let mut image = Image::new(columns * w + GAP, rows * h + GAP, Rgb::hex(0xffffff));
        for (place, frame) in (0..).zip(&self.frames) {
            let x = place % self.columns * w + GAP;
            let y = place / self.columns * h + GAP;
            image.paste(frame, (x as i32, y as i32));
        }
        image
    }

    /// Writes the picture to a PNG file, enlarged `scale` times.
    #[track_caller]
    pub fn save(&self, path: impl AsRef<Path>, scale: u32) {
        or_fail(references::write(path.as_ref(), self.to_image().scaled(scale).to_png()));
    }
}
