//! How presses become turns.

use super::*;

const MIDDLE: [(i32, i32); 3] = [(2, 4), (3, 4), (4, 4)];

fn heads_after(presses: &[Buttons], steps: usize) -> Vec<(i32, i32)> {
    let mut game = lying(Mode::Classic, &MIDDLE);
    for &press in presses {
        game.tap(press);
    }
    let next_head = |_| {
        step(&mut game);
        cells(&game)[0]
    };
    (0..steps).map(next_head).collect()
}

#[test]
fn three_turns_queue_and_are_taken_one_a_step() {
    let presses = [Button::Up, Button::Left, Button::Up, Button::Right].map(Buttons::from);
    assert_eq!(heads_after(&presses, 4), [(4, 3), (3, 3), (3, 2), (3, 1)]);
}

#[test]
fn reversing_is_ignored() {
    assert_eq!(heads_after(&[Button::Left.into()], 1), [(5, 4)]);
}

#[test]
fn reversing_against_the_last_queued_turn_is_ignored() {
    assert_eq!(heads_after(&[Button::Up.into(), Button::Down.into()], 2), [(4, 3), (4, 2)]);
}

#[test]
fn going_straight_on_takes_no_place_in_the_queue() {
    assert_eq!(heads_after(&[Button::Right.into(), Button::Down.into()], 1), [(4, 5)]);
}

#[test]
fn two_keys_on_one_tick_are_two_turns() {
    assert_eq!(heads_after(&[Button::Down | Button::Right], 2), [(4, 5), (5, 5)]);
    assert_eq!(heads_after(&[Button::Up | Button::Left], 2), [(4, 3), (3, 3)]);
}

#[test]
fn holding_a_is_three_times_as_fast_but_no_faster_than_twelve_steps_a_second() {
    for (mode, ticks) in [(Mode::Classic, 40), (Mode::Arcade, 10)] {
        let mut game = lying(mode, &MIDDLE);
        let took =
            game.hold_until(Button::A, 99, |cart| cart.run().unwrap().body.head().cell.x == 6);
        assert_eq!(took, ticks);
    }
}

#[test]
fn nothing_moves_before_the_first_direction() {
    for mode in [Mode::Arcade, Mode::Classic] {
        let mut game = begin(mode, 0);
        game.wait(3600).tap(Button::A);
        assert_eq!((run(&game).phase, cells(&game)[0]), (Phase::Ready, (2, 0)));
    }
}

#[test]
fn no_first_direction_is_fatal() {
    for (direction, head) in Direction::ALL.into_iter().zip([(3, 0), (3, 0), (2, 1), (3, 0)]) {
        let mut game = begin(Mode::Classic, 0);
        game.tap(direction);
        assert_eq!((run(&game).phase, cells(&game)[0]), (Phase::Moving, head));
    }
}
