//! The README's cart, built on the gallery's assets. It needs a crate of its own for `cart!`.

#![allow(missing_docs, reason = "the README's cart has none")]

use dotori_sdk::prelude::*;
dotori_sdk::cart!(Moth);

#[derive(Clone)]
pub struct Moth {
    pos: Point,
    lamp: Point,
    score: u32,
}

impl Cart for Moth {
    fn new(ctx: &mut Context) -> Self {
        Self { pos: SCREEN.center(), lamp: ctx.rng().point_in(SCREEN), score: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.pos += ctx.pad(0).direction() * 2;
        if assets::LAMP.bounds(self.lamp).contains(self.pos) {
            self.score += 1;
            self.lamp = ctx.rng().point_in(SCREEN);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NAVY);
        screen.sprite(assets::LAMP, self.lamp);
        screen.sprite(assets::moth::FLY.at(screen.tick()), self.pos);
        screen.text(self.score, (4, 4), Color::WHITE);
    }
}

#[test]
fn the_readme_shows_this_cart() {
    let readme = include_str!("../../../README.md");
    let shown = readme.split("```").find_map(|block| block.strip_prefix("rust")).unwrap();
    assert!(include_str!("readme.rs").contains(shown), "the README's cart differs from this one");
}

#[test]
fn the_moth_scores_by_reaching_the_lamp() {
    let mut game = dotori_machine::testing::Tester::<Moth>::new(0);
    game.arrange(|moth| moth.lamp = moth.pos + (10, 0));
    assert_eq!(game.hold_until(Button::Right, 60, |moth| moth.score == 1), 5);
    game.assert_deterministic();
}
