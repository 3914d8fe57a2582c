//! A cart being played: its run, its save, and everything that moves it through time.

mod cost;
mod folder;
mod history;
mod jump;
mod report;
mod saver;
mod session;
mod tape;
mod timeline;

pub use cost::Cost;
pub use folder::{Answer, rival_of};
pub use history::MOST_BYTES as MOST_HISTORY_BYTES;
#[cfg(test)]
pub use session::READY_TICKS;
pub use session::{Motion, Options, Session};
pub use tape::{Samples, Tape};
pub use timeline::Timeline;
