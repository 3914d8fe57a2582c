//! Imports the assets, and refuses a level that could not be played.

mod check;

fn main() {
    dotori_build::Builder::new().check_maps(check::level).run();
}
