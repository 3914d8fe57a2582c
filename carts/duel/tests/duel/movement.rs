//! Walking, jumping, crouching, and keeping to the arena.

use dotori_duel::rules::{BODY, CLOSEST, Character, FARTHEST, PIXEL, State, WALL};
use dotori_sdk::prelude::{Button::*, *};

use crate::{NONE, Ring};

#[test]
fn a_fighter_is_three_times_as_tall_as_wide() {
    for fighter in Ring::apart(100).round.fighters {
        let body = fighter.hurt_boxes()[0].unwrap();
        assert_eq!((body.h, body.bottom()), (3 * body.w, 0));
    }
}

#[test]
fn a_fighter_moves_only_while_a_direction_is_held() {
    let mut ring = Ring::apart(160);
    assert_eq!(ring.hold(NONE, NONE, 30).left().pos, Point::new(-80 * PIXEL, 0));
    let walked = ring.hold(Right, NONE, 10).left().pos;
    assert_eq!(walked.x, (-80 + 17) * PIXEL);
    assert_eq!(ring.hold(NONE, NONE, 1).left().velocity, Point::ZERO);
    assert_eq!(ring.hold(NONE, NONE, 30).left().pos, walked);
}

#[test]
fn letting_go_stops_a_fighter_in_the_air_too() {
    let mut ring = Ring::apart(160);
    let flying = ring.hold(Up | Right, NONE, 12).left();
    assert!(flying.airborne() && flying.velocity.x > 0);
    assert_eq!(ring.hold(NONE, NONE, 50).left().pos, Point::new(flying.pos.x, 0));
}

#[test]
fn of_two_opposites_the_last_pressed_wins_and_then_the_other_takes_over() {
    for (first, second, way) in [(Left, Right, 1), (Right, Left, -1)] {
        let mut ring = Ring::apart(160);
        let mut heading =
            |held: Buttons| ring.hold(held, held, 2).round.fighters.map(|f| f.velocity.x.signum());
        assert_eq!(heading(first.into()), [-way; 2]);
        assert_eq!(heading(first | second), [way; 2]);
        assert_eq!(heading(first.into()), [-way; 2]);
    }
}

#[test]
fn up_jumps_and_gravity_brings_the_fighter_back_to_the_floor() {
    let mut ring = Ring::apart(160);
    ring.until(Up, NONE, |ring| ring.left().airborne());
    let mut heights = vec![0];
    while ring.left().airborne() {
        heights.push(-ring.left().pos.y);
        ring.hold(NONE, NONE, 1);
    }
    let pulls: BTreeSet<_> = heights.windows(3).map(|h| h[2] - 2 * h[1] + h[0]).collect();
    assert_eq!(pulls, BTreeSet::from([-33]));
    assert_eq!(heights.iter().max().unwrap() / PIXEL, 69);
    assert_eq!(ring.hold(NONE, NONE, 5).left().state, State::Stand);
    assert_eq!(ring.left().pos.y, 0);
}

#[test]
fn down_crouches_on_the_spot() {
    let mut ring = Ring::apart(160);
    let crouched = ring.hold(Down | Right, NONE, 10).left();
    assert_eq!((crouched.state, crouched.pos.x), (State::Crouch, -80 * PIXEL));
    assert!(crouched.hurt_boxes()[0].unwrap().h < BODY.h * PIXEL * 2 / 3);
    assert_eq!(ring.hold(NONE, NONE, 1).left().state, State::Stand);
}

#[test]
fn the_walls_stop_both_and_so_does_the_edge_of_the_screen() {
    let mut ring = Ring::apart(100);
    assert_eq!(ring.hold(Left, Right, 300).round.gap(), FARTHEST);
    ring.hold(Left, Left, 500);
    assert_eq!((ring.left().pos.x, ring.round.gap() / PIXEL), (-WALL, CLOSEST / PIXEL));
    ring.hold(Right, Right, 500);
    assert_eq!((ring.right().pos.x, ring.round.gap() / PIXEL), (WALL, CLOSEST / PIXEL));
}

#[test]
fn nobody_walks_or_pounces_through_the_other() {
    let mut ring = Ring::with([Character::Beom; 2], 100);
    for tick in 0..400 {
        let pounce = (tick % 70 == 0).then_some(X);
        ring.hold(Right | pounce, Left | pounce, 1);
        assert!(ring.right().pos.x - ring.left().pos.x >= CLOSEST, "at tick {tick}");
    }
}

#[test]
fn after_a_jump_over_they_turn_to_face_each_other() {
    let mut ring = Ring::apart(40);
    assert_eq!((ring.left().facing, ring.right().facing), (1, -1));
    ring.hold(Up | Right, NONE, 42).hold(NONE, NONE, 10);
    assert!(ring.left().pos.x >= ring.right().pos.x + CLOSEST);
    assert_eq!((ring.left().facing, ring.right().facing), (-1, 1));
}

#[test]
fn a_jump_into_an_occupied_corner_lands_outside_it() {
    let mut ring = Ring::apart(40);
    ring.hold(Right, Right, 300).hold(Up | Right, NONE, 42).hold(NONE, NONE, 10);
    assert_eq!((ring.right().pos.x, ring.round.gap() / PIXEL), (WALL, CLOSEST / PIXEL));
}
