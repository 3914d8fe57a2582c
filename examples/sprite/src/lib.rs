//! A sprite sheet. `assets/squirrel.toml` names the cells of `squirrel.png`, and the names become
//! the constants in `assets::squirrel`.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Squirrel);

const GROUND: Rect = Rect::new(0, 130, SCREEN.w, 50);

/// A squirrel that runs left and right.
#[derive(Clone)]
pub struct Squirrel {
    feet: Point,
    facing_left: bool,
    /// How long the squirrel has been running. This is 0 while it sits.
    ticks_running: u32,
}

impl Cart for Squirrel {
    fn new(_: &mut Context) -> Self {
        Self { feet: GROUND.point(Anchor::Top), facing_left: false, ticks_running: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        let direction = ctx.pad(0).direction().x;
        self.feet = GROUND.clamp(self.feet + (2 * direction, 0));
        if direction == 0 {
            self.ticks_running = 0;
        } else {
            self.ticks_running += 1;
            self.facing_left = direction < 0;
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::SKY);
        screen.fill_rect(GROUND, Color::GREEN);
        let pose = match self.ticks_running {
            0 => assets::squirrel::SIT,
            ticks => assets::squirrel::RUN.at(ticks),
        };
        screen.sprite(pose.flip_x(self.facing_left).scale(2).anchor(Anchor::Bottom), self.feet);
        screen.text("← → Run", (4, 4), Color::NAVY);
    }
}

#[test]
fn it_still_faces_left_after_it_stops() {
    let mut game = dotori_machine::testing::Tester::<Squirrel>::new(0);
    game.hold(Button::Left, 20).wait(5).assert_snapshot("sitting");
    assert_eq!((game.cart().feet.x, game.cart().facing_left), (120, true));
}
