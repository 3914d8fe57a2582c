//! A folder to run commands in, with no display and a home of its own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::locate::test_console;

pub struct Sandbox(TempDir);

/// What a command wrote.
pub struct Said {
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    /// The names of what the folder holds.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// A command for the console as it ships, with arguments that are split at spaces.
    pub fn dotori(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_dotori").as_ref(), arguments)
    }

    /// The same, for the console with the tests' own carts.
    pub fn console(&self, arguments: &str) -> Command {
        self.command(test_console(), arguments)
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("DOTORI_HOME", self.path("home")).env("NO_COLOR", "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }
}

pub trait Exit {
    fn exits_with(&mut self, code: i32) -> Said;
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
