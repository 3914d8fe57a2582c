//! The console's folders, and safe ways to write a file.

mod atomic_file;
mod file_kind;
mod file_store;
mod folder;
mod home;
mod partial;
mod recording;
mod retry;

pub use atomic_file::{AtomicFile, write_atomic, write_numbered};
pub use file_kind::FileKind;
pub use folder::{cannot_write, files_in, files_under, make_folder_for};
pub use home::{Home, abbreviated};
pub use recording::write_recording;
