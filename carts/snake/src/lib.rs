//! Snake.

#![no_std]

#[allow(dead_code)]
pub mod rules;

use dotori_sdk::prelude::*;
use rules::{Mode, Phase, Run};

dotori_sdk::cart!(Snake);

/// The game.
#[derive(Clone)]
pub struct Snake {
    run: Run,
}

impl Cart for Snake {
    fn new(ctx: &mut Context) -> Self {
        Self { run: Run::new(Mode::Arcade, ctx.rng()) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        self.run.update(pad, ctx.rng());
        if self.run.is_over() && pad.pressed(Button::A | Button::Start) {
            self.run = Run::new(self.run.mode, ctx.rng());
        } else if self.run.phase == Phase::Ready && pad.pressed(Button::B) {
            let mode = if self.run.mode == Mode::Arcade { Mode::Classic } else { Mode::Arcade };
            self.run = Run::new(mode, ctx.rng());
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let tile = |cell: Point| (20 + cell.x * 14, 30 + cell.y * 14, 13, 13);
        let board = self.run.board();
        for cell in board.area().points().filter(|&cell| board.is_open(cell)) {
            screen.fill_rect(tile(cell), Color::FOREST);
        }
        for segment in self.run.body.segments() {
            screen.fill_rect(tile(segment.cell), Color::ORCHID);
        }
        for cell in self.run.apple.into_iter().chain(self.run.bonus.map(|bonus| bonus.cell)) {
            screen.fill_ellipse(tile(cell), Color::RED);
        }
        screen.text(self.run.score, (20, 10), Color::WHITE);
    }
}
