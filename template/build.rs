//! Turns the files in `assets` into the constants of the `assets` module.

fn main() {
    dotori_build::assets();
}
