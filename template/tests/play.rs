//! Plays the game with no window. After a change that you meant, `DOTORI_UPDATE=1 cargo test`
//! writes the snapshot and the demo again.

use dotori_machine::testing::Tester;
use dotori_sdk::prelude::*;
use my_game::Game;

/// Runs towards the acorn for a number of ticks.
fn chase(game: &mut Tester<Game>, ticks: u32) {
    for _ in 0..ticks {
        game.step(match game.cart().acorn.x - game.cart().squirrel.x {
            ..-3 => Some(Button::Left),
            4.. => Some(Button::Right),
            _ => None,
        });
    }
}

#[test]
fn catching_an_acorn_scores_and_is_remembered() {
    let mut game = Tester::<Game>::new(7);
    chase(&mut game, 145);
    assert_eq!(game.cart().score, 1);
    assert_eq!(game.restarted().cart().best.get(), 1);
    game.wait(45).assert_snapshot("first_catch");
}

#[test]
fn rewinding_undoes_the_score_and_keeps_the_record() {
    let mut game = Tester::<Game>::new(7);
    chase(&mut game, 145);
    assert_eq!(game.rewind(100).cart().score, 0);
    assert_eq!(game.record("best"), Some(Highest(1_u32)));
}

#[test]
fn three_misses_end_the_game_and_start_begins_another() {
    let mut game = Tester::<Game>::new(7);
    game.hold(Button::Left, 3 * 160);
    assert_eq!(game.cart().lives, 0);
    game.tap(Button::Start);
    assert_eq!(game.cart().lives, 3);
}

#[test]
fn random_buttons_never_break_it() {
    Tester::<Game>::new(7).mash(1, 600).assert_deterministic();
}

/// The launcher plays `demo.replay` to show the game off.
#[test]
fn the_demo_is_up_to_date() {
    let mut game = Tester::<Game>::new(7);
    chase(&mut game, 20 * TICKS_PER_SECOND);
    game.assert_recording("demo.replay");
}
