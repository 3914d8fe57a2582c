//! A CSV map and then its legend, if it has one.
#![no_main]

use dotori_fuzz::{assets, seeds};

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    assets::import(&["levels/map.csv", "levels/map.toml"], input);
});

fn write_corpus() {
    let pond = "examples/gallery/assets/pond.csv";
    let with_keys = b"sep=;\n\"#\";3,0;@\n-2147483645; 1E+00 ;\n";
    let legend = seeds::file("fuzz/seeds/legend.toml");
    let maps = [seeds::file(pond), with_keys.into()];
    let with_legends = maps.clone().map(|map| [map, legend.clone()].join(&assets::NEXT_FILE));
    seeds::write_corpus("csv", [maps, with_legends].concat());
}
