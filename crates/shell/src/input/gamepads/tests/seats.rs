//! Which player a pad is, and when its parts count as pressed.

use super::{
    super::{Bindings, Gamepads, PadEvent, Plugged, testing::*},
    PadControl::{self, *},
};

type Change = (usize, PadControl, bool);

fn changes(pads: &mut Gamepads, events: impl IntoIterator<Item = PadEvent>) -> Vec<Change> {
    let mut changes = Vec::new();
    for event in events {
        if let Some(outcome) = pads.handle(event, &Bindings::default(), 0.4) {
            changes.extend(outcome.changes.iter().map(|it| (outcome.player, it.0, it.1)));
        }
    }
    changes
}

fn along(code: u32, values: &[f32]) -> Vec<Change> {
    let moves = values.iter().map(|&value| PadEvent::Moved { id: 0, code, value });
    changes(&mut Gamepads::default(), [plug_unknown(0, 1)].into_iter().chain(moves))
}

fn plug(pads: &mut Gamepads, id: usize, model: u8) -> Option<Plugged> {
    pads.handle(plug_known(id, model), &Bindings::default(), 0.4)?.plugged
}

#[test]
fn a_worn_stick_that_drifts_presses_nothing() {
    assert_eq!(along(STICK_X, &[0.1, 0.3, -0.39, 0.2]), []);
}

#[test]
fn a_stick_that_trembles_at_the_edge_presses_once() {
    let changes = along(STICK_Y, &[0.41, 0.39, 0.42, 0.3, 0.45, 0.2]);
    assert_eq!(changes, [(0, StickDown, true), (0, StickDown, false)]);
}

#[test]
fn one_end_of_an_axis_lets_go_before_the_other_is_pressed() {
    let changes = along(HAT_X, &[1.0, -1.0]);
    assert_eq!(changes, [(0, DPadRight, true), (0, DPadRight, false), (0, DPadLeft, true)]);
}

#[test]
fn unplugging_lets_go_of_every_button() {
    let events = [plug_known(7, 1), press(7, South, true), PadEvent::Disconnected { id: 7 }];
    assert_eq!(changes(&mut Gamepads::default(), events), [(0, South, true), (0, South, false)]);
}

#[test]
fn a_pad_that_comes_back_keeps_its_player_even_under_a_new_id() {
    let mut pads = Gamepads::default();
    for id in 0..3 {
        assert_eq!(plug(&mut pads, id, id as u8 + 1), Some(Plugged::In(id)));
    }
    changes(&mut pads, [0, 1, 2].map(|id| PadEvent::Disconnected { id }));
    assert_eq!(plug(&mut pads, 1, 2), Some(Plugged::In(1)));
    assert_eq!(plug(&mut pads, 9, 3), Some(Plugged::In(2)));
    assert_eq!(changes(&mut pads, [press(9, East, true)]), [(2, East, true)]);
}

#[test]
fn a_fifth_pad_waits_for_a_seat() {
    let mut pads = Gamepads::default();
    let seats: Vec<_> = (0..5).map(|id| plug(&mut pads, id, 1)).collect();
    assert_eq!(seats[3..], [Some(Plugged::In(3)), None]);
    assert_eq!(changes(&mut pads, [press(4, South, true)]), []);
    let events = [PadEvent::Disconnected { id: 1 }, press(4, South, true)];
    assert_eq!(changes(&mut pads, events), [(1, South, true)]);
}
