//! A real disk of 1 MiB that can be filled or made read-only, even for root.
//!
//! It is a tmpfs in a private mount namespace, so the rest of the machine never sees it.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::harness::{Process, eventually};

pub struct SmallDisk {
    /// Keeps the namespace alive.
    holder: Process,
    folder: PathBuf,
}

impl SmallDisk {
    pub fn at(folder: PathBuf) -> Self {
        fs::create_dir_all(&folder).unwrap();
        let script = r#"mount -t tmpfs -o size=1m small "$0" && echo mounted && exec cat"#;
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", script]).arg(&folder);
        let mut holder = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut line = String::new();
        BufReader::new(holder.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "mounted\n", "these tests need leave to make a user namespace");
        Self { holder, folder }
    }

    /// How the test reaches a file on the disk.
    pub fn path(&self, name: &str) -> PathBuf {
        let root = format!("/proc/{}/root", self.holder.0.id());
        Path::new(&root).join(self.folder.strip_prefix("/").unwrap()).join(name)
    }

    /// The same command, as the same process, where the disk is mounted. Root's power to ignore
    /// permissions is taken away.
    pub fn around(&self, inner: &Command) -> Command {
        let mut command = self.enter("setpriv");
        command.args(["--bounding-set=-dac_override", "env", "-C"]);
        command.arg(inner.get_current_dir().unwrap()).arg(inner.get_program());
        command.args(inner.get_args());
        for (name, value) in inner.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    /// Takes all the room that there is.
    pub fn fill(&self) {
        let mut ballast =
            File::options().create(true).append(true).open(self.path("ballast")).unwrap();
        let error = io::copy(&mut io::repeat(0).take(2 << 20), &mut ballast).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }

    pub fn make_room(&self) {
        fs::remove_file(self.path("ballast")).unwrap();
    }

    /// Mounts it again as `ro` or `rw`, once no file is open for writing.
    pub fn remount(&self, mode: &str) {
        let mut mount = self.enter("mount");
        mount.args(["-o", &format!("remount,bind,{mode}")]).arg(&self.folder);
        eventually(|| match mount.output().unwrap() {
            output if output.status.success() => Ok(()),
            output => Err(String::from_utf8_lossy(&output.stderr).into()),
        });
    }

    fn enter(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--mount", "--preserve-credentials", "--target"]);
        command.arg(self.holder.0.id().to_string()).arg(program).stdin(Stdio::null());
        command
    }
}
