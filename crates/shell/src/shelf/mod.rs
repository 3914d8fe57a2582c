//! What the launcher and the menu show of a cart.

mod captions;
mod entry;

pub use captions::{Caption, Captions};
pub use entry::{Entry, SHELF_LABEL, Source};
