//! Compares a run with its recording, and says where they first differ.

use std::path::Path;

use super::references::{self, HOW_TO_ACCEPT, References};
use crate::Replay;

pub(super) fn compare(references: &References, path: &Path, run: &Replay) -> Result<(), String> {
    let path = references.root.join(path);
    let problem = match Replay::open(&path) {
        Ok(stored) if stored == *run => return Ok(()),
        _ if references.update => return references::write(&path, Ok(run.to_string().into())),
        Ok(stored) => {
            let how = difference(&stored, run);
            format!("this run is not the one recorded in {}: {how}", path.display())
        }
        Err(_) if !path.exists() => format!("there is no recording at {} yet", path.display()),
        Err(error) => error.to_string(),
    };
    Err(format!("{problem}.\n{HOW_TO_ACCEPT}"))
}

/// Describes the first difference between two replays that are not equal.
fn difference(stored: &Replay, run: &Replay) -> String {
    let headers = [
        ("cart's id", stored.cart_id() != run.cart_id()),
        ("cart's version", stored.cart_version() != run.cart_version()),
        ("seed", stored.seed() != run.seed()),
        ("starting save", stored.save_data() != run.save_data()),
    ];
    if let Some((header, _)) = headers.iter().find(|(_, differs)| *differs) {
        return format!("the {header} differs");
    }
    let input = (1..).zip(stored.inputs().zip(run.inputs())).find(|(_, (old, new))| old != new);
    let check = stored.checks().zip(run.checks()).find(|(old, new)| old.0 == new.0 && old != new);
    let found = [input.map(|(tick, _)| (tick, "input")), check.map(|(old, _)| (old.0, "picture"))];
    match found.into_iter().flatten().min() {
        Some((tick, what)) => format!("the {what} differs at tick {tick}"),
        None if stored.ticks() != run.ticks() => {
            format!("it has {} ticks, and the recording has {}", run.ticks(), stored.ticks())
        }
        None => "the file was not written by this test".into(),
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_failure_names_the_first_difference() {
        let dir = TempDir::new().unwrap();
        let run = |lines: &str, update| {
            let lines = lines.replace("check ", "check 000000000000000");
            let replay = format!("dotori-replay 1\n{lines}").parse().unwrap();
            compare(&References { root: dir.path().into(), update }, "a.replay".as_ref(), &replay)
        };
        let recorded = "5 a\ncheck 1\n5 b";
        assert!(run(recorded, false).unwrap_err().starts_with("there is no recording at"));
        run(recorded, true).unwrap();
        for (lines, expected) in [
            ("seed 2\n5 a", "the seed differs"),
            ("2 a\n3\ncheck 2\n5 b", "the input differs at tick 3"),
            ("5 a\ncheck 2\n5", "the picture differs at tick 5"),
            ("5 a\ncheck 1\n2 b", "it has 7 ticks, and the recording has 10"),
            ("5 a\n5 b", "the file was not written by this test"),
        ] {
            let message = run(lines, false).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
        assert_eq!(run(recorded, false), Ok(()));
    }
}
