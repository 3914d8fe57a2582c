//! The bundled games' records, through everything that could take one away.

use std::fs;

use dotori_dino::Dino;
use dotori_machine::{Machine, Replay};

use super::{
    frozen::{self, FROZEN},
    rig::{Disk, Rig},
};
use crate::{
    BUNDLED,
    shell::{Options, Shell, input::KeyCode::*, menu::Command, save_text::records_text},
    storage::{Loaded, SaveFile},
};

fn play_on(disk: &Disk, cart: Loaded) -> Rig {
    let options = Options { seed: Some(7), ..Options::default() };
    disk.start(BUNDLED, |console| Shell::playing(console, cart, options))
}

fn bundled(id: &str) -> Loaded {
    Loaded::bundled(BUNDLED.iter().find(|cart| cart.id() == id).unwrap())
}

fn best(rig: &Rig) -> u32 {
    rig.timeline().machine().unwrap().cart::<Dino>().unwrap().best()
}

/// Starts a run of Dino, and runs on until the first cactus ends it.
fn score(rig: &mut Rig) -> &mut Rig {
    rig.wait(30).tap(&[Space]).wait(30).tap(&[Space]).wait(600)
}

fn records(rig: &Rig) -> String {
    records_text(rig.session().saves().records())
}

#[test]
fn dinos_best_outlives_a_rewind_to_the_title() {
    let mut rig = play_on(&Disk::new(), bundled("dino"));
    let earned = best(score(&mut rig));
    assert!(earned > 0);
    assert_eq!(best(rig.hold(Backspace, 400).settle()), 0);
    assert_eq!(records(&rig), format!("Best {earned}"));
    assert_eq!(best(rig.choose("Restart")), earned);
    assert_eq!(best(&play_on(&rig.quit(), bundled("dino"))), earned);
}

#[test]
fn rewind_a_state_a_step_and_reduced_speed_each_mark_a_record_as_assisted() {
    let aids: [fn(&mut Rig); 4] = [
        |rig| _ = rig.wait(5).hold(Backspace, 1),
        |rig| {
            rig.shell.obey(Command::SaveState(0));
            rig.settle().shell.obey(Command::LoadState(0));
        },
        |rig| _ = rig.tap(&[F7, F5]),
        |rig| rig.shell.console.override_settings().speed = 75,
    ];
    for (index, aid) in aids.into_iter().enumerate() {
        let mut rig = play_on(&Disk::new(), bundled("dino"));
        aid(&mut rig);
        score(rig.settle());
        let rig = play_on(&rig.quit(), bundled("dino"));
        assert_eq!(records(&rig), format!("Best {} (assisted)", best(&rig)), "aid {index}");
    }
}

#[test]
fn the_menu_shows_the_records_of_an_old_save() {
    let mut rig = frozen::play("snake");
    *rig.shell.console.override_settings() = Default::default();
    assert_eq!(records(&rig), "Arcade 1280");
    rig.shell.obey(Command::LoadState(0));
    rig.settle().wait(10).tap(&[Escape]).wait(200).snapshot("menu-records");
    assert_eq!(records(&frozen::play("platformer")), "Jumps spared 35");
}

/// Everything that the five games' 0.1 saves hold but for a choice of hat or theme.
#[test]
fn every_earned_value_of_an_old_save_is_a_record() {
    use dotori_sdk::abi::save;
    for game in BUNDLED {
        let id = game.id();
        let old = SaveFile::new(format!("{FROZEN}/home/saves/{id}").into()).load().unwrap().save;
        let disk = frozen::play(id).quit();
        fs::remove_file(disk.path(&format!("saves/{id}/current.save"))).unwrap();
        let _ = fs::remove_file(disk.path(&format!("saves/{id}/previous.save")));
        let started = play_on(&disk, bundled(id)).timeline().inputs().save_data().to_vec();
        let kept: Vec<_> = save::entries(save::body(&started).unwrap()).collect();
        let mut earned = save::entries(save::body(&old).unwrap())
            .filter(|entry| !matches!(entry.name, b"hat" | b"night"))
            .peekable();
        assert!(earned.peek().is_some(), "{id}");
        for entry in earned {
            assert!(kept.contains(&entry), "{id} lost {}", entry.name.escape_ascii());
        }
    }
}

#[test]
fn dinos_old_cartridge_shares_the_record_and_cannot_lower_it() {
    let old = Loaded::from_file(format!("{FROZEN}/cartridges/dino.cart").as_ref()).unwrap();
    let disk = frozen::play("dino").quit();
    fs::remove_file(disk.path("settings.toml")).unwrap();
    let mut rig = play_on(&disk, old.clone());
    assert_eq!(records(&rig), "Best 688");

    // A state from a first run, in which any score is the best.
    let frame = Machine::new(&old.game, 7, &[]).unwrap().draw().unwrap().to_image();
    let states = rig.session().states(&rig.shell.console);
    states.store(5, &Replay::new(&old.game, 7, &[]), old.cartridge.as_ref(), &frame).unwrap();
    rig.shell.obey(Command::LoadState(5));
    let machine = score(rig.settle().says("State loaded")).timeline().machine().unwrap();
    assert!(machine.cart::<Dino>().is_none() && !machine.save_data().is_empty());
    assert_eq!(best(&play_on(&rig.quit(), bundled("dino"))), 688);
}

#[test]
fn a_damaged_records_file_is_kept_and_made_again_from_the_save() {
    let disk = frozen::play("dino").quit();
    let path = disk.path("saves/dino/current.records");
    let good = fs::read(&path).unwrap();
    fs::write(&path, &good[..good.len() - 1]).unwrap();
    let mut rig = play_on(&disk, bundled("dino"));
    assert_eq!(best(rig.says("current.records is damaged")), 688);
    rig.quit();
    assert_eq!(fs::read(path).unwrap(), good);
    assert!(disk.path("saves/dino/damaged-0001.records").exists());
}
