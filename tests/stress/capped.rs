//! Runs a command with 1 GiB of address space and a cap on its time, and prints what it used.

use std::{fs, path::Path, time::Duration};

use dotori_machine::Image;
use tempfile::{NamedTempFile, TempDir};

use crate::support::{DOTORI, Exit, Said, command, scratch};

/// The caps are seconds of processor time, which a busy machine does not stretch.
const AT_THE_LIMIT: u32 = 120;
const OVER_THE_LIMIT: u32 = 5;
/// For a command that hangs with no work to do.
pub const WALL_TIME: Duration = Duration::from_secs(900);

/// The arguments with which `prlimit` runs the program that follows them, as the same process.
pub fn caps() -> [String; 2] {
    caps_of(AT_THE_LIMIT)
}

fn caps_of(seconds: u32) -> [String; 2] {
    [format!("--as={}", 1 << 30), format!("--cpu={seconds}")]
}

/// A folder in which the console runs under the caps.
pub struct Capped(TempDir);

impl Capped {
    pub fn new() -> Self {
        Self(scratch())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path().join(name), bytes).unwrap();
        self
    }

    pub fn picture(&self, name: &str) -> Image {
        Image::from_png(&fs::read(self.path().join(name)).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn works(&self, arguments: &str) -> Said {
        self.run(arguments, AT_THE_LIMIT, 0)
    }

    /// It must soon exit with 1, and say all of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let said = self.run(arguments, OVER_THE_LIMIT, 1).err;
        let says_all = words.iter().all(|word| said.contains(word));
        assert!(said.starts_with("error: ") && says_all, "no {words:?} in {said}");
    }

    #[track_caller]
    fn run(&self, arguments: &str, seconds: u32, code: i32) -> Said {
        let figures = NamedTempFile::new().unwrap();
        let mut time = command("time", self.path());
        time.args(["-q", "-f", "%U %S %M", "-o"]).arg(figures.path());
        time.args(["timeout", &WALL_TIME.as_secs().to_string(), "prlimit"]).args(caps_of(seconds));
        let said = time.arg(DOTORI).args(arguments.split(' ')).exits_with(code);

        let figures = fs::read_to_string(figures.path()).unwrap();
        let figures: Vec<f32> = figures.split_whitespace().flat_map(str::parse).collect();
        let seconds = figures[0] + figures[1];
        let mebibytes = figures[2] / 1024.0;
        println!("{seconds:6.2} s {mebibytes:4.0} MiB  exit {code}  dotori {arguments}");
        said
    }
}
