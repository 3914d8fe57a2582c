//! A gamepad that is in no table: its first use, its set-up and its unnamed parts.

use dotori_sdk::{Button, Buttons};

use super::{MemoryStore, carts, rig::Rig};
use crate::{
    Event, Options,
    input::{Key::*, PadControl, PadEvent, testing::*},
    launcher::INSERT_TICKS,
    menu::{Page, Stage},
};

/// The id of the unknown pad. The rig's own pad is 0.
const ID: usize = 3;
const PULL: [f32; 9] = [-0.9, -0.6, 0.0, 0.7, 1.0, 0.4, -0.2, -0.8, -1.0];

impl Rig {
    fn plug_unknown(&mut self) -> &mut Self {
        self.send(Event::Pad(plug_unknown(ID, 9))).wait(2)
    }

    /// Takes a part through some values, a tick each, and then pauses as a person would.
    fn work(&mut self, code: u32, values: &[f32]) -> &mut Self {
        for &value in values {
            self.send(Event::Pad(PadEvent::Moved { id: ID, code, value })).wait(1);
        }
        self.wait(15)
    }

    fn tap_button(&mut self, index: u32) -> &mut Self {
        self.work(FIRST_BUTTON + index, &[1.0, 0.0])
    }

    /// The first player's buttons while a part has a value. It then goes back to `rest`.
    fn buttons_at(&mut self, id: usize, code: u32, value: f32, rest: f32) -> Buttons {
        let bindings = self.shell.settings.get().bindings.clone();
        self.send(Event::Pad(PadEvent::Moved { id, code, value }));
        let buttons = self.shell.controls.read(&bindings, 1).input.pad(0);
        self.send(Event::Pad(PadEvent::Moved { id, code, value: rest }));
        assert_eq!(self.shell.controls.read(&bindings, 1).input.pad(0), Buttons::NONE);
        buttons
    }

    fn button(&mut self, index: u32) -> Buttons {
        self.buttons_at(ID, FIRST_BUTTON + index, 1.0, 0.0)
    }

    fn setup_stage(&self) -> Option<(Stage, usize)> {
        let Page::PadSetup(page) = self.shell.menu.as_ref()?.page.as_ref()? else { return None };
        Some((page.stage, page.step()))
    }
}

/// A console whose unknown pad was set up at the launcher, with that pad alone.
fn set_up() -> Rig {
    let mut rig = MemoryStore::new().launch();
    rig.plug_unknown().tap_button(11);
    rig.work(HAT_Y, &[-1.0, 0.0]).work(HAT_Y, &[1.0, 0.0]);
    rig.work(STICK_X, &[-1.0, 0.0]).work(STICK_X, &[1.0, 0.0]);
    rig.tap_button(2).work(TRIGGER, &PULL).tap_button(3);
    // The button that was given for A skips Y, and waiting skips the shoulder.
    rig.tap_button(2).tap_button(11).tap_button(10).wait(360).says("Gamepad 1 is set up");
    assert!(rig.shell.menu.is_none());
    rig
}

#[test]
fn its_first_buttons_work_at_once_and_a_game_is_not_interrupted() {
    let mut rig = Rig::kite();
    rig.plug_unknown().says("Gamepad 1 is new. Set it up in the menu, under Controls");
    assert_eq!(rig.tap_button(0).cart().gusts, 1);
    let buttons = [1, 2, 3, 9].map(|index| rig.button(index));
    assert_eq!(buttons, [Button::B, Button::X, Button::Y, Button::Start].map(Buttons::from));
    assert!(!rig.quit().play(carts::kite()).plug_unknown().notices().contains("is new"));
}

#[test]
fn the_set_up_applies_at_once_and_after_a_restart() {
    let mut rig = set_up();
    assert_eq!(rig.tap_button(2).wait(INSERT_TICKS).shell.title(), "Kite - Dotori");
    let mut rig = rig.quit().launch();
    assert!(rig.plug_unknown().shell.menu.is_none());
    assert_eq!(rig.button(2), Button::A.into());
    assert_eq!(rig.buttons_at(ID, TRIGGER, 1.0, -1.0), Button::B.into());
    assert_eq!(rig.button(3), Button::X.into());
    assert_eq!(rig.button(11), Button::Start.into());
    assert_eq!([0, 1, 9].map(|index| rig.button(index)), [Buttons::NONE; 3]);
    for (code, value, way) in [
        (HAT_Y, -1.0, Button::Up),
        (HAT_Y, 1.0, Button::Down),
        (STICK_X, -0.5, Button::Left),
        (STICK_X, 0.5, Button::Right),
        (STICK_Y, -1.0, Button::Up),
        (HAT_X, 1.0, Button::Right),
    ] {
        assert_eq!(rig.buttons_at(ID, code, value, 0.0), way.into());
    }
    assert!(rig.tap_button(10).shell.menu.is_some());
}

#[test]
fn the_set_up_follows_the_model_to_another_player_and_leaves_other_models_alone() {
    let mut rig = set_up();
    rig.send(Event::Pad(plug_unknown(4, 9))).send(Event::Pad(plug_unknown(5, 8)));
    assert_eq!(rig.buttons_at(4, FIRST_BUTTON + 2, 1.0, 0.0), Button::A.into());
    assert_eq!(rig.buttons_at(5, FIRST_BUTTON + 2, 1.0, 0.0), Button::X.into());
}

#[test]
fn an_offer_that_is_waited_out_or_refused_is_not_made_again() {
    let refusals: [fn(&mut Rig) -> &mut Rig; 2] = [|rig| rig.wait(600), |rig| rig.tap(&[Escape])];
    for refuse in refusals {
        let mut rig = MemoryStore::new().launch();
        assert_eq!(rig.plug_unknown().setup_stage(), Some((Stage::Offering, 0)));
        assert!(refuse(&mut rig).shell.menu.is_none());
        let mut rig = rig.quit().launch();
        assert!(rig.plug_unknown().shell.menu.is_none());
        assert_eq!(rig.button(0), Button::A.into());
    }
}

#[test]
fn a_replay_is_not_disturbed_and_the_offer_keeps() {
    let options = Options { replay: "dotori-replay 1\n99".parse().ok(), ..Options::default() };
    let mut rig = MemoryStore::new().play_with(carts::kite(), options);
    assert_eq!(rig.plug_unknown().wait(8).tick(), 10);
    assert_eq!(rig.notices(), "");
    assert!(rig.quit().launch().plug_unknown().setup_stage().is_some());
}

#[test]
fn another_pad_or_a_part_that_is_taken_is_no_answer_and_unplugging_cancels() {
    let mut rig = MemoryStore::new().launch();
    rig.plug_unknown().tap_button(0).work(HAT_Y, &[-1.0, 0.0]);
    rig.tap_pad(&[PadControl::DPadDown]).work(HAT_Y, &[-1.0, 0.0]);
    assert_eq!(rig.setup_stage(), Some((Stage::Asking, 1)));
    assert!(rig.send(Event::Pad(PadEvent::Disconnected { id: ID })).wait(1).shell.menu.is_none());
    assert!(rig.shell.settings.get().bindings.setups.values().all(String::is_empty));
}

#[test]
fn the_pad_reaches_its_set_up_from_a_game_and_walking_away_keeps_the_last_one() {
    let mut rig = set_up().quit().play(carts::kite());
    let before = rig.shell.settings.get().clone();
    let up = [-1.0, 0.0];
    rig.plug_unknown().tap_button(10);
    let items = &rig.shell.menu.as_ref().unwrap().main.items;
    for _ in 0..=items.iter().rev().position(|item| item.label == "Controls").unwrap() {
        rig.work(HAT_Y, &up);
    }
    rig.tap_button(2).work(HAT_Y, &up).work(HAT_Y, &up).wait(200).snapshot("controls-pad");
    assert_eq!(rig.tap_button(2).setup_stage(), Some((Stage::Asking, 0)));
    assert_eq!(rig.wait(11 * 360).setup_stage(), None);
    assert_eq!(*rig.shell.settings.get(), before);
    rig.until(|rig| rig.shell.is_idle());
}

#[test]
fn a_trigger_that_is_both_a_button_and_an_axis_answers_one_step() {
    let mut rig = MemoryStore::new().launch();
    rig.plug_unknown().tap_button(0);
    rig.work(FIRST_BUTTON + 6, &[1.0]).work(TRIGGER, &PULL).work(FIRST_BUTTON + 6, &[0.0]);
    assert_eq!(rig.setup_stage(), Some((Stage::Asking, 1)));
}

#[test]
fn binding_a_trigger_binds_its_pull() {
    for was_pulled_before in [false, true] {
        let mut rig = Rig::kite();
        rig.plug_unknown().work(TRIGGER, if was_pulled_before { &PULL } else { &[] });
        rig.choose("Controls").tap(&[Right; 6]).tap(&[Down; 5]).tap(&[Enter]);
        rig.work(TRIGGER, &PULL).tap(&[Escape, Escape]);
        assert_eq!(rig.buttons_at(ID, TRIGGER, 1.0, -1.0), Button::A.into());
    }
}

#[test]
fn parts_that_were_bound_by_their_codes_keep_their_meaning() {
    let store = MemoryStore::new();
    store.write("settings.toml", "[pads.player1]\na = ['Button65825']\nx = ['Axis196610+']");
    let mut rig = store.launch();
    assert!(rig.plug_unknown().shell.menu.is_none());
    assert_eq!(rig.button(1), Button::A.into());
    assert_eq!(rig.buttons_at(ID, TRIGGER, 1.0, -1.0), Button::X.into());
}

#[test]
fn the_offer_and_the_steps_look_right() {
    let mut rig = MemoryStore::new().launch();
    rig.plug_unknown().wait(140).snapshot("pad-offer").tap_button(0);
    for (code, value) in [(HAT_Y, -1.0), (HAT_Y, 1.0), (HAT_X, -1.0), (HAT_X, 1.0)] {
        rig.work(code, &[value, 0.0]);
    }
    rig.tap_button(0).work(HAT_X, &[1.0, 0.0]).snapshot("pad-setup");
}
