//! Runs the console and Cargo as an author would.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const DOTORI: &str = env!("CARGO_BIN_EXE_dotori");

/// A temporary folder with a space in its name.
pub fn scratch() -> TempDir {
    tempfile::Builder::new().prefix("dotori test ").tempdir().unwrap()
}

pub fn command(program: impl AsRef<Path>, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("wasm");
    command.current_dir(folder).env("CARGO_TARGET_DIR", target).env_remove("DOTORI_UPDATE");
    command.env("DOTORI_HOME", folder.join(".dotori")).env("CARGO_TERM_COLOR", "never");
    command.envs(env::var_os("DOTORI_WASM_RUSTC").map(|rustc| ("RUSTC", rustc)));
    command
}

pub fn dotori(folder: &Path, arguments: &str) -> Command {
    let mut command = command(DOTORI, folder);
    command.args(arguments.split(' '));
    command
}

pub fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut command = command(env!("CARGO"), folder);
    command.args(arguments.split(' '));
    command
}

/// Runs a command to its end.
pub trait Finish {
    /// What it printed on stdout and on stderr, if it exits with this code.
    fn exits_with(&mut self, code: i32) -> (String, String);

    /// Its stdout.
    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.exits_with(0).0
    }

    /// It must exit with 1 and say `words`, with no panic of its own.
    #[track_caller]
    fn fails_saying(&mut self, words: &str) {
        let (_, stderr) = self.exits_with(1);
        assert!(
            stderr.contains(words) && !stderr.contains("BACKTRACE"),
            "no {words:?} in {stderr}"
        );
    }
}

impl Finish for Command {
    #[track_caller]
    fn exits_with(&mut self, code: i32) -> (String, String) {
        let output = self.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
        assert_eq!(output.status.code(), Some(code), "{self:?}\n{out}\n{err}");
        (out, err)
    }
}

/// Runs `dotori new`. Tests share a target folder, so each must use a name of its own.
pub fn new_cart(parent: &Path, name: &str) -> PathBuf {
    dotori(parent, "new").arg(name).succeeds();
    parent.join(name)
}

#[track_caller]
pub fn replace_in(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from), "{} has no {from:?}", file.display());
    fs::write(file, text.replace(from, to)).unwrap();
}

/// Every file under a folder.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}
