//! Storage that answers late, never, or with a failure.

use dotori_sdk::abi::save;
use proptest::prelude::*;

use super::{MemoryStore, carts, rig::Rig};
use crate::{
    Command, Event, Message, Options,
    input::Key::{self, *},
    storage::SaveFolder,
};

/// A game of Kite in which each request takes so many ticks from now on.
fn delayed(ticks: u32) -> Rig {
    let mut rig = Rig::kite();
    rig.host.delay = ticks;
    rig
}

#[test]
fn the_game_never_waits_for_a_write() {
    let mut rig = delayed(500);
    assert_eq!(rig.tap(&[Space; 3]).wait(94).tick(), 100);
    assert!(!rig.store.has("saves"));
    assert_eq!(rig.quit().play(carts::kite()).cart().gusts, 3);
}

#[test]
fn a_cart_starts_only_once_its_save_has_come() {
    let mut rig = Rig::kite();
    rig.tap(&[Space; 3]);
    let mut rig = rig.quit().launch();
    rig.host.delay = 100;
    rig.tap(&[Enter]).until(|rig| rig.shell.is_opening()).wait(90).snapshot("waiting");
    assert_eq!(rig.until(|rig| !rig.shell.is_opening()).cart().gusts, 3);
}

#[test]
fn presses_during_a_short_wait_are_kept_for_after_it() {
    let mut rig = delayed(10);
    rig.wait(5).hold(Escape, 1);
    for key in [Down, Down, Enter, Enter] {
        rig.send(Event::Key(key, true)).wait(3).send(Event::Key(key, false)).wait(3);
    }
    rig.until(|rig| rig.notices().contains("State 1 saved"));
}

#[test]
fn the_menu_works_during_a_long_wait_and_no_slot_is_replaced_unseen() {
    let mut rig = delayed(0);
    rig.shell.execute(Command::SaveState(0));
    let first = rig.settle().store.bytes("states/kite/1.replay");
    rig.host.delay = 1000;
    rig.tap(&[Space, Escape]).wait(40).choose("Save state").tap(&[Enter, Enter, Escape, Escape]);
    assert!(rig.shell.menu.is_none());
    assert_eq!(rig.quit().bytes("states/kite/1.replay"), first);
}

#[test]
fn a_slot_chosen_before_the_list_comes_is_loaded() {
    let mut rig = delayed(0);
    for slot in [0, 1] {
        rig.tap(&[Space]).shell.execute(Command::SaveState(slot));
        rig.settle().wait(120);
    }
    rig.tap(&[Space, Escape]).settle().host.delay = 200;
    rig.choose("Load state").wait(40).tap(&[Left, Enter, Right]);
    assert_eq!(rig.until(|rig| rig.shell.menu.is_none()).settle().cart().gusts, 1);
}

#[test]
fn presses_made_before_the_list_comes_replace_no_state() {
    let mut rig = delayed(0);
    rig.shell.execute(Command::SaveState(0));
    let first = rig.settle().store.bytes("states/kite/1.replay");
    rig.tap(&[Space, Escape]).settle().host.delay = 200;
    rig.choose("Save state").wait(40).tap(&[Left, Enter, Enter, Enter]).wait(500);
    assert_eq!(rig.store.bytes("states/kite/1.replay"), first);
    assert_ne!(rig.tap(&[Enter]).wait(500).store.bytes("states/kite/1.replay"), first);
}

#[test]
fn a_state_that_comes_after_the_player_has_resumed_is_dropped() {
    let mut rig = delayed(0);
    rig.shell.execute(Command::SaveState(0));
    rig.settle().tap(&[Space, Escape]).host.delay = 100;
    rig.shell.execute(Command::LoadState(0));
    assert_eq!(rig.wait(40).tap(&[Escape]).wait(200).cart().gusts, 1);
}

#[test]
fn a_state_that_comes_late_does_not_cancel_quitting() {
    let options = Options { record: true, ..Options::default() };
    let mut rig = MemoryStore::new().play_with(carts::kite(), options);
    rig.shell.execute(Command::SaveState(0));
    rig.settle().host.delay = 100;
    rig.shell.execute(Command::LoadState(0));
    rig.wait(1).send(Event::Quit).until(|rig| rig.shell.is_done());
}

#[test]
fn a_restart_and_quitting_wait_for_the_save() {
    let mut rig = delayed(100);
    rig.tap(&[Space, Space]).shell.execute(Command::Restart);
    assert_eq!(rig.wait(150).tick(), 4);
    assert_eq!(rig.until(|rig| rig.tick() < 4).cart().gusts, 2);
    assert!(!rig.tap(&[Space]).send(Event::Quit).wait(50).shell.is_done());
    rig.until(|rig| rig.shell.is_done());
    assert_eq!(rig.store.play(carts::kite()).cart().gusts, 3);
}

#[test]
fn storage_that_never_answers_does_not_trap_the_player() {
    let mut rig = delayed(u32::MAX);
    rig.tap(&[Space]).send(Event::Quit).until(|rig| rig.question() == Some("Not saved"));
    assert!(rig.choose("Leave without saving").shell.is_done());
}

#[test]
fn a_save_that_cannot_be_read_is_reported_and_later_backed_up() {
    let mut rig = Rig::kite();
    rig.tap(&[Space; 3]);
    let store = rig.quit();
    store.set_unreadable(true);
    let mut rig = store.play(carts::kite());
    assert_eq!(rig.says("Playing on without the save").cart().gusts, 0);
    let is_warning =
        |it: &Message| matches!(it, Message::Warning(text) if text.contains("current.save"));
    assert!(rig.host.printed.iter().any(is_warning));
    store.set_unreadable(false);
    rig.tap(&[Space]);
    assert_eq!(gusts_kept(&rig.quit()), [1, 3]);
}

/// The gusts in the save, and then in each backup.
fn gusts_kept(store: &MemoryStore) -> Vec<u32> {
    let backups = SaveFolder::new(store, "kite").backups().into_iter().map(|backup| backup.data);
    let gusts = |data: Vec<u8>| {
        let entry = save::entries(save::body(&data).unwrap()).next();
        entry.map_or(0, |entry| u32::from_le_bytes(entry.value.try_into().unwrap()))
    };
    [store.save("kite")].into_iter().chain(backups).map(gusts).collect()
}

#[derive(Clone, Debug)]
enum Step {
    Hold(Key, u32),
    Execute(Command),
    Delay(u32),
    Full(bool),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let keys = prop::sample::select(vec![Space, Space, Space, Backspace, Escape]);
    let commands =
        [Command::Restart, Command::SaveState(0), Command::LoadState(0), Command::Resume];
    let step = prop_oneof![
        8 => (keys, 1..40u32).prop_map(|(key, ticks)| Step::Hold(key, ticks)),
        3 => prop::sample::select(commands.to_vec()).prop_map(Step::Execute),
        1 => (0..120u32).prop_map(Step::Delay),
        1 => any::<bool>().prop_map(Step::Full),
    ];
    prop::collection::vec(step, 10..50)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_most_that_was_earned_is_kept_however_storage_behaves(steps in steps()) {
        let mut rig = MemoryStore::new().play_with(carts::kite(), Options::default());
        let mut most = 0;
        for step in steps {
            match step {
                Step::Hold(key, ticks) => {
                    rig.send(Event::Key(key, true));
                    for _ in 0..ticks {
                        most = most.max(rig.wait(1).cart().gusts);
                    }
                    rig.send(Event::Key(key, false));
                }
                Step::Execute(command) => rig.shell.execute(command),
                Step::Delay(ticks) => rig.host.delay = ticks,
                Step::Full(is_full) => rig.store.set_full(is_full),
            }
            most = most.max(rig.wait(1).cart().gusts);
        }
        rig.store.set_full(false);
        prop_assert_eq!(gusts_kept(&rig.quit()).into_iter().max(), Some(most));
    }
}
