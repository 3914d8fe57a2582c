//! The mouse. A cart gets it by saying `pointer = true` in its `Cargo.toml`.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Sketch);

/// Beyond this many lines the oldest are removed, because a frame's commands are limited.
const MAX_LINES: usize = 2000;

/// A sheet of paper to draw on.
#[derive(Clone, Default)]
pub struct Sketch {
    pen: Point,
    lines: VecDeque<(Point, Point)>,
}

impl Cart for Sketch {
    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        let pointer = ctx.pointer();
        if pointer.held(PointerButton::Left) && pointer.pos() != self.pen {
            self.lines.push_back((self.pen, pointer.pos()));
        }
        if self.lines.len() > MAX_LINES {
            self.lines.pop_front();
        }
        if pointer.pressed(PointerButton::Right) {
            self.lines.clear();
        }
        self.pen = pointer.pos();
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::CREAM);
        for &(from, to) in &self.lines {
            screen.line(from, to, Color::NAVY);
        }
        screen.circle(self.pen, 2, Color::RED);
        screen.text("Drag to draw. The right button clears", (4, 4), Color::BROWN);
    }
}

#[test]
fn a_drag_draws_and_the_right_button_clears() {
    let mut game = dotori_machine::testing::Tester::<Sketch>::new(0);
    game.play("1 pointer:110,90 \n 1 pointer:145,130+left \n 1 pointer:220,50+left");
    assert_eq!(game.assert_snapshot("tick").cart().lines.len(), 2);
    assert!(game.play("1 pointer:220,50+right").cart().lines.is_empty());
}
