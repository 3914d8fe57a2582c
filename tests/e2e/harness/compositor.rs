//! A headless Wayland compositor, which is sway.

use std::{
    fs::{self, File},
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::PathBuf,
    process::{Command, Stdio},
};

use dotori_machine::Image;
use serde_json::Value;
use tempfile::TempDir;

use super::{Process, eventually, virtual_keyboard::VirtualKeyboard};

const CONFIG: &str = "\
xwayland disable
swaybg_command -
default_border none
for_window [app_id=dotori] floating enable
";

/// The first name that sway tries.
const SOCKET: &str = "wayland-1";
const NOBODY: u32 = 65_534;

pub struct Compositor {
    pub(super) keyboard: VirtualKeyboard,
    pub(super) process: Process,
    folder: TempDir,
}

impl Compositor {
    pub fn start(scale_factor: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let output = format!("output HEADLESS-1 mode 1280x800 scale {scale_factor}");
        fs::write(path("config"), format!("{CONFIG}{output}\n")).unwrap();

        let mut command = Command::new("sway");
        command.arg("--config").arg(path("config")).current_dir(folder.path());
        command.env("XDG_RUNTIME_DIR", folder.path()).env("SWAYSOCK", path("control"));
        command.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
        command.stdin(Stdio::null()).stderr(File::create(path("log")).unwrap());
        // sway does not run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            chown(path("config"), Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let process = Process::start(&mut command);
        let keyboard = eventually(|| {
            VirtualKeyboard::connect(&path(SOCKET))
                .map_err(|error| format!("{error}\n{}", fs::read_to_string(path("log")).unwrap()))
        });
        Self { keyboard, process, folder }
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(SOCKET)
    }

    /// Runs one of sway's commands on the window that has the focus.
    #[track_caller]
    pub fn order(&self, command: &str) {
        let answer = self.ask(&[command]);
        assert_eq!(answer[0]["success"], true, "{command}: {answer}");
    }

    /// What sway knows of a process's window. It is an error to have none, or several.
    pub fn window_of(&self, process: u32) -> Result<Value, String> {
        let mut windows = Vec::new();
        let mut nodes = vec![self.ask(&["--type", "get_tree"])];
        while let Some(node) = nodes.pop() {
            for list in ["nodes", "floating_nodes"] {
                nodes.extend(node[list].as_array().cloned().unwrap_or_default());
            }
            if node["pid"] == process {
                windows.push(node);
            }
        }
        let [window] = <[Value; 1]>::try_from(windows)
            .map_err(|windows| format!("the process has {} windows", windows.len()))?;
        Ok(window)
    }

    /// The physical pixels of a process's window.
    pub fn screenshot(&self, process: u32) -> Result<Image, String> {
        let rect = &self.window_of(process)?["rect"];
        let region = format!("{},{} {}x{}", rect["x"], rect["y"], rect["width"], rect["height"]);
        let mut grim = Command::new("grim");
        grim.args(["-l", "1", "-g", &region, "-"]).env("WAYLAND_DISPLAY", self.socket());
        let output = grim.env("XDG_RUNTIME_DIR", self.folder.path()).output();
        let output = output.expect("cannot start grim");
        Image::from_png(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
    }

    fn ask(&self, arguments: &[&str]) -> Value {
        let mut swaymsg = Command::new("swaymsg");
        swaymsg.arg("--socket").arg(self.folder.path().join("control")).args(arguments);
        let output = swaymsg.output().expect("cannot start swaymsg");
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("swaymsg: {output:?}"))
    }
}
