//! The cartridges and replays of 0.1.

use std::{collections::BTreeMap, fs};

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

#[test]
fn each_cartridge_gives_the_same_pictures_samples_and_save() {
    for id in GAMES.into_iter().chain(["sampler"]) {
        let replay = Replay::open(frozen(&format!("replays/{id}.replay"))).unwrap();
        let [mut pictures, mut samples] = [(); 2].map(|()| crc32fast::Hasher::new());
        let mut save = 0;
        let verified = replay.verify_with(&cartridge(id), |machine| {
            if machine.tick() > 0 {
                pictures.update(&machine.frame().hash().to_le_bytes());
                samples.update(machine.samples().map(i16::to_le_bytes).as_flattened());
                save = crc32fast::hash(machine.save_data());
            }
        });
        let verified = verified.unwrap_or_else(|error| panic!("{id}: {error}"));
        let (pictures, samples) = (pictures.finalize(), samples.finalize());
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

/// Random play wanders into menus and modes that the frozen replay leaves out.
#[test]
fn a_bundled_game_that_changes_keeps_its_old_cartridge() {
    for (id, seed) in GAMES.into_iter().flat_map(|id| [1, 2, 3].map(|seed| (id, seed))) {
        let (old, mut rng, mut input) = (cartridge(id), Rng::new(seed), Input::NONE);
        let mut replay = Replay::new(&old, seed, &[]);
        let mut machine = replay.start(&old).unwrap();
        for _ in 0..60 {
            for _ in 0..20 {
                input = mashed(input, &old, &mut rng);
                machine.update(input).unwrap();
                replay.push(input);
            }
            replay.push_check(machine.draw().unwrap().hash());
        }
        let sandbox = Sandbox::new();
        sandbox.write("old.replay", replay.to_string());
        sandbox.dotori(&format!("verify {id} --replay old.replay")).succeeds();
    }
}
