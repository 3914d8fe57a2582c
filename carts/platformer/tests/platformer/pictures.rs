//! What each screen looks like.

use dotori_machine::testing::{Film, assert_snapshot};
use dotori_platformer::{Course, assets::levels::MAPS};
use dotori_sdk::prelude::*;

use crate::support::*;

#[test]
fn the_title() {
    Game::new(0).wait(30).assert_snapshot("title");
}

#[test]
fn the_map() {
    after_levels(7).wait(30).assert_snapshot("map");
}

#[test]
fn the_start_of_a_level() {
    at_level(2).assert_snapshot("start");
}

#[test]
fn every_hint_fits_on_the_screen() {
    let hints = MAPS.iter().map(|map| map.properties().text("hint").expect("each has a hint"));
    for hint in hints {
        assert!(TextStyle::new(Color::CREAM).measure(hint).w < SCREEN.w - 8, "{hint}");
    }
}

#[test]
fn the_first_wall_says_to_hold_the_jump_button() {
    at_level(1).hold(Button::Right, 230).assert_snapshot("lesson");
}

#[test]
fn pushing_at_a_wall_looks_like_standing_there() {
    let mut pushing = at_level(1);
    let mut standing = at_level(1);
    pushing.hold(Button::Right, 260);
    standing.hold(Button::Right, 250).wait(10);
    for _ in 0..6 {
        assert_eq!(pushing.step(Button::Right).frame().hash(), standing.wait(1).frame().hash());
    }
}

#[test]
fn a_locked_gate() {
    at_level(8).hold(Button::Left, 50).assert_snapshot("gate");
}

#[test]
fn play_in_each_look() {
    for (name, number, ticks) in [
        ("wood", 3, 372),
        ("sunset", 5, 330),
        ("cave", 7, 1120),
        ("deeps", 10, 320),
        ("peak", 11, 250),
        ("night", 15, 860),
    ] {
        let mut game = at_level(number);
        follow_route(&mut game, ticks);
        game.assert_snapshot(name);
    }
}

#[test]
fn a_jump_with_none_left() {
    at_level(13).hold(Button::Left, 45).wait(9).tap(Button::A).wait(18).assert_snapshot("no-jumps");
}

#[test]
fn running_on_with_none_left_hides_no_ground() {
    let mut game = at_level(8);
    follow_route(&mut game, 150);
    game.assert_snapshot("running-on");
}

#[test]
fn each_death() {
    for (name, number, lead) in [("thorns", 3, 0), ("water", 9, 0), ("beetle", 5, 200)] {
        let mut game = at_level(number);
        follow_route(&mut game, lead);
        game.hold_until(Button::Right, 900, ended);
        game.wait(14).assert_snapshot(name);
    }
}

#[test]
fn the_results() {
    let mut game = at_level(2);
    follow_route(&mut game, usize::MAX);
    game.wait(130).assert_snapshot("results");
}

#[test]
fn the_great_oak() {
    let mut game = at_level(Course::COUNT);
    follow_route(&mut game, usize::MAX);
    game.wait(130).assert_snapshot("oak");
}

#[test]
fn the_ending() {
    after_levels(Course::COUNT).wait(166).assert_snapshot("ending");
}

#[test]
fn a_running_jump_frame_by_frame() {
    let mut game = at_level(1);
    let mut film = Film::new((20, 84, 104, 72), 6);
    for step in 0..18 {
        let jump = (3..14).contains(&step).then_some(Button::A);
        film.add(game.hold(Button::Right | jump, 3).frame());
    }
    assert_snapshot("jump", &film.to_image());
}
