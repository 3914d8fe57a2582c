//! The rules of Classic.

use dotori_snake::rules::{Crash, TICK};

use super::*;

const START: [(i32, i32); 3] = [(0, 0), (1, 0), (2, 0)];
/// A square, with the head about to turn up into the tail.
pub const RING: [(i32, i32); 4] = [(4, 4), (5, 4), (5, 5), (4, 5)];
/// The same with a longer tail, so that the head turns into the body.
pub const HOOK: [(i32, i32); 6] = [(2, 4), (3, 4), (4, 4), (5, 4), (5, 5), (4, 5)];

#[test]
fn the_snake_starts_three_long_in_the_corner_of_ten_by_ten_heading_right() {
    let game = begin(Mode::Classic, 0);
    assert_eq!(run(&game).board().area(), Rect::new(0, 0, 10, 10));
    assert_eq!(cells(&game), [(2, 0), (1, 0), (0, 0)]);
    assert_eq!(run(&game).body.head().heading, Direction::Right);
}

#[test]
fn it_steps_once_a_second() {
    let mut game = lying(Mode::Classic, &START);
    assert_eq!([(); 3].map(|()| step(&mut game)), [60, 60, 60]);
    assert_eq!(cells(&game), [(5, 0), (4, 0), (3, 0)]);
}

#[test]
fn each_apple_takes_a_tenth_off_the_interval_down_to_eight_ticks() {
    let mut game = begin(Mode::Classic, 1);
    for apples in 1..=25 {
        bot::play(&mut game, |run| run.score == apples);
        let expected = (60.0 * 0.9_f64.powi(apples as i32)).max(8.0);
        let interval = f64::from(run(&game).interval) / f64::from(TICK);
        assert!((interval - expected).abs() < 0.01, "{interval} ticks after {apples} apples");
    }
}

#[test]
fn fractions_of_a_tick_add_up() {
    let mut game = lying(Mode::Classic, &START);
    feed(&mut game);
    feed(&mut game);
    change(&mut game, |run| run.apple = Some(Point::new(9, 9)));
    // Five steps of 48.6 ticks.
    assert_eq!((0..5).map(|_| step(&mut game)).sum::<u32>(), 243);
}

#[test]
fn an_apple_gives_one_point_and_one_segment() {
    let mut game = lying(Mode::Classic, &START);
    feed(&mut game);
    assert_eq!((run(&game).score, cells(&game)), (1, vec![(3, 0), (2, 0), (1, 0), (0, 0)]));
    change(&mut game, |run| run.apple = Some(Point::new(9, 9)));
    step(&mut game);
    assert_eq!((run(&game).score, cells(&game).len()), (1, 4));
}

#[test]
fn the_first_apple_can_be_on_any_free_cell_and_on_no_other() {
    let mut game = begin(Mode::Classic, 0);
    let mut seen = BTreeSet::new();
    for _ in 0..1000 {
        if let Some(apple) = run(&game).apple {
            seen.insert(apple);
        }
        change(&mut game, |run| (run.lives, run.phase) = (0, Phase::Crashed(Crash::Wall)));
        game.wait(45).tap(Button::A);
    }
    let free = Rect::new(0, 0, 10, 10).points().filter(|cell| cell.y > 0 || cell.x > 2);
    assert_eq!(seen, free.collect());
}

#[test]
fn each_of_the_four_walls_ends_the_game() {
    for direction in Direction::ALL {
        let path =
            [-1, 0, 1].map(|n| Point::new(5, 5) + direction.step() * n).map(|at| (at.x, at.y));
        let mut game = lying(Mode::Classic, &path);
        wait_for_crash(&mut game);
        let run = run(&game);
        assert_eq!((run.phase, run.is_over()), (Phase::Crashed(Crash::Wall), true));
        let head = run.body.head().cell;
        assert_eq!(
            head,
            run.board().area().clamp(head + direction.step() * 9),
            "it reached the edge"
        );
    }
}

#[test]
fn the_body_ends_the_game_and_so_does_the_tail() {
    for path in [&HOOK[..], &RING] {
        let mut game = lying(Mode::Classic, path);
        step(game.tap(Button::Up));
        assert_eq!((run(&game).phase, run(&game).is_over()), (Phase::Crashed(Crash::Body), true));
    }
}

#[test]
fn a_restart_resets_everything() {
    let mut game = begin(Mode::Classic, 2);
    let fresh = run(&game).clone();
    bot::play(&mut game, |run| run.score == 5);
    wait_for_crash(&mut game);
    game.wait(60).tap(Button::A);
    let mut again = run(&game).clone();
    again.apple = fresh.apple;
    assert_eq!(again, fresh);
}

#[test]
fn a_press_just_after_the_crash_does_not_restart() {
    let mut game = lying(Mode::Classic, &START);
    wait_for_crash(&mut game);
    game.wait(40).tap(Button::A);
    assert!(run(&game).is_over());
    game.wait(5).tap(Button::Start);
    assert_eq!(run(&game).phase, Phase::Ready);
}

#[test]
fn b_after_the_end_goes_to_the_title_with_the_mode_still_chosen() {
    let mut game = lying(Mode::Classic, &START);
    wait_for_crash(&mut game);
    assert!(game.wait(45).tap(Button::B).cart().run().is_none());
    assert_eq!(run(game.tap(Button::A)).mode, Mode::Classic);
}

#[test]
fn a_bot_fills_the_board_and_sees_the_win() {
    let mut game = begin(Mode::Classic, 3);
    bot::play(&mut game, |run| {
        let apple = run.apple.expect("there is an apple while there is a free cell");
        assert!(run.board().is_open(apple) && !run.body.covers(apple));
        false
    });
    assert_eq!((run(&game).phase, run(&game).score, run(&game).apple), (Phase::Won, 97, None));
    assert_eq!(cells(&game).into_iter().collect::<BTreeSet<_>>().len(), 100);
    game.wait(70).assert_snapshot("full_board");
    game.wait(140).assert_snapshot("ending");
    assert!(game.cart().run().is_none());
    game.tap(Button::A);
    assert_eq!((run(&game).mode, cells(&game).len()), (Mode::Classic, 3));
}
