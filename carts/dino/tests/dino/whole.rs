//! The game from end to end.

use super::*;

#[test]
fn the_demo_is_the_bot_playing_from_the_title_into_the_sunset() {
    let mut game = Game::new(3);
    game.wait(100).tap(Button::A);
    bot::play(&mut game, |run| run.ticks == 3480);
    assert!(run(&game).score() > 600);
    assert_eq!(game.machine().tick() / TICKS_PER_SECOND, 59);
    game.assert_recording("demo.replay");
}

#[test]
fn a_run_is_deterministic() {
    let mut game = begin(5);
    bot::play(&mut game, |run| run.ticks == 500);
    game.mash(5, 700).assert_deterministic();
}

#[test]
fn an_hour_of_mashing_never_panics_and_the_state_stays_small() {
    let mut game = Game::new(6);
    for minute in 0..60 {
        let size = format!("{:?}", game.mash(minute, 3600).cart()).len();
        assert!(size < 16_000, "the state prints as {size} bytes after minute {minute}");
    }
    assert!(game.cart().best() > 50, "the mashing got past a cactus");
}
