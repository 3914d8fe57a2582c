//! Rewinding and stepping, and that no way through time changes where a run ends up.

use dotori_machine::{Input, Machine, Replay};
use dotori_sdk::Button;
use proptest::prelude::*;

use super::{
    carts,
    rig::{Disk, Rig},
};
use crate::{
    shell::{
        Event, Options,
        input::KeyCode::{self, *},
        menu::Command,
        play::READY_TICKS,
    },
    storage::Loaded,
};

#[derive(Clone, Debug)]
enum Deed {
    Hold((KeyCode, Button), u32),
    Rewind(u32),
    Save(usize),
    Load(usize),
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    let keys = vec![(ArrowRight, Button::Right), (ArrowUp, Button::Up), (Space, Button::A)];
    let keys = prop::sample::select(keys);
    let deed = prop_oneof![
        5 => (keys, 1..120u32).prop_map(|(key, ticks)| Deed::Hold(key, ticks)),
        2 => (1..100u32).prop_map(Deed::Rewind),
        1 => (0..2usize).prop_map(Deed::Save),
        1 => (0..2usize).prop_map(Deed::Load),
    ];
    prop::collection::vec(deed, 1..16)
}

fn played(cart: &Loaded, inputs: &[Input]) -> Machine {
    let mut machine = Machine::new(&cart.game, 7, &[]).unwrap();
    for &input in inputs {
        machine.update(input).unwrap();
    }
    machine
}

/// Does the deeds, keeps its own list of the inputs that count, and then plays that list straight.
fn ends_as_the_final_inputs_do(cart: Loaded, deeds: Vec<Deed>) {
    let disk = Disk::new();
    let record = Some(disk.path("run.replay"));
    let mut rig = disk.play_with(cart.clone(), Options { record, ..Options::default() });
    let mut inputs = Vec::<Input>::new();
    let mut states = [None, None];
    let mut last_stored = Vec::new();
    for deed in deeds {
        match deed {
            Deed::Hold((key, button), ticks) => {
                rig.hold(key, ticks);
                inputs.extend((0..ticks).map(|_| Input::from(button)));
                if button == Button::A {
                    last_stored = played(&cart, &inputs).save_data().into();
                }
            }
            Deed::Rewind(ticks) => {
                rig.send(Event::Key(Backspace, true));
                (0..ticks).for_each(|_| _ = rig.wait(1).settle());
                rig.send(Event::Key(Backspace, false));
                // It goes twice as fast after a second.
                let undone = ticks + ticks.saturating_sub(60);
                inputs.truncate(inputs.len().saturating_sub(undone as usize));
            }
            Deed::Save(slot) => {
                rig.shell.obey(Command::SaveState(slot));
                states[slot] = Some(inputs.clone());
            }
            Deed::Load(slot) => {
                rig.shell.obey(Command::LoadState(slot));
                inputs = states[slot].clone().unwrap_or(inputs);
            }
        }
        rig.shell.console.chimes.hush();
        if rig.settle().session().is_readying() {
            rig.wait(READY_TICKS);
        }
        rig.wait(1);
        inputs.push(Input::NONE);
    }

    let mut straight = played(&cart, &inputs);
    for _ in 0..20 {
        assert_eq!(rig.timeline().frame().unwrap(), straight.draw().unwrap());
        straight.update(Input::NONE).unwrap();
        assert!(rig.shell.tick() == straight.samples(), "the sound differs");
    }
    let disk = rig.quit();
    assert_eq!(disk.save(&cart.game.info().id), last_stored);
    let recording = Replay::open(disk.path("run.replay")).unwrap();
    assert!(recording.inputs().take(inputs.len()).eq(inputs.iter().copied()));
    let verified = recording.verify(&cart.game).unwrap();
    assert_eq!((verified.ticks as usize, verified.checks > 0), (inputs.len() + 20, true));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_native_cart_ends_as_its_final_inputs_do(deeds in deeds()) {
        ends_as_the_final_inputs_do(carts::kite(), deeds);
    }

    #[test]
    fn a_cartridge_ends_as_its_final_inputs_do(deeds in deeds()) {
        ends_as_the_final_inputs_do(carts::loaded_square(3), deeds);
    }
}

#[test]
fn rewinding_reaches_the_start_and_writes_nothing() {
    let mut rig = Rig::kite();
    let saved = rig.tap(&[Space]).wait(200).saved().disk.save("kite");
    rig.send(Event::Key(Backspace, true)).until(|rig| rig.tick() == 0);
    assert_eq!(rig.send(Event::Key(Backspace, false)).wait(60).cart().gusts, 0);
    assert_eq!(rig.quit().save("kite"), saved);
}

#[test]
fn stepping_back_and_forward_retraces_the_run() {
    let mut rig = Rig::kite();
    rig.hold(ArrowRight, 20).tap(&[F5]).wait(30);
    assert_eq!((rig.tick(), rig.cart().pos.x), (20, 180));
    assert_eq!((rig.tap(&[F6; 3]).tick(), rig.cart().pos.x), (17, 177));
    assert_eq!((rig.tap(&[F7; 5]).tick(), rig.cart().pos.x), (22, 180));
    assert_eq!(rig.hold(F5, 4).tick(), 26);
}

#[test]
fn a_crash_writes_a_replay_of_itself_and_can_be_rewound_out_of() {
    let mut rig = Rig::kite();
    rig.tap(&[Space, KeyV]);
    let crash = rig.timeline().crash().unwrap().clone();
    let replay = Replay::open(rig.session().crash_report().unwrap().as_ref().unwrap()).unwrap();
    assert_eq!(replay.verify(&carts::kite().game), Err(crash.into()));
    assert_eq!(rig.hold(Backspace, 1).wait(10).tick(), 12);
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 1);
}

#[test]
fn a_replay_hands_over_at_its_end_and_warns_if_its_pictures_differ() {
    let replay = "dotori-replay 1\n5 left\ncheck 0000000000000001".parse().ok();
    let mut rig = Disk::new().play_with(carts::kite(), Options { replay, ..Options::default() });
    rig.hold(ArrowDown, 8).says("no longer draws what this replay recorded");
    assert_eq!(rig.cart().pos, (155, 93).into());
}
