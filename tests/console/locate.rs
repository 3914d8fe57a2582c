//! Finds the console that has the tests' own carts.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

/// The path of `test-console`. `cargo test` builds it, but not when told to run one test binary,
/// and then it is built here. `DOTORI_TEST_CONSOLE` names another build, such as a release one.
pub fn test_console() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        if let Some(path) = env::var_os("DOTORI_TEST_CONSOLE") {
            return path.into();
        }
        let folder = Path::new(env!("CARGO_BIN_EXE_dotori")).with_file_name("examples");
        let path = folder.join("test-console").with_extension(env::consts::EXE_EXTENSION);
        if is_fresh(&path) != Some(true) {
            let mut cargo = Command::new(env!("CARGO"));
            // The whole workspace has the features that `cargo test --workspace` built with.
            cargo.args(["build", "--quiet", "--workspace", "--example", "test-console"]);
            cargo.args((!cfg!(debug_assertions)).then_some("--release"));
            let built = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
            assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        }
        path
    });
    &PATH
}

/// Whether a program is newer than every source that Cargo lists beside it.
fn is_fresh(program: &Path) -> Option<bool> {
    let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    let built = modified(program)?;
    let list = fs::read_to_string(program.with_extension("d")).ok()?.replace("\\ ", "\0");
    let mut sources = list.split_once(": ")?.1.split_whitespace();
    Some(sources.all(|source| modified(source.replace('\0', " ").as_ref()) <= Some(built)))
}
