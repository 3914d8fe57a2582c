//! Cartridge files from WebAssembly text, by way of the cartridge crate's own test helpers.

#[allow(dead_code)]
#[path = "../../crates/cartridge/tests/cartridge/support.rs"]
mod support;

pub use support::{IDLE, Wat, container, section, stored};

impl Wat<'_> {
    /// The sections of a cart whose id is `test`.
    pub fn sections(self) -> Vec<Vec<u8>> {
        vec![stored(b"INFO", b"id test"), stored(b"CODE", &self.code())]
    }

    pub fn file(self) -> Vec<u8> {
        container(&self.sections())
    }
}
