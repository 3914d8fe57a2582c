//! Everything in a level beyond the four digits.

use dotori_platformer::rules::*;
use dotori_sdk::prelude::*;

use crate::support::*;

fn outcome_of_running(grid: &str) -> Option<Outcome> {
    Run::new(grid).hold(RIGHT, 90).world.outcome
}

#[test]
fn thorns_water_and_beetles_each_kill_and_say_so() {
    for (grid, death) in [
        ("........ ....^...", Death::Thorns),
        ("....v... ........", Death::Thorns),
        ("........ P....... 11wwwwww", Death::Water),
        ("........ ....b...", Death::Beetle),
    ] {
        assert_eq!(outcome_of_running(grid), Some(Outcome::Died(death)), "{grid}");
    }
}

#[test]
fn a_plank_is_jumped_through_and_then_stood_on() {
    let mut run = Run::new(".... .... ==== .... P...");
    assert_eq!(run.hold(JUMP, 60).pos().y, 0);
}

#[test]
fn plank_stairs_are_passed_from_behind_and_climbed_on_the_way_back() {
    let mut run = Run::new("............ ............ ====........ ....===..... P......===..");
    assert_eq!(run.hold(RIGHT, 90).pos(), Point::new(100, 30));
    assert_eq!((run.hold(LEFT, 90).pos(), run.world.jumps), (Point::ZERO, 3));
}

#[test]
fn a_spring_throws_the_hero_six_tiles_for_nothing() {
    let mut run = Run::new("...... ...S..");
    assert_eq!((run.hold(RIGHT, 40).rise() / TILE, run.world.jumps), (6, 3));
}

#[test]
fn a_slab_holds_for_forty_ticks_and_never_comes_back() {
    let mut run = Run::new("........ P....... 11CCC111 ........ ........ ........");
    run.until(RIGHT, |world| world.stage.slab_ages[0] > 0);
    run.world.hero.pos.x = 22;
    assert_eq!(run.until(REST, |world| !world.hero.grounded) + 1, 40);
    run.hold(REST, 999);
    assert!(!run.world.stage.is_solid(run.level.cell(3, 2)));
}

#[test]
fn a_row_of_slabs_falls_behind_a_hero_who_keeps_running() {
    let grid = "................ P..............3 11CCCCCCCCCCCC11 wwwwwwwwwwwwwwww";
    let mut run = Run::new(grid);
    assert_eq!(run.level.slabs.len(), 4);
    assert!(matches!(run.hold(RIGHT, 99).world.outcome, Some(Outcome::Home(_))));
}

#[test]
fn a_moving_block_carries_the_hero_along_its_line_and_back() {
    let across = "............ P........... 11MMM------.";
    let upright = "..|... ..|... ..|... P.|... 11MMM.";
    for (grid, travel) in [(across, (60, 0)), (upright, (0, -40))] {
        let mut run = Run::new(grid);
        let aboard = run.hold(RIGHT, 16).hold(REST, 14).pos();
        assert_eq!(run.hold(REST, CYCLE_TICKS / 2).pos(), aboard + Point::from(travel));
        assert_eq!(run.hold(REST, CYCLE_TICKS / 2).pos(), aboard);
        assert!(run.world.hero.grounded);
    }
}

#[test]
fn a_moving_block_never_pushes_the_hero_into_a_ceiling() {
    let mut run = Run::new("..|111 ..|111 ..|... ..|... P.|... 11MMM. 111111");
    run.hold(RIGHT, 16).hold(REST, CYCLE_TICKS);
    assert_eq!(run.top, 2 * TILE);
}

#[test]
fn landing_on_a_beetle_is_a_free_jump_once() {
    let mut run = Run::new("......... P........ 11....... 11....... 11..b....");
    run.until(RIGHT, |world| !world.stage.has_beetle(0));
    run.hold(REST, 90);
    assert_eq!((run.world.outcome, run.world.jumps, run.pos().y), (None, 3, 30));
    assert_eq!(run.rise() / TILE, 2, "four tiles over its back, which is two under the start");
}

#[test]
fn a_gate_stops_the_hero_until_the_key_is_found() {
    let mut run = Run::new("......G.. K..P..G.3");
    assert_eq!(run.hold(RIGHT, 60).pos().x, 40);
    assert!(matches!(run.hold(LEFT, 40).hold(RIGHT, 60).world.outcome, Some(Outcome::Home(_))));
}

#[test]
fn every_jump_swaps_sun_and_moon_blocks() {
    let mut run = Run::new("...A...B... ...A...B...");
    for stop in [10, 50, 90] {
        assert_eq!(run.hold(RIGHT, 60).pos().x, stop);
        run.hold(JUMP, 1).hold(REST, 30);
    }
}

#[test]
fn a_block_that_appears_around_the_hero_lets_them_out() {
    let mut run = Run::new("..BB...... ..BB...... ..BB...... ..BB......");
    run.hold(RIGHT, 13).hold(REST, 9).hold(JUMP, 1).hold(REST, 30);
    assert_eq!(run.hold(RIGHT, 60).pos().x, 80);
}

#[test]
fn an_updraught_lifts_the_hero_to_its_top_for_nothing() {
    let mut run = Run::new(&"...~~~ ".repeat(8));
    assert!((8..=9).contains(&(run.hold(RIGHT, 120).rise() / TILE)), "{}", run.rise());
    assert_eq!(run.world.jumps, 3);
}
