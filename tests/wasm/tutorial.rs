//! Follows the tutorial: writes each file that it gives, and runs each of its `sh` blocks.

#![cfg(unix)]

use std::{fs, path::Path};

use crate::support::*;

/// `run` needs a window, so the script loads and draws the same cart with none.
const PRELUDE: &str = r#"set -eux
dotori() { if [ "$1" = run ]; then "$DOTORI" render "$2" -o "$DOTORI_HOME.png"; else "$DOTORI" "$@"; fi; }
cargo() { "$CARGO" "$@"; }
"#;

/// The file that a paragraph introduces by ending in its name and a colon.
fn file_named_by(prose: &str) -> Option<&str> {
    prose.trim_end().strip_suffix("`:")?.rsplit('`').next()
}

#[test]
#[ignore = "needs the wasm32 target"]
fn the_tutorial_leads_to_a_cartridge() {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/tutorial.md")).unwrap();
    let pieces: Vec<_> = page.split("```").collect();
    let mut script = String::from(PRELUDE);
    for [prose, block] in pieces.as_chunks().0 {
        match (block.split_once('\n').unwrap(), file_named_by(prose)) {
            // These install things.
            (("console", _), _) => {}
            (("sh", commands), _) => script += commands,
            ((_, text), Some(file)) => script += &format!("cat > {file} <<'END'\n{text}END\n"),
            _ => panic!("this block is neither a command nor a file:\n{block}"),
        }
    }
    let scratch = scratch();
    let mut shell = command("sh", scratch.path());
    shell.args(["-c", &script]).env("DOTORI", DOTORI).env("CARGO", env!("CARGO"));
    let Said { out: printed, err: log } = shell.exits_with(0);
    assert!(!log.contains("warning"), "{log}");
    assert_eq!(printed.matches("2 passed").count(), 2, "{printed}");

    let cart = scratch.path().join("forage");
    let verified = dotori(&cart, "verify forage.cart --replay demo.replay").succeeds();
    assert!(verified.contains("played 1200 ticks"), "{verified}");
}
