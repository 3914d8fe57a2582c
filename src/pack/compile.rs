//! Runs a build, and reads Cargo's messages for what it made.

use std::{
    io::Read,
    path::PathBuf,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use cargo_metadata::{CompilerMessage, Message, PackageId, diagnostic::DiagnosticLevel};

use super::{flags::Mode, tools};

/// The files of a finished build.
pub(super) struct Artifacts {
    pub module: PathBuf,
    /// Where the cart's `build.rs` wrote, if it has one.
    pub out_dir: Option<PathBuf>,
}

/// The compiler's own words, as plain text.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileError(String);

pub(super) fn run(
    mut cargo: Command,
    package: &PackageId,
    mode: Mode,
    stop: &AtomicBool,
) -> Result<Artifacts> {
    let stderr = if mode == Mode::Full { Stdio::inherit() } else { Stdio::piped() };
    let spawned = cargo.stdout(Stdio::piped()).stderr(stderr).spawn();
    let mut child = spawned.map_err(|cause| tools::cannot_run(&cargo, &cause))?;
    let stdout = read_in_background(child.stdout.take());
    let stderr = read_in_background(child.stderr.take());
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if stop.load(Ordering::Relaxed) {
            child.kill()?;
            child.wait()?;
            bail!("the build was stopped");
        }
        thread::sleep(Duration::from_millis(10));
    };
    let stdout = stdout.join().unwrap_or_default();
    let stderr = stderr.join().unwrap_or_default();

    let mut module = None;
    let mut out_dir = None;
    let mut errors = String::new();
    for message in Message::parse_stream(stdout.as_bytes()) {
        match message? {
            Message::CompilerArtifact(artifact) if artifact.package_id == *package => {
                let mut files = artifact.filenames.into_iter();
                if let Some(file) = files.find(|file| file.extension() == Some("wasm")) {
                    module = Some(file.into());
                }
            }
            Message::BuildScriptExecuted(script) if script.package_id == *package => {
                out_dir = Some(script.out_dir.into());
            }
            Message::CompilerMessage(CompilerMessage { message, .. })
                if message.level == DiagnosticLevel::Error =>
            {
                errors += &message.rendered.unwrap_or(message.message);
            }
            _ => {}
        }
    }
    if !status.success() {
        match [&errors, &stderr].into_iter().find(|text| !text.trim().is_empty()) {
            Some(text) => bail!(CompileError(text.trim().into())),
            None if mode == Mode::Full => bail!("it does not build. Correct the errors above"),
            None => bail!("Cargo stopped with {status}"),
        }
    }
    Ok(Artifacts { module: module.context("Cargo made no WebAssembly module")?, out_dir })
}

/// Reads a pipe to its end on a thread, so that the child never waits for room in it.
fn read_in_background(pipe: Option<impl Read + Send + 'static>) -> thread::JoinHandle<String> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            // After an error, what was read is still the best account of the build.
            _ = pipe.read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&bytes).into()
    })
}
