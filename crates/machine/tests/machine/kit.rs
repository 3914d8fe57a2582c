//! The test kit must fail when it should.

use std::sync::{
    Arc,
    atomic::{AtomicI32, Ordering::Relaxed},
};

use dotori_machine::{
    Input,
    testing::{Film, Tester},
};
use dotori_sdk::prelude::*;

use crate::carts::Walker;

#[test]
fn inputs_last_as_long_as_they_say() {
    let mut game = Tester::<Walker>::new(0);
    game.hold(Button::Right, 5).tap(Button::A).tap(Button::A).wait(3).play("4 down \n 2 p4:right");
    assert_eq!((game.cart().pos, game.cart().rolls.len()), (Point::new(25, 4), 2));
    assert_eq!(game.machine().tick(), 18);
    assert_eq!(game.hold_until(Button::Left, 10, |walker| walker.pos.x == 18), 7);
}

#[test]
fn the_pointer_stays_where_it_was_last_put() {
    let mut game = Tester::<Walker>::new(0);
    let click = Input::NONE.with_pointer_button(PointerButton::Left, true);
    game.play("1 pointer:30,40").tap(Button::A).arrange(|_| {}).wait(1).play("2 up").tap(click);
    game.tap(click.with_pointer((0, 0))).assert_deterministic();
    assert_eq!(game.cart().clicks, [Point::new(30, 40), Point::ZERO]);
}

#[test]
fn a_restart_keeps_the_save_and_nothing_else() {
    let mut game = Tester::<Walker>::new(0);
    let again = game.tap(Button::B | Button::Down).tap(Button::B).restarted();
    assert_eq!((again.cart().saves, again.cart().pos), (2, Point::ZERO));
}

#[test]
fn every_damaged_save_is_lost() {
    let runs = Tester::<Walker>::new(0).tap(Button::B).restarted_with_damage();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| run.cart().saves)), [0; 5]);
}

#[test]
#[should_panic(expected = "there is no save to damage")]
fn damaging_needs_a_save() {
    _ = Tester::<Walker>::new(0).restarted_with_damage();
}

#[test]
fn a_film_lays_frames_out_in_rows() {
    let mut game = Tester::<Walker>::new(0);
    let mut film = Film::new((0, 0, 4, 1), 2);
    for _ in 0..3 {
        film.add(game.step(Button::Right).frame());
    }
    let image = film.to_image();
    assert_eq!((image.width(), image.height()), (14, 8));
    let white = |at| image.get(at) == Some(Rgb::hex(0xffffff));
    assert_eq!([(3, 2), (4, 2), (10, 2), (5, 5)].map(white), [true, false, true, true]);
}

#[test]
#[should_panic(expected = "still waiting after 30 ticks")]
fn waiting_for_what_never_comes_fails() {
    Tester::<Walker>::new(0).wait_until(30, |walker| walker.saves > 0);
}

#[test]
#[should_panic(expected = "the cart crashed")]
fn mashing_finds_a_crash() {
    Tester::<Walker>::new(0).mash(0, 1000);
}

#[test]
fn a_pure_cart_is_deterministic_even_after_being_arranged() {
    let mut game = Tester::<Walker>::new(9);
    game.play("20 right \n 1 a+b \n 30 down \n 1 a").assert_deterministic();
    game.arrange(|walker| walker.pos.x = 200).play("9 left+a").assert_deterministic();
}

/// Impure in the way that `FAULT` picks.
#[derive(Clone)]
struct Impure<const FAULT: u8>(Arc<AtomicI32>);

const SHARES_STATE: u8 = 0;
const DRAW_CHANGES_IT: u8 = 1;
const USES_A_STATIC: u8 = 2;

impl<const FAULT: u8> dotori_sdk::Packaged for Impure<FAULT> {
    const PACKAGE: dotori_sdk::abi::Package = dotori_sdk::abi::Package::new("impure", "Impure");
}

impl<const FAULT: u8> Cart for Impure<FAULT> {
    fn new(_: &mut Context) -> Self {
        static STARTS: AtomicI32 = AtomicI32::new(0);
        let start = if FAULT == USES_A_STATIC { STARTS.fetch_add(1, Relaxed) } else { 0 };
        Self(Arc::new(start.into()))
    }

    fn update(&mut self, _: &mut Context) {
        self.0.fetch_add((FAULT == SHARES_STATE).into(), Relaxed);
    }

    fn draw(&self, screen: &mut Screen) {
        screen.pixel((self.0.fetch_add((FAULT == DRAW_CHANGES_IT).into(), Relaxed), 0), Color::RED);
    }
}

#[test]
#[should_panic(expected = "its picture differs at tick 1 after a rollback")]
fn state_that_a_snapshot_shares_is_caught() {
    Tester::<Impure<SHARES_STATE>>::new(0).wait(9).assert_deterministic();
}

#[test]
#[should_panic(expected = "its picture differs at tick 1 when draws are skipped")]
fn a_draw_that_changes_the_game_is_caught() {
    Tester::<Impure<DRAW_CHANGES_IT>>::new(0).wait(9).assert_deterministic();
}

#[test]
#[should_panic(expected = "the cart is not deterministic")]
fn a_static_is_caught() {
    Tester::<Impure<USES_A_STATIC>>::new(0).wait(9).assert_deterministic();
}
