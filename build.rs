//! Notes what the console is built from.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A published package has no SDK beside it, so `dotori new` must name the published one.
    if !std::path::Path::new("crates/sdk").exists() {
        println!("cargo::rustc-env=DOTORI_BUILT_FROM_PACKAGE=1");
    }
}
