//! A tile map. `assets/hills.txt` is the level, and its legend `hills.toml` gives each character a
//! picture and flags.

#![no_std]

use dotori_sdk::prelude::*;

use crate::assets::tile_flags::{COIN, SOLID};

dotori_sdk::cart!(Hills);

/// The upward speed at the start of a jump, in pixels a tick. Gravity takes one off it every other
/// tick.
const JUMP_SPEED: i32 = 6;

/// A box that picks up coins.
#[derive(Clone)]
pub struct Hills {
    /// The cart's own copy of the map, from which coins are removed.
    level: Map,
    body: Rect,
    falling_speed: i32,
}

impl Cart for Hills {
    fn new(_: &mut Context) -> Self {
        let start = assets::HILLS.object("start").expect("the map has an `@`");
        Self { level: assets::HILLS, body: start.rect(), falling_speed: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.falling_speed += i32::from(ctx.tick().is_multiple_of(2));
        if ctx.pad(0).pressed(Button::A) && self.level.overlaps(self.body.offset((0, 1)), SOLID) {
            self.falling_speed = -JUMP_SPEED;
        }
        let by = (2 * ctx.pad(0).direction().x, self.falling_speed);
        let moved = self.level.slide(self.body, by, SOLID);
        self.body = moved.rect.kept_inside(self.level.bounds());
        if moved.blocked_y {
            self.falling_speed = 0;
        }
        self.level.take(self.body, COIN);
    }

    fn draw(&self, screen: &mut Screen) {
        let view = Rect::anchored(self.body.center(), SCREEN.size(), Anchor::Center);
        screen.clear(Color::SKY);
        screen.with_camera(view.kept_inside(self.level.bounds()).pos(), |screen| {
            screen.map(&self.level, (0, 0));
            screen.fill_rect(self.body, Color::RED);
        });
        screen.text("← → Run   Ⓐ Jump", (4, 4), Color::NAVY);
    }
}

#[test]
fn it_takes_a_coin_stops_at_a_step_and_jumps_onto_it() {
    let mut game = dotori_machine::testing::Tester::<Hills>::new(0);
    game.hold(Button::Right, 90);
    assert!(game.cart().level.get((8, 18)).is_empty());
    assert_eq!(game.cart().body, Rect::new(15 * 8, 18 * 8, 8, 8));
    game.hold(Button::Right | Button::A, 35).assert_snapshot("on_the_step");
    assert_eq!(game.cart().body.y, 16 * 8);
}
