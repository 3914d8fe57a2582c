//! Everything that the console reads from disk or keeps there.

mod aside;
mod home;
mod library;
mod save;
mod states;

pub use aside::{Aside, cannot_write, write_aside};
pub use home::{Home, abbreviated, files_in, make_folder_for, next_numbered};
pub use library::{Library, Loaded};
pub use save::{Backup, SaveFile};
pub use states::{StateSummary, States};
