//! The console's own art and sounds, as a tiny cart.

use dotori_sdk::prelude::*;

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
pub const SOUNDS: [Sound; 8] = {
    use assets::sounds::*;
    [BOOT, MOVE, CHOOSE, BACK, REFUSE, INSERT, SHUTTER, REWIND]
};

/// Stops every sound.
pub const HUSH: u16 = 1 << SOUNDS.len();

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
