//! Tells the terminal of a crash, and writes the replay that brings it about again.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dotori_machine::Crash;

use super::Timeline;
use crate::{
    storage::{Home, write_numbered},
    terminal,
};

/// Gives the replay's path, or why there is none.
pub(super) fn report_crash(crash: &Crash, timeline: &Timeline, home: &Home) -> Result<PathBuf> {
    terminal::note(format_args!("error: {crash}"));
    let written = write_replay(crash, timeline, home);
    match &written {
        Ok(path) => terminal::note(format_args!("{} is a replay of the crash", path.display())),
        Err(error) => terminal::warn(error),
    }
    written
}

fn write_replay(crash: &Crash, timeline: &Timeline, home: &Home) -> Result<PathBuf> {
    timeline.ensure_recorded()?;
    write_numbered(&home.crashes(), &timeline.cart().game.info().id, "replay", |file| {
        write!(file, "{}", timeline.recording())?;
        Ok(crash.to_string().lines().try_for_each(|line| writeln!(file, "# {line}"))?)
    })
}
