//! The rules of Arcade.

use dotori_snake::{
    assets::sounds,
    rules::{Bonus, Crash, LEVELS},
};

use super::{classic::RING, *};

const ROW: [(i32, i32); 3] = [(0, 4), (1, 4), (2, 4)];

fn hide_apple(game: &mut Game) {
    change(game, |run| run.apple = Some(Point::new(9, 9)));
}

#[test]
fn it_is_the_default_with_a_wide_board_and_six_steps_a_second() {
    let mut game = Game::new(0);
    game.tap(Button::Start);
    assert_eq!((run(&game).mode, run(&game).board().area().w), (Mode::Arcade, 20));
    lay(&mut game, &ROW);
    assert_eq!(step(&mut game), 10);
}

#[test]
fn an_apple_adds_two_segments() {
    let mut game = lying(Mode::Arcade, &ROW);
    feed(&mut game);
    hide_apple(&mut game);
    game.wait(40);
    assert_eq!(cells(&game).len(), 5);
}

#[test]
fn the_head_may_follow_the_tail() {
    let mut game = lying(Mode::Arcade, &RING);
    step(game.tap(Button::Up));
    assert_eq!(cells(&game), [(4, 4), (4, 5), (5, 5), (5, 4)]);
}

#[test]
fn a_tail_that_stays_to_grow_is_in_the_way() {
    let mut game = lying(Mode::Arcade, &RING[..3]);
    feed(game.tap(Button::Left));
    step(game.tap(Button::Up));
    assert_eq!(run(&game).phase, Phase::Crashed(Crash::Body));
}

#[test]
fn a_turn_five_ticks_late_still_saves_the_snake() {
    for (late, phase) in [(5, Phase::Moving), (6, Phase::Crashed(Crash::Wall))] {
        let mut game = lying(Mode::Arcade, &[(0, 2), (1, 2), (2, 2)]);
        game.wait(9 + late).tap(Button::Down);
        assert_eq!(run(&game).phase, phase);
    }
}

#[test]
fn a_first_press_towards_a_wall_leaves_a_second_in_which_to_turn_away() {
    for (ticks, phase) in [(58, Phase::Moving), (60, Phase::Crashed(Crash::Wall))] {
        let mut game = on_level(3);
        game.step(Button::Down).wait(ticks).tap(Button::Right);
        assert_eq!(run(&game).phase, phase);
    }
}

#[test]
fn a_retry_is_of_the_level_on_which_the_run_ended() {
    let mut game = on_level(3);
    change(&mut game, |run| (run.lives, run.score) = (1, 900));
    wait_for_crash(game.tap(Button::Down));
    let run = run(game.wait(45).tap(Button::A));
    assert_eq!((run.phase, run.level, run.lives, run.score), (Phase::Ready, 3, 3, 0));
}

#[test]
fn a_streak_is_worth_up_to_five_times_as_much_and_dawdling_ends_it() {
    let mut game = lying(Mode::Arcade, &ROW);
    let scores = [(); 6].map(|()| {
        feed(&mut game);
        change(&mut game, |run| run.bonus = None);
        run(&game).score
    });
    assert_eq!(scores, [10, 30, 60, 100, 150, 200]);

    // Forty steps round a small square.
    lay(&mut game, &[(5, 4), (6, 4), (7, 4)]);
    let heard = game.listen(|game| {
        for direction in Direction::ALL.into_iter().cycle().take(20) {
            step(game.tap(direction));
            step(game);
        }
    });
    assert_eq!((run(&game).phase, run(&game).streak.count), (Phase::Moving, 0));
    assert_eq!(heard.count(sounds::STREAK_LOST), 1);
}

#[test]
fn every_third_apple_brings_a_bonus_fruit_for_six_seconds() {
    let mut game = lying(Mode::Arcade, &ROW);
    let offered = [(); 3].map(|()| {
        feed(&mut game);
        run(&game).bonus.is_some()
    });
    assert_eq!(offered, [false, false, true]);
    change(&mut game, |run| run.interval *= 100);
    assert_eq!(game.wait_until(999, |cart| cart.run().unwrap().bonus.is_none()), 360);
}

#[test]
fn a_bonus_fruit_gives_points_and_no_length() {
    for (kind, points) in (0..).zip([100, 150, 200, 300]) {
        let mut game = lying(Mode::Arcade, &ROW);
        let bonus = Bonus { cell: Point::new(3, 4), kind, ticks_left: 99 };
        change(&mut game, |run| run.bonus = Some(bonus));
        game.wait(30);
        assert_eq!((run(&game).score, run(&game).bonus, cells(&game).len()), (points, None, 3));
    }
}

#[test]
fn a_crash_costs_one_of_three_lives_and_keeps_the_apples_eaten() {
    let mut game = lying(Mode::Arcade, &ROW);
    feed(&mut game);
    for lives in [2, 1] {
        hide_apple(&mut game);
        wait_for_crash(&mut game);
        let run = run(game.wait(120));
        assert_eq!((run.phase, run.lives, run.eaten, run.score), (Phase::Ready, lives, 1, 10));
        lay(&mut game, &ROW);
    }
    wait_for_crash(&mut game);
    assert!(run(game.wait(600)).is_over());
}

#[test]
fn eight_apples_lead_to_a_faster_level_with_other_walls() {
    let mut game = lying(Mode::Arcade, &ROW);
    let first = run(&game).clone();
    change(&mut game, |run| run.eaten = 7);
    feed(&mut game);
    assert_eq!((run(&game).phase, run(&game).score), (Phase::Cleared, 110));
    let second = run(game.wait(120));
    assert_eq!((second.phase, second.level, second.eaten), (Phase::Ready, 1, 0));
    assert!(second.interval < first.interval && second.board() != first.board());
}

#[test]
fn the_last_apple_wins_a_thousand_points_for_each_life_left() {
    let mut game = lying(Mode::Arcade, &[(0, 0), (1, 0), (2, 0)]);
    change(&mut game, |run| (run.level, run.eaten, run.lives) = (9, 16, 2));
    feed(&mut game);
    assert_eq!((run(&game).phase, run(&game).score), (Phase::Won, 10 + 1000 + 2000));
}

#[test]
fn every_level_is_one_field_with_no_dead_end_and_a_clear_run_from_the_start() {
    for board in &LEVELS {
        let exits = |cell: Point| {
            let around = Direction::ALL.map(|direction| cell + direction.step());
            around.into_iter().filter(|&next| board.is_open(next))
        };
        let mut reached = BTreeSet::new();
        let mut edge = vec![Point::ZERO];
        while let Some(cell) = edge.pop() {
            assert!(exits(cell).count() >= 2, "{} has a dead end at {cell:?}", board.name);
            edge.extend(exits(cell).filter(|&next| reached.insert(next)));
        }
        let open = board.area().points().filter(|&cell| board.is_open(cell));
        assert_eq!(reached, open.collect(), "{}", board.name);
        assert!((0..10).all(|x| board.is_open(Point::new(x, 0))), "{}", board.name);
    }
}

#[test]
fn a_bot_finishes_all_ten_levels_and_no_fruit_is_ever_out_of_reach() {
    let mut game = Game::new(1);
    game.tap(Button::B).tap(Button::A);
    bot::play(&mut game, |run| {
        let bonus = run.bonus.map(|bonus| bonus.cell);
        for cell in run.apple.into_iter().chain(bonus) {
            assert!(run.board().is_open(cell) && !run.body.covers(cell) && run.apple != bonus);
        }
        run.level == 9 && run.eaten == 15
    });
    game.wait(4).assert_snapshot("last_level");
    bot::play(&mut game, |_| false);
    assert_eq!((run(&game).phase, run(&game).level), (Phase::Won, 9));
    game.wait(60).assert_snapshot("last_level_cleared");
    game.wait(160).assert_snapshot("ending_night");
    assert_eq!(run(game.tap(Button::A)).level, 0);
}
