//! Jumps as a resource.

use dotori_platformer::rules::*;
use dotori_sdk::prelude::*;

use crate::support::*;

const FLAT: &str = "00000000 00000000 11111111";

#[test]
fn a_grid_of_the_four_digits_is_a_level_that_starts_with_three_jumps() {
    let mut game = on_grid("000000003 000000000 000000111 000200111 111111111");
    assert_eq!(play(game.cart()).world.jumps, 3);
    game.hold(Button::Right, 30).hold_until(Button::Right | Button::A, 60, ended);
    assert_eq!(play(game.cart()).world.outcome, Some(Outcome::Home(Point::new(8, 0))));
}

#[test]
fn each_jump_spends_one_and_none_is_possible_at_zero() {
    let mut run = Run::new(FLAT);
    for left in [2, 1, 0] {
        assert!(!run.hold(JUMP, 2).world.hero.grounded);
        assert_eq!(run.hold(REST, 40).world.jumps, left);
    }
    assert_eq!(run.hold(JUMP, 5).pos(), run.level.start);
    assert_eq!(run.world.jumps, 0);
}

#[test]
fn a_press_in_the_air_or_a_held_button_spends_nothing() {
    let mut run = Run::new(FLAT);
    assert_eq!(run.hold(JUMP, 12).hold(REST, 1).hold(JUMP, 120).world.jumps, 2);
}

#[test]
fn an_acorn_gives_one_jump_and_vanishes() {
    let mut run = Run::new("00000000 00020000 11111111");
    assert_eq!(run.hold(RIGHT, 50).world.jumps, 4);
    assert!(!run.world.stage.has_acorn(0));
    assert_eq!(run.hold(LEFT, 50).world.jumps, 4);
}

#[test]
fn the_door_finishes_the_level_and_stops_the_clock() {
    let mut run = Run::new("00000000 00000300 11111111");
    run.until(RIGHT, |world| world.outcome.is_some());
    let finished = run.world;
    assert_eq!(finished.outcome, Some(Outcome::Home(Point::new(5, 1))));
    assert_eq!(run.hold(LEAP, 30).world, finished);
}

#[test]
fn the_counter_on_screen_differs_for_every_count() {
    let mut game = on_grid(FLAT);
    let mut seen = Vec::new();
    for _ in 0..4 {
        let digit = Rect::new(8, 8, 9, 10).points();
        let frame = game.frame();
        let digit: Vec<_> = digit.map(|at| frame.color(at) == Some(Color::BARK)).collect();
        assert!(!seen.contains(&digit));
        seen.push(digit);
        game.tap(Button::A).wait(40);
    }
}

#[test]
fn b_is_offered_when_the_jumps_run_out_and_restarts_at_once() {
    let mut game = at_level(1);
    let start = play(game.cart()).world;
    for _ in 0..3 {
        assert!(!play(game.cart()).offers_restart());
        game.tap(Button::A).hold(Button::Right, 30);
    }
    assert!(play(game.cart()).offers_restart());
    assert_eq!(play(game.step(Button::B).cart()).world, start);
}

#[test]
fn only_a_player_who_stops_or_asks_for_a_jump_is_taken_to_be_stuck() {
    // This level starts with none.
    let mut game = at_level(13);
    let running = play(game.hold(Button::Left, 45).cart());
    assert!(running.offers_restart() && !running.seems_stuck());
    assert!(!play(game.wait(50).cart()).seems_stuck());
    assert!(play(game.wait(20).cart()).seems_stuck());
    assert!(!play(game.hold(Button::Right, 5).cart()).seems_stuck());
    assert!(play(game.step(Button::Right | Button::A).cart()).seems_stuck());
}

#[test]
fn the_press_that_starts_a_level_spends_no_jump() {
    let mut game = after_levels(0);
    assert_eq!(play(game.hold(Button::A, 30).cart()).world.jumps, 3);
    assert_eq!(play(game.wait(1).tap(Button::A).cart()).world.jumps, 2);
}
