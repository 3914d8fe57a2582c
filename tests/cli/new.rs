//! `dotori new`.

use std::path::Path;

use crate::{
    files::files_under,
    sandbox::{Exit, Sandbox},
};

#[test]
fn new_never_replaces_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("README.md", "mine");
    sandbox.dotori("new .").succeeds();
    assert_eq!(sandbox.read("README.md"), b"mine");
    sandbox.write("src/lib.rs", "mine");
    sandbox.dotori("new .").fails_saying("is there already");
    assert_eq!(sandbox.read("src/lib.rs"), b"mine");

    sandbox.dotori("new README.md").fails_saying("a file stands where its folder should be");
    sandbox.dotori("new other --sdk nowhere").fails_saying("nowhere has no crates/sdk");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn new_writes_every_file_of_the_template() {
    let sandbox = Sandbox::new();
    sandbox.dotori("new whole").succeeds();
    let cart = sandbox.path("whole");
    let template = Path::new(env!("CARGO_MANIFEST_DIR")).join("template");
    for file in files_under(&template) {
        let name = file.strip_prefix(&template).unwrap().to_str().unwrap();
        let name = name.trim_end_matches(".in").replace("gitignore", ".gitignore");
        assert!(cart.join(&name).is_file(), "{name} is missing");
    }
}

#[test]
fn a_new_cart_joins_a_workspace_that_lists_it() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['games/*']");
    sandbox.dotori("new games/moth").succeeds();
    let workspace = sandbox.cargo("metadata --no-deps --format-version=1").succeeds();
    assert!(workspace.contains(r#""name":"moth""#));
    sandbox.dotori("pack").fails_saying("Give the folder of one cart");
}
