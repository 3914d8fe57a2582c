//! Runs a command to its end, and checks how it ended.

use std::process::Command;

/// What a command wrote.
pub struct Said {
    pub out: String,
    pub err: String,
}

pub trait Exit {
    fn exits_with(&mut self, code: i32) -> Said;

    /// Its stdout.
    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.exits_with(0).out
    }

    /// It must exit with 1 and say `words`, with no panic of its own.
    #[track_caller]
    fn fails_saying(&mut self, words: &str) {
        let err = self.exits_with(1).err;
        assert!(err.contains(words) && !err.contains("BACKTRACE"), "no {words:?} in {err}");
    }
}

impl Exit for Command {
    #[track_caller]
    fn exits_with(&mut self, code: i32) -> Said {
        let output = self.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{self:?}\n{out}{err}");
        Said { out, err }
    }
}
