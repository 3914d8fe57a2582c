//! What the fuzz targets share. Each target says what its input is and what must hold of it.

pub mod assets;
pub mod script;
pub mod seeds;
pub mod tiled;

/// Checks that an error is a message that a terminal can be trusted with.
pub fn check_message(error: impl ToString) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// `bytes` as a zlib stream.
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    read_all(flate2::read::ZlibEncoder::new(bytes, flate2::Compression::fast()))
}

/// The output of an encoder whose input is in memory.
pub fn read_all(mut encoder: impl std::io::Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    bytes
}
