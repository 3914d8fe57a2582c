//! A cart with one small asset of each kind. The manual quotes its files.

#![no_std]

mod sprites;

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Gallery);

/// Shows every asset at once.
#[derive(Clone)]
pub struct Gallery;

impl Cart for Gallery {
    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NAVY);
        sprites::draw(screen);
    }
}
