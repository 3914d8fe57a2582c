//! What outlives a run.

use super::*;

/// A save as version 0.1 writes it, an entry a line and then the checksum.
const FIRST_SAVE: &[u8] = b"\
    \x05level\x04\x00\x04\x00\x00\x00\
    \x04best\x04\x00\x08\x48\x00\x00\
    \x90\x58\x95\x25";

#[test]
fn a_save_from_the_first_version_is_read() {
    let mut game = Game::with_save(0, FIRST_SAVE);
    assert_eq!(game.cart().best(), 18_440);
    assert_eq!(run(game.tap(Button::Left).tap(Button::A)).level, 4);
}

#[test]
fn the_best_score_survives_a_restart_and_a_worse_run() {
    let mut game = clearing(1).restarted();
    assert_eq!(game.cart().best(), 1650);
    bot::cross(game.tap(Button::A), 1);
    assert_eq!(game.restarted().cart().best(), 1650);
}

#[test]
fn a_run_can_start_on_any_level_from_the_moment_that_the_one_before_is_finished() {
    let saved = clearing(2).restarted();
    let levels = [0, 1, 2, 3].map(|presses| {
        let mut game = saved.restarted();
        for _ in 0..presses {
            game.tap(Button::Right);
        }
        run(game.tap(Button::A)).level
    });
    assert_eq!(levels, [0, 1, 2, 0]);
    saved.restarted().tap(Button::Left).wait(180).assert_snapshot("title_with_progress");
}

#[test]
fn after_a_win_the_choice_of_levels_stops_at_the_last() {
    let mut game = clearing(10).restarted();
    assert_eq!(run(game.tap(Button::Left).tap(Button::A)).level, 9);
}

#[test]
fn an_empty_short_or_garbled_save_starts_afresh() {
    for mut game in clearing(1).restarted_with_damage() {
        assert_eq!(game.cart().best(), 0);
        assert_eq!(game.frame().hash(), Game::new(0).frame().hash());
        assert_eq!(run(game.tap(Button::A)).phase, Phase::Ready);
    }
}
