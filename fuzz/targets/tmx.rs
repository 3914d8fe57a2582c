//! A Tiled map in XML, then a tileset and a template that it may link to.
#![no_main]

use dotori_fuzz::{assets, seeds, tiled};

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    assets::import(&["map.tmx", "set.tsx", "thing.tx"], &tiled::encode_layers(input));
});

fn write_corpus() {
    let linked = ["fuzz/seeds/map.tmx", "fuzz/seeds/set.tsx", "fuzz/seeds/thing.tx"];
    seeds::write_corpus("tmx", seeds::all("tmx").into_iter().chain([assets::joined(&linked)]));
}
