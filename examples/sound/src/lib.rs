//! Sound. `assets/chime.sfx` is one note, which the cart moves up a scale, and `backing.music` is a
//! tune that loops under it.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Chimes);

/// A major scale, in semitones above the effect's own note.
const SCALE: [i32; 8] = [0, 2, 4, 5, 7, 9, 11, 12];

/// A row of bars to strike.
#[derive(Clone)]
pub struct Chimes {
    bar: usize,
}

impl Cart for Chimes {
    fn new(ctx: &mut Context) -> Self {
        ctx.play_music(assets::BACKING);
        Self { bar: 0 }
    }

    fn update(&mut self, ctx: &mut Context) {
        let pad = ctx.pad(0);
        if pad.repeated(Button::Left | Button::Right) {
            let next = self.bar.saturating_add_signed(pad.direction().x as isize);
            self.bar = next.min(SCALE.len() - 1);
        }
        if pad.pressed(Button::A) {
            ctx.play(assets::CHIME.pitch(SCALE[self.bar]));
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::PINE);
        for (bar, semitones) in SCALE.into_iter().enumerate() {
            let center = (62 + 28 * bar as i32, 95);
            let length = 120 - 5 * semitones;
            let color = if bar == self.bar { Color::YELLOW } else { Color::ACORN };
            screen.fill_rect(Rect::anchored(center, (20, length), Anchor::Center), color);
        }
        screen.text("← → Choose   Ⓐ Strike", (4, 4), Color::MIST);
    }
}

#[test]
fn the_third_bar_rings_a_major_third() {
    let mut game = dotori_machine::testing::Tester::<Chimes>::new(0);
    game.tap(Button::Right).tap(Button::Right).assert_snapshot("third");
    let heard = game.listen(|game| {
        game.tap(Button::A).wait(30);
    });
    assert_eq!(heard.assert_audible().cues(), [assets::CHIME.pitch(4).into()]);
}
