//! Imports the assets, and checks the maps.

fn main() {
    let builder = dotori_build::Builder::new().check_maps(|map| match map.size() {
        (..=40, ..=22) => Ok(()),
        _ => Err(map.error("the map does not fit the screen", "Make it smaller")),
    });
    builder.run();
}
