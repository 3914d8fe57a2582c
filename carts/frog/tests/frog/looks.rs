//! What is seen.

use dotori_machine::testing::{Film, assert_snapshot};

use super::*;

#[test]
fn the_title() {
    Game::new(0).wait(90).assert_snapshot("title");
}

#[test]
fn the_first_level_from_its_sign_to_its_last_home() {
    let mut game = begin(3);
    game.wait(40).assert_snapshot("ready");
    bot::cross(&mut game, 2);
    bot::reach(&mut game, 3);
    game.wait(6).assert_snapshot("play");
    bot::cross(&mut game, 1);
    game.wait(4).assert_snapshot("home");
    bot::cross(&mut game, 2);
    game.wait(70).assert_snapshot("cleared");
}

#[test]
fn later_levels() {
    for (level, lane, name) in [(6, 7, "midnight"), (10, 2, "last_level")] {
        let mut game = placed(level, START, 160);
        bot::cross(&mut game, 3);
        bot::reach(&mut game, lane);
        game.wait(6).assert_snapshot(name);
    }
    placed(4, 8, 90).wait(24).assert_snapshot("warning");
}

#[test]
fn each_death_has_its_scene_on_the_field_and_in_close_up() {
    for (cause, name) in DEATHS.into_iter().zip(["drowned", "swept", "caught", "late"]) {
        let mut game = doomed(cause);
        death(&mut game);
        game.wait(if cause == Death::Late { 28 } else { 16 }).assert_snapshot(name);
        game.wait(115).assert_snapshot(&format!("{name}_close_up"));
    }
}

#[test]
fn the_last_six_seconds_are_counted_over_the_frog() {
    const ABOVE: Rect = Rect::new(124, 82, 12, 10);
    let is_counted = |time_left| {
        let mut game = placed(1, BANK, 130);
        change(&mut game, |run| run.time_left = time_left);
        let frame = game.frame();
        ABOVE.points().filter(|&at| frame.color(at) == Some(Color::WHITE)).count() > 8
    };
    assert_eq!([361, 360, 100].map(is_counted), [false, true, true]);
}

#[test]
fn the_points_for_the_fifth_home_are_not_hidden_by_the_sign() {
    let mut game = placed(1, START, 160);
    change(&mut game, |run| {
        run.homes.filled = [true, true, false, true, true];
        run.homes.fly = Some(2);
    });
    on_the_doorstep(&mut game, 2);
    hop(&mut game, Button::Up);
    game.wait(20).assert_snapshot("last_home");
}

#[test]
fn every_hint_fits_inside_the_sign() {
    for level in &LEVELS {
        assert!(TextStyle::new(Color::WHITE).measure(level.hint).w <= 160, "{}", level.hint);
    }
}

#[test]
fn game_over() {
    let mut game = placed(4, 8, 96);
    change(&mut game, |run| (run.lives, run.score) = (1, 12_340));
    game.wait(240).assert_snapshot("game_over");
}

#[test]
fn the_ending() {
    let mut game = clearing(10);
    change(&mut game, |run| run.score = 41_870);
    game.wait(CLEARED_TICKS + 110).assert_snapshot("ending");
}

#[test]
fn a_hop_and_a_lunge_frame_by_frame() {
    let mut film = Film::new((70, 34, 84, 52), 4);
    let mut game = placed(4, 8, 96);
    game.wait(26);
    for frame in 0..16 {
        game.step(Buttons::from((frame == 2).then_some(Button::Down))).wait(1);
        film.add(game.frame());
    }
    assert_snapshot("dodge", &film.to_image());
}

#[test]
fn a_frog_on_a_log_never_jitters_against_it() {
    const SCARF: Color = Color::RED;
    const BARK: Color = Color::TAN;
    let mut game = placed(1, 1, 150);
    change(game.wait(10), |run| run.frog.x += 7);
    let gaps: BTreeSet<_> = (0..32)
        .map(|_| {
            let frame = game.wait(1).frame();
            let area = Rect::new(100, 146, 100, 20);
            let leftmost = |color| {
                area.points().filter(|&at| frame.color(at) == Some(color)).map(|at| at.x).min()
            };
            leftmost(SCARF).unwrap() - leftmost(BARK).unwrap()
        })
        .collect();
    assert_eq!(gaps.len(), 1, "{gaps:?}");
}
