//! Running, falling, stairs, the camera, and what makes a jump forgiving.

use dotori_platformer::rules::*;
use dotori_sdk::prelude::*;

use crate::support::*;

const FLAT: &str = "000000000000 000000000000 111111111111";
const LEDGE: &str = "000000000000 P00000000000 111000000000 111000000000 111000000000 111000000000";

#[test]
fn the_hero_is_two_tiles_square_and_starts_at_the_bottom_left() {
    let run = Run::new("00000 00000 11100 00000 00000 11111");
    assert_eq!(run.world.hero.body(), Rect::new(0, 3 * TILE, 2 * TILE, 2 * TILE));
    assert_eq!(Run::new("10000 10000 10000").pos(), Point::new(TILE, TILE), "inside a wall");
}

#[test]
fn the_hero_runs_both_ways_and_stops_at_the_ends() {
    let mut run = Run::new(FLAT);
    let from = run.hold(RIGHT, 10).pos().x;
    assert_eq!(run.hold(RIGHT, 20).pos().x - from, 30);
    assert_eq!(run.hold(RIGHT, 99).pos().x, 100);
    assert_eq!(run.hold(LEFT, 99).pos().x, 0);
}

#[test]
fn a_fall_gathers_speed_up_to_four_pixels_a_tick() {
    let mut run = Run::new(&format!("00000 P0000 10000 {}", "00000 ".repeat(30)));
    run.until(RIGHT, |world| !world.hero.grounded);
    let drops: Vec<_> = (0..8).map(|_| -run.pos().y + run.hold(REST, 5).pos().y).collect();
    assert!(drops[0] < drops[1] && drops[1] < drops[2], "{drops:?}");
    assert_eq!(drops[3..], [20; 5]);
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let cage = "0000000 0000000 1111111 0000100 0000100 0000100 P000100 1111111 0000000 0000000";
    for (speed, stop) in [((9000, 0), (20, 50)), ((0, 9000), (0, 50)), ((0, -9000), (0, 30))] {
        let mut run = Run::new(cage);
        run.world.hero.speed = speed.into();
        assert_eq!(run.hold(REST, 1).pos(), Point::from(stop));
    }
}

#[test]
fn a_ceiling_ends_a_rise() {
    let mut run = Run::new("1111 0000 0000 0000 1111");
    assert!(run.hold(JUMP, 6).world.hero.speed.y >= 0);
    assert_eq!(run.hold(JUMP, 30).rise(), TILE);
}

#[test]
fn ledges_one_tile_high_are_walked_up_and_down_with_no_jump() {
    let mut run = Run::new("00000000 00000000 00000111 00001111 00011111 11111111");
    for (controls, end) in [(RIGHT, (60, 0)), (LEFT, (0, 30))] {
        assert!((0..60).all(|_| run.hold(controls, 1).world.hero.grounded));
        assert_eq!((run.pos(), run.world.jumps), (end.into(), 3));
    }
}

#[test]
fn a_ledge_stops_the_hero_if_it_is_two_tiles_high_or_has_no_head_room() {
    for grid in ["000000 000000 000111 000111", "000111 000000 000111", "111000 000000 000111"] {
        let mut run = Run::new(grid);
        assert_eq!(run.hold(RIGHT, 60).pos(), run.level.start + Point::new(TILE, 0), "{grid}");
    }
}

#[test]
fn a_jump_climbs_three_tiles_and_never_four() {
    for (height, climbs) in [(3, true), (4, false)] {
        let grid = "00000000 ".repeat(3) + &"00001111 ".repeat(height);
        let reached = (0..20).any(|run_up| {
            Run::new(&grid).hold(RIGHT, run_up).hold(LEAP, 60).pos() == Point::new(60, 10)
        });
        assert_eq!(reached, climbs);
    }
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held() {
    let rises = [1, 5, 9, 30].map(|ticks| Run::new(FLAT).hold(JUMP, ticks).hold(REST, 40).rise());
    assert!(rises.is_sorted_by(|a, b| a < b), "{rises:?}");
    assert_eq!(rises[3] / TILE, 3);
}

#[test]
fn gravity_is_lighter_at_the_top_of_a_held_jump() {
    let mut run = Run::new(FLAT);
    let mut pull = |ticks| {
        let before = run.hold(JUMP, ticks).world.hero.speed.y;
        run.hold(JUMP, 1).world.hero.speed.y - before
    };
    let rising = pull(3);
    let top = pull(12);
    let falling = pull(10);
    assert!(top < rising && rising == falling, "{rising} {top} {falling}");
}

#[test]
fn a_jump_counts_for_six_ticks_after_a_ledge() {
    for (late, jumps_left) in [(1, 2), (6, 2), (7, 3)] {
        let mut run = Run::new(LEDGE);
        run.until(RIGHT, |world| !world.hero.grounded);
        assert_eq!(run.hold(RIGHT, late - 1).hold(LEAP, 1).world.jumps, jumps_left, "{late}");
    }
}

#[test]
fn a_jump_pressed_up_to_five_ticks_early_counts() {
    let mut falling = Run::new(LEDGE);
    falling.until(RIGHT, |world| !world.hero.grounded);
    let to_land = falling.clone().until(REST, |world| world.hero.grounded);
    for (early, jumps_left) in [(5, 2), (6, 3)] {
        let mut run = falling.clone();
        assert_eq!(run.hold(REST, to_land - early).hold(JUMP, 9).world.jumps, jumps_left);
    }
}

#[test]
fn a_rise_is_nudged_up_to_four_pixels_past_a_corner() {
    for (overlap, passes) in [(4, true), (5, false)] {
        let mut run = Run::new("00011 00000 00000 00000 11111");
        run.world.hero.pos.x = TILE + overlap;
        assert_eq!(run.hold(JUMP, 16).rise() > TILE, passes);
        assert_eq!(run.pos().x, if passes { TILE } else { TILE + overlap });
    }
}

#[test]
fn the_camera_follows_past_mid_screen_and_stops_at_the_ends() {
    let mut game = on_grid(&format!("{0} {0} {1}", "0".repeat(70), "1".repeat(70)));
    for (button, end) in [(Button::Right, 380), (Button::Left, 0)] {
        for _ in 0..480 {
            let play = play(game.step(button).cart());
            assert_eq!(play.camera.x, (play.world.hero.feet().x - 160).clamp(0, 380));
        }
        assert_eq!(play(game.cart()).camera.x, end);
    }
}
