//! Everything that the console reads from disk or keeps there. `docs/spec/storage.md` has the layout.

mod aside;
mod file_kind;
mod folder;
mod home;
mod installed;
mod library;
mod owners;
mod partial;
mod recording;
mod retry;
mod save;
mod states;

pub use aside::{Aside, write_aside, write_numbered};
pub use file_kind::FileKind;
pub use folder::{cannot_write, files_in, files_under, make_folder_for};
pub use home::{Home, abbreviated};
pub use installed::{Installed, newest};
pub use library::{Library, Loaded};
pub use owners::{Owner, Owners};
pub use recording::write_recording;
pub use save::{Backup, SaveFile};
pub use states::{StateSummary, States};
