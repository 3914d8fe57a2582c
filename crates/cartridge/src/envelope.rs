//! The PNG file around a container.

use std::ops::Range;

use png::chunk::ChunkType;

use crate::{Error, container::MAGIC};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// In PNG, the case of these letters marks the chunk as ancillary, private, and safe for an editor
/// to copy.
const CHUNK: [u8; 4] = *b"doTr";

/// Finds the container in a file, which is either a PNG or the container alone.
pub(crate) fn find_container(file: &[u8]) -> Result<Range<usize>, Error> {
    match file {
        _ if file.starts_with(&MAGIC) => Ok(0..file.len()),
        _ if file.starts_with(SIGNATURE) => find_chunk(file),
        _ if SIGNATURE.starts_with(file) || MAGIC.starts_with(file) => Err(Error::Truncated),
        [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            Err(Error::OnlyAPicture)
        }
        _ => Err(Error::NotACartridge),
    }
}

/// Walks the chunks here, because a decoder would inflate the picture and drop private chunks.
fn find_chunk(file: &[u8]) -> Result<Range<usize>, Error> {
    let mut rest = &file[SIGNATURE.len()..];
    let mut found = None;
    loop {
        let (length, after) = rest.split_first_chunk().ok_or(Error::Truncated)?;
        let length = u32::from_be_bytes(*length) as usize;
        let start = file.len() - after.len() + CHUNK.len();
        let (chunk, after) =
            after.split_at_checked(length.saturating_add(CHUNK.len())).ok_or(Error::Truncated)?;
        let (checksum, after) = after.split_first_chunk().ok_or(Error::Truncated)?;
        if crc32fast::hash(chunk) != u32::from_be_bytes(*checksum) {
            return Err(Error::Damaged);
        }
        if chunk.starts_with(b"IEND") {
            return found.ok_or(Error::OnlyAPicture);
        }
        if chunk.starts_with(&CHUNK) {
            found.get_or_insert(start..start + length);
        }
        rest = after;
    }
}

/// Encodes these RGBA pixels as a PNG that carries `container`.
pub(crate) fn write(
    (width, height): (u32, u32),
    rgba: &[u8],
    container: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    // Pixel art repeats exactly, which a filter would hide.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    writer.write_chunk(ChunkType(CHUNK), container)?;
    writer.finish()?;
    Ok(file)
}
