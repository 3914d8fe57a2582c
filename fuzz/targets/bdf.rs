//! A BDF font and then its sidecar, if it has one.
#![no_main]

use dotori_fuzz::{assets, seeds};

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    // That key names folders to read, which could be anywhere.
    if !input.windows(7).any(|word| word == b"used_in") {
        assets::import(&["font.bdf", "font.toml"], input);
    }
});

fn write_corpus() {
    let font = seeds::file("examples/gallery/assets/twig.bdf");
    let sidecar = "line_height = 9\nkeep = 'Dé'\nkeep_ranges = ['à-ÿ', 'U+AC00-U+AC0F']";
    seeds::write_corpus("bdf", [[&font, sidecar.as_bytes()].join(&assets::NEXT_FILE), font]);
}
