//! What a console keeps of a cart's saves, with no storage: records, and what each write must
//! set aside. The console and the test kit share it.

mod change;
mod records;
#[cfg(test)]
mod tests;
mod tracker;

pub use change::{Displaced, Resolution, SaveChange};
pub use records::{Record, Records};
pub use tracker::SaveTracker;
