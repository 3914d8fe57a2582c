//! Imports the console's own art and sounds, and notes what it is built from.

fn main() {
    // A published package has no SDK beside it, so `dotori new` must name the published one.
    if !std::path::Path::new("crates/sdk").exists() {
        println!("cargo::rustc-env=DOTORI_BUILT_FROM_PACKAGE=1");
    }
    dotori_build::Builder::new().folder("assets/shell").run();
}
