//! The party after a win.

use dotori_sdk::prelude::*;

use crate::{Choice, Next, play::LOCK_OUT_TICKS};

const CONFETTI_TICKS: u32 = 8;
const CONFETTI: [fx::Burst; 4] = [
    confetti(&[Color::YELLOW, Color::GOLD]),
    confetti(&[Color::PINK, Color::RED]),
    confetti(&[Color::AQUA, Color::BLUE]),
    confetti(&[Color::WHITE, Color::ORCHID]),
];

const fn confetti(colors: &'static [Color]) -> fx::Burst {
    fx::Burst::new(colors).count(16).speed(1.0, 2.2).life(35, 55).gravity(0.025).size(5)
}

/// Every few ticks, throws a handful somewhere in `area`.
pub fn throw_confetti(particles: &mut fx::Particles, ticks: u32, area: Rect) {
    if ticks.is_multiple_of(CONFETTI_TICKS) {
        let burst = CONFETTI[(ticks / CONFETTI_TICKS) as usize % CONFETTI.len()];
        particles.emit(burst, Rng::new(ticks.into()).point_in(area));
    }
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub choice: Choice,
    pub score: u32,
    pub is_record: bool,
    pub particles: fx::Particles,
    pub ticks: u32,
}

impl Ending {
    pub fn new(choice: Choice, score: u32, is_record: bool) -> Self {
        Self { choice, score, is_record, particles: fx::Particles::default(), ticks: 0 }
    }

    pub fn update(&mut self, ctx: &mut Context) -> Option<Next> {
        throw_confetti(&mut self.particles, self.ticks, Rect::new(20, 10, 280, 70));
        self.particles.update();
        self.ticks = self.ticks.saturating_add(1);
        self.choice.again_or_title(ctx.pad(0)).filter(|_| self.ticks >= LOCK_OUT_TICKS)
    }
}
