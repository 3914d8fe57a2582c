//! The game from end to end.

use super::*;

#[test]
fn a_search_crosses_all_ten_levels_without_losing_a_life() {
    let mut game = begin(2);
    for level in 0..10 {
        for _ in DOORS {
            bot::cross(&mut game, 1);
            assert_eq!((run(&game).level, run(&game).lives), (level, 3));
        }
        assert_eq!(run(&game).phase, Phase::Cleared);
    }
    assert_eq!(run(game.wait(CLEARED_TICKS)).phase, Phase::Won);
}

#[test]
fn however_the_lanes_line_up_every_home_can_be_reached_in_half_the_time() {
    for (level, seed) in (0..10).flat_map(|level| (0..20).map(move |seed| (level, seed))) {
        let home = seed as usize % DOORS.len();
        let ticks = bot::route(&Run::new(level, Rng::new(seed)), home).map(|route| route.len());
        assert!(matches!(ticks, Some(..900)), "level {level}, seed {seed}: {ticks:?} ticks");
    }
}

#[test]
fn the_search_finds_no_way_when_there_is_too_little_time() {
    let mut run = Run::new(0, Rng::new(0));
    run.time_left = 150;
    assert_eq!(bot::route(&run, 2), None);
}

#[test]
fn the_demo_is_the_bot_playing_from_the_title_on() {
    let mut game = Game::new(7);
    game.wait(120).tap(Button::A);
    bot::cross(&mut game, 8);
    game.wait(20);
    assert_eq!((run(&game).lives, run(&game).level), (3, 1));
    assert!((30..=60).contains(&(game.machine().tick() / TICKS_PER_SECOND)));
    game.assert_recording("demo.replay");
}

#[test]
fn a_run_is_deterministic() {
    let mut game = begin(5);
    bot::cross(&mut game, 1);
    game.mash(5, 900).assert_deterministic();
}

#[test]
fn an_hour_of_mashing_never_panics_and_the_state_stays_small() {
    let mut game = Game::new(6);
    for minute in 0..60 {
        // Mashing alone seldom leaves the first river, so each minute starts somewhere else.
        game.arrange(|cart| {
            if let Some(run) = cart.run_mut().filter(|run| run.is_live()) {
                run.level = minute % LEVELS.len();
                run.frog.lane = BANK + minute % 5;
                run.frog.hop = None;
            }
        });
        game.mash(minute as u64, 3600);
        let size = format!("{:?}", game.cart()).len();
        assert!(size < 20_000, "the state prints as {size} bytes after minute {minute}");
    }
    assert!(game.cart().best() > 0, "the mashing played");
}
