//! How the shell looks.

use dotori_machine::{Canvas, Game, Image};
use dotori_sdk::prelude::*;

use super::{Console, notices::sentence, play::Session};

pub fn icon() -> (u32, Vec<u8>) {
    (1, vec![0xad, 0x6f, 0x3f, 255])
}

pub struct Painter {
    canvas: Canvas,
    image: Image,
}

impl Painter {
    pub fn new(firmware: &Game) -> Self {
        Self { canvas: Canvas::for_game(firmware), image: Image::new(320, 180, Rgb::default()) }
    }

    pub fn paint(&mut self, session: &Session, _: &Console) -> &Image {
        if let Some(frame) = session.timeline().frame() {
            frame.write_rgba(self.image.rgba_mut());
        }
        if let Some(crash) = session.timeline().crash() {
            let frame = self.canvas.draw(0, |screen| {
                screen.clear(Color::WINE);
                screen.text(
                    sentence(&crash.to_string()),
                    (8, 8),
                    TextStyle::new(Color::WHITE).wrap(304),
                );
            });
            frame.iter().for_each(|frame| frame.write_rgba(self.image.rgba_mut()));
        }
        &self.image
    }
}
