//! An hour of play: what it costs to keep, and to go back through.

use dotori_machine::{Input, Replay};
use dotori_sdk::Button;

use super::carts;
use crate::timeline::Timeline;

const HOUR: u32 = 216_000;

/// An input that changes on every tick, which is the most that a replay can have to keep.
fn restless(tick: u32) -> Input {
    match tick {
        0 => Button::B.into(),
        _ if tick.is_multiple_of(2) => Button::Right.into(),
        _ => Button::Left.into(),
    }
}

#[test]
fn an_hour_of_a_cartridge_keeps_under_64_mib() {
    let cart = carts::loaded_square(1);
    let mut timeline = Timeline::new(cart.clone(), Replay::new(&cart.game, 0, &[]));
    for tick in 0..HOUR {
        timeline.advance(restless(tick), |_| {});
    }
    // A vector may hold twice the room that it uses.
    let inputs = 2 * HOUR as usize * size_of::<(u32, Input)>();
    assert!(timeline.history_bytes() + inputs < 64 << 20, "{}", timeline.history_bytes());
    assert!(timeline.history_bytes() > 16 << 20, "keyframes are not being counted");
}

#[test]
fn no_step_of_a_rewind_through_a_loaded_hour_has_much_to_simulate() {
    let cart = carts::kite();
    let mut replay = Replay::new(&cart.game, 0, &[]);
    for tick in 0..HOUR {
        replay.push(restless(tick));
    }
    let mut timeline = Timeline::new(cart, replay);
    timeline.catch_up(u32::MAX);
    // Far enough to cross gaps of a minute, with the speed rising as a held key's does.
    let speeds = [(1, 60), (2, 120), (4, 180), (8, 4000)];
    for speed in speeds.into_iter().flat_map(|(speed, steps)| std::iter::repeat_n(speed, steps)) {
        let before = timeline.tick();
        timeline.rewind(speed);
        let simulated = timeline.catch_up(u32::MAX);
        assert_eq!(timeline.tick(), before - speed);
        assert!(simulated <= 32, "{simulated} ticks at tick {before}");
    }
}
