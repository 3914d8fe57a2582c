//! embedded-graphics, on a byte-a-pixel target that fills rows in bulk.

use std::convert::Infallible;

use embedded_graphics::{
    image::{Image, ImageRaw},
    mono_font::{MonoTextStyle, ascii::FONT_5X8},
    pixelcolor::Gray8,
    prelude::*,
    primitives::{Circle, PrimitiveStyle, Rectangle},
    text::{Baseline, Text},
};

use super::{AREA, WIDTH, Work, job};
use crate::scene::{INK, KEY, Scene, TEXT};

struct Target(Vec<u8>);

impl OriginDimensions for Target {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, (AREA / WIDTH) as u32)
    }
}

impl DrawTarget for Target {
    type Color = Gray8;
    type Error = Infallible;

    /// The library has no transparency, so the target skips the key.
    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            let x = at.x as usize;
            let y = at.y as usize;
            if x < WIDTH && y < AREA / WIDTH && color.luma() != KEY {
                self.0[y * WIDTH + x] = color.luma();
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Gray8) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized() {
            for y in area.rows() {
                let start = y as usize * WIDTH + area.top_left.x as usize;
                self.0[start..start + area.size.width as usize].fill(color.luma());
            }
        }
        Ok(())
    }
}

pub fn setups(scene: &Scene) -> Vec<Box<dyn Work + '_>> {
    let blank = || Target(vec![0; AREA]);
    let read = |target: &Target| Some(target.0.clone());
    let point = |at: dotori_sdk::Point| Point::new(at.x, at.y);
    let fill = |color| PrimitiveStyle::with_fill(Gray8::new(color));

    let mut setups = Vec::new();
    if let Some((art, stamps)) = scene.baked().filter(|_| !scene.needs_palette()) {
        setups.push(job(blank(), read, move |target| {
            for &(picture, at) in &stamps {
                let raw = ImageRaw::<Gray8>::new(&art[picture].pixels, art[picture].w.into());
                let Ok(()) = Image::new(&raw, point(at)).draw(target);
            }
        }));
    }
    match scene {
        Scene::Rects(rects) => setups.push(job(blank(), read, move |target| {
            for &(area, color) in rects {
                let area =
                    Rectangle::new(point(area.pos()), Size::new(area.w as u32, area.h as u32));
                let Ok(()) = target.fill_solid(&area, Gray8::new(color));
            }
        })),
        Scene::Circles(circles) => setups.push(job(
            blank(),
            |_| None,
            move |target| {
                for &(center, radius, color) in circles {
                    let circle = Circle::with_center(point(center), 2 * radius as u32 + 1);
                    let Ok(()) = circle.into_styled(fill(color)).draw(target);
                }
            },
        )),
        Scene::Text(places) => setups.push(job(
            blank(),
            |_| None,
            move |target| {
                let style = MonoTextStyle::new(&FONT_5X8, Gray8::new(INK));
                for &at in places {
                    let Ok(_) =
                        Text::with_baseline(TEXT, point(at), style, Baseline::Top).draw(target);
                }
            },
        )),
        _ => {}
    }
    setups
}
