//! Particles, popups and screen shake. Each effect is a value that the cart keeps, starts, updates
//! and draws.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Fireworks);

const SPARKS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::YELLOW, Color::ORANGE, Color::RED])
    .count(80)
    .speed(0.5, 3.5)
    .life(30, 60)
    .gravity(0.03)
    .size(3);

/// Sets off a burst each time that A is pressed.
#[derive(Clone, Default)]
pub struct Fireworks {
    particles: fx::Particles,
    popups: fx::Popups,
    shake: fx::Shake,
}

impl Cart for Fireworks {
    fn new(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        self.particles.update();
        self.popups.update();
        self.shake.update();
        if ctx.pad(0).pressed(Button::A) {
            let at = ctx.rng().point_in(SCREEN.inset(50));
            self.particles.emit(SPARKS, at);
            self.popups.add("+100", at, TextStyle::new(Color::AQUA).outline(Color::INK));
            self.shake.start(3, 15);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.gradient(SCREEN, &[Color::INK, Color::NAVY, Color::PLUM]);
        screen.with_camera(self.shake.offset(), |screen| {
            screen.fill_ellipse((-40, 160, 400, 80), Color::BLACK);
            self.particles.draw(screen);
            self.popups.draw(screen);
        });
        screen.text("Ⓐ Fire", (4, 4), Color::MIST);
    }
}

#[test]
fn a_burst_spreads_and_dies_away() {
    let mut game = dotori_machine::testing::Tester::<Fireworks>::new(0);
    game.tap(Button::A).wait(20).assert_snapshot("burst");
    assert!(game.wait(40).cart().particles.is_empty());
}
