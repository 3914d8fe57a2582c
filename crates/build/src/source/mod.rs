//! The one place where asset files are read.

mod toml_file;

use std::{fs, io::Read, path::Path};

use dotori_sdk::Rgb;

pub(crate) use self::toml_file::{TomlFile, list, number, numbers};
use crate::Error;

/// No asset that fits a cartridge comes from a larger file.
const MAX_BYTES: u64 = 160 << 20;
const SPLIT_IT: &str = "Split it, or move it out of the assets";

/// Refuses a file of over `most` bytes unread. Any other fault is left for reading it to find.
pub(crate) fn check_size(path: &Path, most: u64, fix: &str) -> Result<(), Error> {
    match fs::metadata(path).map(|file| file.len()) {
        Ok(bytes) if bytes > most => {
            Err(Error::new(path, format!("the file has {bytes} bytes; the limit is {most}"), fix))
        }
        _ => Ok(()),
    }
}

/// The bytes of a file that is not empty and not absurdly large.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause| {
        Error::new(path, format!("cannot be read ({cause})"), "Check its name and permissions")
    };
    // Opening a pipe or a device could block for ever.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Error::new(path, "this is not an ordinary file", "Name an asset file"));
    }
    check_size(path, MAX_BYTES, SPLIT_IT)?;
    let mut bytes = Vec::new();
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.is_empty() {
        return Err(Error::new(path, "the file is empty", "Save it again, or delete it"));
    }
    Ok(bytes)
}

/// The text of a file, however an editor encoded it, with every line ending as `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    dotori_sdk::abi::decode_text(&read_bytes(path)?).map_err(|(line, column)| {
        Error::new(path, "this is not UTF-8 text", "Save the file as UTF-8").at(line, column)
    })
}

/// Six hex digits, with or without `#` or `0x` before them.
pub(crate) fn parse_hex(text: &str) -> Option<Rgb> {
    let digits = ["#", "0x", "0X"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| whole).map(Rgb::hex)
}

/// The [`excerpt`] of `text`, in backticks.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text))
}

/// The start of some input, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
