//! A Tiled map in JSON, then a tileset and a template that it may link to.
#![no_main]

use dotori_fuzz::{assets, seeds, tiled};

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    assets::import(&["map.tmj", "set.tsj", "thing.tj"], &tiled::encode_layers(input));
});

fn write_corpus() {
    let linked = ["fuzz/seeds/map.tmj", "fuzz/seeds/set.tsj", "fuzz/seeds/thing.tj"];
    seeds::write_corpus("tmj", [assets::joined(&linked), seeds::file("fuzz/seeds/old.tmj")]);
}
