//! A cart being played: its run, its save, and everything that moves it through time.

mod history;
mod jump;
mod saver;
mod session;
mod tape;
mod timeline;

pub use session::{Motion, Options, Session};
pub use tape::{Samples, Tape};
pub use timeline::Timeline;
