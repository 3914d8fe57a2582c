//! All that `dotori-cartridge` makes public.

use std::{
    fmt::{Debug, Display},
    path::Path,
};

use dotori_cartridge::*;
use dotori_machine::{Game, Image, Info};

use super::is;

const _: u64 = limits::FILE_BYTES;
const _: u64 = limits::UNPACKED_BYTES;
const _: usize = limits::MEMORY_BYTES;
const _: u64 = limits::FUEL;
const _: u64 = limits::START_FUEL;
const _: usize = limits::CALL_DEPTH;

implements!(Cartridge: Clone, Debug, Send, Sync);
functions! {
    Cartridge:
    fn new(info: &Info, code: &[u8], pack: &[u8]) -> Result<Cartridge, Error>;
    fn open(path: impl AsRef<Path>) -> Result<Cartridge, Error>;
    fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Cartridge, Error>;
    fn info(it: &Cartridge) -> &Info;
    fn game(it: &Cartridge) -> Result<Game, Error>;
    fn bytes(it: &Cartridge) -> &[u8];
}

implements!(Error: Debug, Display, Send, Sync, std::error::Error);
const _: fn(Error) = |it| match it {
    Error::Io(a) => is::<std::io::Error>(a),
    Error::TooNew { what, needs, has, .. } => is::<(&'static str, u16, u16)>((what, needs, has)),
    Error::UnknownSection(a) => is::<String>(a),
    Error::TooLarge { what, found, limit, .. } => {
        is::<(&'static str, u64, u64)>((what, found, limit))
    }
    Error::Invalid(a) => is::<String>(a),
    Error::NotACartridge | Error::OnlyAPicture | Error::Truncated | Error::Damaged => {}
    _ => {}
};

functions! {
    dotori_cartridge:
    fn label(info: &Info) -> Image;
}
