//! Writes Aseprite files, field by field as the format's specification lists them.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use crate::cart::Rgba;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const TRANSPOSE: u32 = 1 << 29;

pub type Chunk = Vec<u8>;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::fast());
    stream.write_all(bytes).unwrap();
    stream.finish().unwrap()
}

/// A length, a kind and a body. Frames and the file itself start in the same way.
pub fn chunk(kind: u16, parts: &[&[u8]]) -> Chunk {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

#[derive(Clone)]
pub struct File {
    pub size: [u16; 2],
    pub depth: u16,
    pub flags: u32,
    pub transparent: u8,
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    /// An RGBA file with one frame of 100 ms.
    pub fn new(size: [u16; 2], chunks: impl Into<Vec<Chunk>>) -> Self {
        Self { size, depth: 32, flags: 1, transparent: 0, frames: vec![(100, chunks.into())] }
    }

    pub fn then(mut self, milliseconds: u16, chunks: impl Into<Vec<Chunk>>) -> Self {
        self.frames.push((milliseconds, chunks.into()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let frames = self.frames.iter().flat_map(|(milliseconds, chunks)| {
            let count = chunks.len() as u16;
            chunk(0xf1fa, &[&words(&[count, *milliseconds, 0, count, 0]), &chunks.concat()])
        });
        let head = words(&[self.frames.len() as u16, self.size[0], self.size[1], self.depth]);
        let flags = dwords(&[self.flags]);
        let speed = words(&[50, 0, 0, 0, 0]);
        let rest = [&[self.transparent, 0, 0, 0, 0, 0, 1, 1][..], &[0; 92]].concat();
        chunk(0xa5e0, &[&head, &flags, &speed, &rest, &Vec::from_iter(frames)])
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for pixels, 1 for a group, and 2 for a tilemap of tileset 0.
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

pub fn layer(Layer { flags, kind, level, mode, opacity }: Layer) -> Chunk {
    let head = words(&[flags, kind, level, 0, 0, mode, opacity.into(), 0]);
    chunk(0x2004, &[&head, &string("layer"), if kind == 2 { &[0; 4] } else { &[] }])
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z: i16,
}

pub fn cel(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z: 0 }
}

impl Cel {
    fn of_kind(self, kind: u16, body: &[u8]) -> Chunk {
        let place = words(&[self.layer, self.at[0] as u16, self.at[1] as u16]);
        chunk(0x2005, &[&place, &[self.opacity], &words(&[kind, self.z as u16]), &[0; 5], body])
    }

    pub fn raw(self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.of_kind(0, &[&words(&size), bytes].concat())
    }

    pub fn link(self, frame: u16) -> Chunk {
        self.of_kind(1, &words(&[frame]))
    }

    pub fn packed(self, size: [u16; 2], bytes: &[u8]) -> Chunk {
        self.of_kind(2, &[words(&size), zlib(bytes)].concat())
    }

    pub fn rgba(self, width: u16, pixels: &[Rgba]) -> Chunk {
        self.packed([width, pixels.len() as u16 / width], pixels.as_flattened())
    }

    /// One row of tiles.
    pub fn tiles(self, cells: &[u32]) -> Chunk {
        let masks = dwords(&[TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE]);
        let size = words(&[cells.len() as u16, 1, 32]);
        self.of_kind(3, &[size, masks, vec![0; 10], zlib(&dwords(cells))].concat())
    }
}

/// Tileset 0, of 2×2 tiles. With no pixels, it is kept in another file.
pub fn tileset(count: u32, pixels: &[Rgba]) -> Chunk {
    let data = zlib(pixels.as_flattened());
    let (flags, tail) = match pixels {
        [] => (5, vec![0; 8]),
        _ => (6, [dwords(&[data.len() as u32]), data].concat()),
    };
    chunk(0x2023, &[&dwords(&[0, flags, count]), &words(&[2, 2, 1]), &[0; 14], &string(""), &tail])
}

pub fn palette(first: u32, colors: &[Rgba]) -> Chunk {
    let end = first + colors.len() as u32;
    let named = |rgba: &Rgba| [&words(&[1])[..], rgba, &string("name")].concat();
    let entries = Vec::from_iter(colors.iter().flat_map(named));
    chunk(0x2019, &[&dwords(&[end, first, end - 1, 0, 0]), &entries])
}

/// Each tag's name, first and last frames, direction and repeat count.
pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Chunk {
    let each = tags.iter().flat_map(|&(name, frames, direction, repeat)| {
        [words(&frames), vec![direction], words(&[repeat]), vec![0; 10], string(name)].concat()
    });
    chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &Vec::from_iter(each)])
}

/// Each key is a frame, a rectangle, and then the centre and pivot that `flags` ask for.
pub fn slice(name: &str, flags: u32, keys: &[&[i32]]) -> Chunk {
    let numbers = Vec::from_iter(keys.concat().into_iter().flat_map(i32::to_le_bytes));
    chunk(0x2022, &[&dwords(&[keys.len() as u32, flags, 0]), &string(name), &numbers])
}
