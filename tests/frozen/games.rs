//! The cartridges and replays of 0.1.

use std::{collections::BTreeMap, fs, iter::successors};

use dotori_cartridge::Cartridge;
use dotori_machine::{Game, Input, Replay, testing::mashed};
use dotori_sdk::Rng;
use serde::Deserialize;

use crate::{
    frozen,
    sandbox::{Exit, Sandbox},
};

const GAMES: [&str; 5] = ["dino", "duel", "frog", "platformer", "snake"];

/// A whole run, as CRC-32s.
#[derive(Debug, Deserialize, PartialEq)]
struct Digest {
    ticks: u32,
    checks: usize,
    /// Of each tick's `Frame::hash`, little-endian.
    pictures: u32,
    /// Of each sample, little-endian.
    samples: u32,
    /// Of the save at the end.
    save: u32,
}

fn expected(id: &str) -> Digest {
    let text = fs::read_to_string(frozen("digests.toml")).unwrap();
    toml::from_str::<BTreeMap<String, Digest>>(&text).unwrap().remove(id).unwrap()
}

fn cartridge(id: &str) -> Game {
    Cartridge::open(frozen(&format!("cartridges/{id}.cart"))).unwrap().game().unwrap()
}

fn replay(id: &str) -> Replay {
    Replay::open(frozen(&format!("replays/{id}.replay"))).unwrap()
}

#[test]
fn each_cartridge_gives_the_same_pictures_samples_and_save() {
    for id in GAMES.into_iter().chain(["sampler"]) {
        let [mut pictures, mut samples] = [(); 2].map(|()| crc32fast::Hasher::new());
        let mut save = 0;
        let verified = replay(id).verify_with(&cartridge(id), |machine| {
            if machine.tick() > 0 {
                pictures.update(&machine.frame().hash().to_le_bytes());
                samples.update(machine.samples().map(i16::to_le_bytes).as_flattened());
                save = crc32fast::hash(machine.save_data());
            }
        });
        let verified = verified.unwrap_or_else(|error| panic!("{id}: {error}"));
        let pictures = pictures.finalize();
        let samples = samples.finalize();
        let found =
            Digest { ticks: verified.ticks, checks: verified.checks, pictures, samples, save };
        assert_eq!(found, expected(id), "{id}");
    }
}

#[test]
fn each_bundled_game_plays_its_replay_with_the_same_sound() {
    const WAV_HEADER_BYTES: usize = 44;
    for id in GAMES {
        let sandbox = Sandbox::new();
        sandbox.write("old.replay", fs::read(frozen(&format!("replays/{id}.replay"))).unwrap());
        sandbox.dotori(&format!("verify {id} --replay old.replay")).succeeds();
        sandbox.dotori(&format!("render {id} --replay old.replay -o old.wav")).succeeds();
        let samples = crc32fast::hash(&sandbox.read("old.wav")[WAV_HEADER_BYTES..]);
        assert_eq!(samples, expected(id).samples, "{id}");
    }
}

/// Has the bundled game match its frozen cartridge on every tick, and not only at a few checks.
fn assert_bundled_matches(old: &Game, seed: u64, inputs: impl Iterator<Item = Input>) {
    let mut replay = Replay::new(old, seed, &[]);
    let mut machine = replay.start(old).unwrap();
    for input in inputs {
        machine.update(input).unwrap();
        replay.push(input);
        replay.push_check(machine.draw().unwrap().hash());
    }
    let sandbox = Sandbox::new();
    sandbox.write("old.replay", replay.to_string());
    sandbox.dotori(&format!("verify {} --replay old.replay", old.info().id)).succeeds();
}

#[test]
fn a_bundled_game_that_changes_keeps_its_old_cartridge() {
    for id in GAMES {
        let old = cartridge(id);
        let played = replay(id);
        assert_bundled_matches(&old, played.seed(), played.inputs());
        // Random play wanders into menus and modes that the replay leaves out.
        for seed in 1..=3 {
            let mut rng = Rng::new(seed);
            let random = successors(Some(Input::NONE), |&last| Some(mashed(last, &old, &mut rng)));
            assert_bundled_matches(&old, seed, random.take(1200));
        }
    }
}
