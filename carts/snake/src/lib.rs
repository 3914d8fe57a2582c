//! Snake.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Snake);

/// The game.
#[derive(Clone)]
pub struct Snake;

impl Cart for Snake {
    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, screen: &mut Screen) {
        screen.text("Snake", (4, 4), Color::WHITE);
    }
}
