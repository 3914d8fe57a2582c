//! Imports the cart's assets.

fn main() {
    dotori_build::assets();
}
