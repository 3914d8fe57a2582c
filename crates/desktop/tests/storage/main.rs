//! The shell's storage on a real disk, with real threads and processes.

mod files;
mod records;
#[cfg(unix)]
mod stalled;
