//! A cart's code as the machine sees it, whether it is linked in or runs in a sandbox.
//!
//! Only the console's own crates implement these, and they may change in any release.

use std::any::Any;

use crate::{Fault, Input};

/// Code that can be started any number of times.
pub trait Code: Send + Sync {
    /// Builds the cart's first state.
    fn start(&self, seed: u64, save: &[u8]) -> Result<Box<dyn Program>, Fault>;
}

/// A started cart. After a fault, none of its methods is called again.
pub trait Program: Any + Send {
    /// Runs one tick.
    fn update(&mut self, input: Input) -> Result<(), Fault>;

    /// Calls the cart's `draw`, which makes the commands of its picture.
    fn draw(&mut self) -> Result<(), Fault>;

    /// Returns the commands of the last start, update or draw.
    fn commands(&self) -> &[u8];

    /// Returns a copy of the cart's whole state.
    fn snapshot(&self) -> Box<dyn State>;

    /// Returns the fuel that the last call used, if fuel is metered.
    fn fuel_used(&self) -> Option<u64> {
        None
    }

    /// Returns the size of the cart's memory, if it has one of its own.
    fn memory_bytes(&self) -> Option<usize> {
        None
    }
}

/// A cart's state at one moment.
pub trait State: Send + Sync {
    /// Returns a program that continues from this moment.
    fn resume(&self) -> Result<Box<dyn Program>, Fault>;

    /// Returns roughly how much memory the state holds.
    fn size_bytes(&self) -> usize;
}
