//! Saving. A value is stored under a name, and is still there the next time that the cart starts. A
//! record is a value that only improves, whatever the player does with rewind or save states.

#![no_std]

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Tally);

const SAVED_AS: &str = "presses";

/// Counts presses across runs, and keeps the length of the longest press as a record.
#[derive(Clone)]
pub struct Tally {
    presses: u32,
}

impl Cart for Tally {
    fn new(ctx: &mut Context) -> Self {
        ctx.label_record("longest", "Longest press, in ticks");
        Self { presses: ctx.load(SAVED_AS).unwrap_or(0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        if ctx.pad(0).pressed(Button::A) {
            self.presses += 1;
            ctx.store(SAVED_AS, &self.presses);
        }
        if ctx.pad(0).held(Button::A) {
            ctx.submit("longest", Highest(ctx.pad(0).held_ticks(Button::A)));
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::PLUM);
        let figure = TextStyle::new(Color::CREAM).scale(6).shadow(Color::INK).align(Align::Center);
        screen.text(self.presses, SCREEN.center() - (0, 21), figure);
        screen.text("Ⓐ Count. Then quit, and come back", (4, 4), Color::MIST);
    }
}

#[test]
fn the_count_outlives_the_run() {
    let mut game = dotori_machine::testing::Tester::<Tally>::new(0);
    let mut later = game.tap(Button::A).tap(Button::A).restarted();
    assert_eq!(later.assert_snapshot("two").cart().presses, 2);
}

#[test]
fn the_record_outlives_a_rewind() {
    let mut game = dotori_machine::testing::Tester::<Tally>::new(0);
    game.hold(Button::A, 30).rewind(30).hold(Button::A, 5);
    assert_eq!(game.restarted().record("longest"), Some(Highest(30_u32)));
}
