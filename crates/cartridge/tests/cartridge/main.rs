//! Cartridges and the sandbox, with modules written as WebAssembly text.

mod files;
mod limits;
mod modules;
mod pictures;
mod snapshots;
mod specification;
mod support;
