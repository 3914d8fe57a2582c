//! Sound text, as effects and as a tune. What is accepted must play.
#![no_main]

use dotori_fuzz::{assets, script::Stage, seeds};
use dotori_sdk::abi::op;

const MAX_EFFECTS: usize = 4;
const TICKS: u32 = 24;

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    if let Some(pack) = assets::import(&["sound.sfx"], input) {
        let ids = 0..pack.sounds.len().min(MAX_EFFECTS) as u8;
        let commands: Vec<_> = ids.flat_map(|id| [op::PLAY, id, 0, 0, 100]).collect();
        assert!(Stage::new(&pack.to_bytes()).play(&[&commands], TICKS));
    }
    if let Some(pack) = assets::import(&["sound.music"], input) {
        assert!(Stage::new(&pack.to_bytes()).play(&[&[op::MUSIC, 0, 0]], TICKS));
    }
});

fn write_corpus() {
    seeds::write_corpus("sound", [seeds::all("sfx"), seeds::all("music")].concat());
}
