//! Imports the console's own art and sounds.

fn main() {
    dotori_build::assets();
}
