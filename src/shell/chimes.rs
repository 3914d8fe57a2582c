//! The console's own sounds. They come from a tiny cart, so that they use the same synth as games.

use dotori_machine::{Game, Machine, SAMPLES_PER_TICK};
use dotori_sdk::prelude::*;

use super::play::Samples;

/// The cart that carries the console's art and sounds. Its first pad's bits say what to play.
#[derive(Clone)]
pub struct Firmware;

dotori_sdk::cart!(Firmware);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    Boot,
    Move,
    Choose,
    Back,
    Refuse,
    Insert,
    Shutter,
    Rewind,
}

/// In the order of [`Chime`].
const SOUNDS: [Sound; 8] = {
    use assets::sounds::*;
    [BOOT, MOVE, CHOOSE, BACK, REFUSE, INSERT, SHUTTER, REWIND]
};

/// Stops every sound.
const HUSH: u16 = 1 << SOUNDS.len();

impl Cart for Firmware {
    fn new(_: &mut Context) -> Self {
        Self
    }

    fn update(&mut self, ctx: &mut Context) {
        let wanted = ctx.pad(0).buttons().bits();
        if wanted & HUSH != 0 {
            ctx.stop_sounds();
        }
        for (_, sound) in (0..).zip(SOUNDS).filter(|(bit, _)| wanted >> bit & 1 == 1) {
            ctx.play(sound);
        }
    }

    fn draw(&self, _: &mut Screen) {}
}

pub struct Chimes {
    machine: Machine,
    wanted: u16,
}

impl Chimes {
    pub fn new() -> Self {
        let machine = Machine::new(&Game::native::<Firmware>(), 0, &[]);
        Self { machine: machine.expect("the firmware's `new` does nothing"), wanted: 0 }
    }

    /// The game whose assets are the console's.
    pub fn firmware(&self) -> &Game {
        self.machine.game()
    }

    pub fn play(&mut self, chime: Chime) {
        self.wanted |= 1 << chime as u16;
    }

    pub fn hush(&mut self) {
        self.wanted = HUSH;
    }

    /// Runs a tick, and adds its sound to `samples`.
    pub fn mix_into(&mut self, samples: &mut Samples) {
        if !self.is_silent() {
            let _ = self.machine.update(Buttons::from_bits(std::mem::take(&mut self.wanted)));
            let chimes: [i16; SAMPLES_PER_TICK] = self.machine.samples();
            samples
                .iter_mut()
                .zip(chimes)
                .for_each(|(sum, chime)| *sum = sum.saturating_add(chime));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.wanted == 0 && !SOUNDS.iter().any(|&sound| self.machine.is_playing(sound))
    }
}
