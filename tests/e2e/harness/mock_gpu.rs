//! A GPU that fails on request: Mesa's simulated one, behind a mock of the Vulkan loader.

use std::{fs, path::Path, process::Command};

use super::Desktop;

/// What the mock writes to the console's stderr when it first fails.
pub const FAILING: &str = "mock GPU: failing";

/// Makes a console choose its own presenter, and find a GPU with one of these faults:
///
/// | Fault | What fails |
/// |---|---|
/// | `swapchain` | Creating a swap chain |
/// | `present_lost`, `submit_lost` | The device is lost in that call, from the 60th frame |
/// | `outdated_twice` | The 60th and 61st tries to acquire a frame |
/// | `outdated_ever` | Every try from the 60th |
pub fn install(desktop: &Desktop, console: &mut Command, fault: &str) {
    let found = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap();
    let loader = String::from_utf8(found.stdout).unwrap();
    assert!(Path::new(loader.trim()).is_absolute(), "the Vulkan loader is not installed");

    let folder = desktop.path("mock gpu");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mock.c"), include_str!("mock_gpu.c")).unwrap();
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", "libvulkan.so.1", "mock.c", "-ldl"]);
    cc.arg(format!("-DLOADER=\"{}\"", loader.trim()));
    assert!(cc.current_dir(&folder).status().unwrap().success());

    console.env("LD_LIBRARY_PATH", folder).env("GPU_FAULT", fault).env_remove("DOTORI_PRESENTER");
}
