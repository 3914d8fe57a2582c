//! Makes modules and containers. The containers follow the specification, not the crate's writer.

use dotori_cartridge::{Cartridge, Error};
use dotori_machine::{Game, Machine};

/// The parts of a module, as text. Each function's body must leave an `i64`.
#[derive(Clone, Copy)]
pub struct Wat<'a> {
    pub pages: u32,
    pub items: &'a str,
    pub start: &'a str,
    pub update: &'a str,
    pub draw: &'a str,
}

const NOTHING: &str = "(i64.const 0)";
pub const IDLE: Wat = Wat { pages: 1, items: "", start: NOTHING, update: NOTHING, draw: NOTHING };

impl Wat<'_> {
    pub fn code(self) -> Vec<u8> {
        let Self { pages, items, start, update, draw } = self;
        let text = format!(
            r#"(module {items} (memory (export "memory") {pages})
                 (func (export "dotori_start") (param i64 i32) (result i64) {start})
                 (func (export "dotori_update") (param i64 i32 i32 i32) (result i64) {update})
                 (func (export "dotori_draw") (result i64) {draw}))"#
        );
        wat::parse_str(text).unwrap()
    }

    pub fn game(self) -> Game {
        load(&self.code()).unwrap()
    }

    pub fn machine(self) -> Machine {
        Machine::new(&self.game(), 0, &[]).unwrap()
    }
}

pub fn load(code: &[u8]) -> Result<Game, Error> {
    Cartridge::from_bytes(container(&[stored(b"INFO", b"id test"), stored(b"CODE", code)]))?.game()
}

pub fn section(tag: &[u8; 4], flags: u8, encoding: u8, size: usize, bytes: &[u8]) -> Vec<u8> {
    let sizes = [size, bytes.len()].map(|size| (size as u32).to_le_bytes());
    [tag, &[flags, encoding][..], sizes.as_flattened(), bytes].concat()
}

/// A required section with its bytes as they are.
pub fn stored(tag: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    section(tag, 1, 0, bytes.len(), bytes)
}

pub fn container(sections: &[Vec<u8>]) -> Vec<u8> {
    sealed(&[&[1, 0, 1, 0, sections.len() as u8, 0], &sections.concat()[..]].concat())
}

/// Puts a true length and checksum before any body.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let numbers = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [b"DOTORI\x1a\n", numbers.as_flattened(), body].concat()
}

#[track_caller]
pub fn assert_says(error: impl ToString, words: &str) {
    let error = error.to_string();
    assert!(error.contains(words), "{error:?} does not say {words:?}");
}
