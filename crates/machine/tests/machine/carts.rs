//! Small carts to run.

use dotori_sdk::prelude::*;

/// Walks, rolls a die on `a`, saves on `b`, and crashes on `x` (in update) or `y` (in draw).
#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub pos: Point,
    pub rolls: Vec<i32>,
    pub saves: u32,
    pub clicks: Vec<Point>,
    pub doomed: bool,
}
dotori_sdk::cart!(Walker, id = "walker");

impl Cart for Walker {
    fn new(ctx: &mut Context) -> Self {
        let saves = ctx.load("saves").unwrap_or(0);
        Self { pos: Point::ZERO, rolls: vec![], saves, clicks: vec![], doomed: false }
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        self.pos += pad.direction() + ctx.pad(3).direction() * 10;
        if pad.pressed(Button::A) {
            self.rolls.push(ctx.rng().range(0..300));
        }
        if pad.pressed(Button::B) {
            self.saves += 1;
            ctx.store("saves", &self.saves);
            ctx.log(format_args!("saved\u{1b}[2J on tick {}", ctx.tick()));
        }
        if ctx.pointer().pressed(PointerButton::Left) {
            self.clicks.push(ctx.pointer().pos());
        }
        assert!(!pad.held(Button::X), "tripped");
        self.doomed = pad.held(Button::Y);
    }

    fn draw(&self, screen: &mut Screen) {
        assert!(!self.doomed, "smudged");
        screen.pixel(self.pos, Color::WHITE);
        screen.pixel((self.rolls.last().copied().unwrap_or(0), 99), Color::RED);
    }
}

/// Draws `count` circles and digits.
#[derive(Clone)]
pub struct Crowd {
    pub count: u32,
}
dotori_sdk::cart!(Crowd, id = "crowd");

impl Cart for Crowd {
    fn new(_: &mut Context) -> Self {
        Self { count: 100 }
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, screen: &mut Screen) {
        for number in 0..self.count {
            let at = Point::new(number as i32 % 10 * 20, 40);
            screen.fill_circle(at + (20, 0), 5, Color::RED.dither(8));
            screen.text(screen.tick() % 10, at, TextStyle::new(Color::WHITE).align(Align::Center));
        }
    }
}
