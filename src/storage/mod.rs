//! Everything that the console reads from disk or keeps there. `docs/spec/storage.md` has the layout.

mod aside;
mod folder;
mod home;
mod library;
mod owners;
mod partial;
mod save;
mod states;

pub use aside::{Aside, write_aside, write_numbered};
pub use folder::{cannot_write, files_in, make_folder_for};
pub use home::{Home, abbreviated};
pub use library::{Library, Loaded};
pub use owners::{Owner, Owners};
pub use save::{Backup, SaveFile};
pub use states::{StateSummary, States};
