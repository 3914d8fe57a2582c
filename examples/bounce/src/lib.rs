//! The smallest kind of cart. It has some state, an `update` that changes it, and a `draw` that
//! shows it.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Bounce);

const RADIUS: i32 = 8;
/// The area that the ball's centre stays inside.
const COURT: Rect = SCREEN.inset(RADIUS);

/// A ball that never slows down.
#[derive(Clone)]
pub struct Bounce {
    pos: Point,
    /// The ball's speed, in pixels a tick.
    speed: Point,
}

impl Cart for Bounce {
    fn new(_: &mut Context) -> Self {
        Self { pos: SCREEN.center(), speed: Point::new(2, 1) }
    }

    fn update(&mut self, _: &mut Context) {
        if !COURT.contains(self.pos + (self.speed.x, 0)) {
            self.speed.x = -self.speed.x;
        }
        if !COURT.contains(self.pos + (0, self.speed.y)) {
            self.speed.y = -self.speed.y;
        }
        self.pos += self.speed;
    }

    fn draw(&self, screen: &mut Screen) {
        screen.gradient(SCREEN, &[Color::NAVY, Color::COBALT, Color::BLUE]);
        screen.fill_circle(self.pos, RADIUS, Color::GOLD);
        screen.fill_circle(self.pos - (3, 3), 2, Color::CREAM);
    }
}

#[test]
fn the_ball_turns_back_at_each_wall() {
    let mut game = dotori_machine::testing::Tester::<Bounce>::new(0);
    game.wait(100).assert_snapshot("bounce");
    assert_eq!(game.cart().speed, Point::new(-2, -1));
}
