//! A text map and then its legend.
#![no_main]

use dotori_fuzz::{assets, seeds};

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    assets::import(&["levels/map.txt", "levels/legend.toml"], input);
});

fn write_corpus() {
    let meadow = "examples/gallery/assets/levels/meadow.txt";
    let legends = ["examples/gallery/assets/levels/legend.toml", "fuzz/seeds/legend.toml"];
    seeds::write_corpus("text_map", legends.map(|legend| assets::joined(&[meadow, legend])));
}
