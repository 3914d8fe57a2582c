//! The one place where asset files are read.

use std::{fmt::Display, fs, io::Read, ops::Range, path::Path};

use serde::de::DeserializeOwned;

use crate::Error;

/// No asset that fits a cartridge comes from a larger file.
const MOST_BYTES: u64 = 160 << 20;
const MOST_TOML_BYTES: u64 = 1 << 20;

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
    if metadata.len() > MOST_BYTES {
        let cause = format!("the file has {} bytes; the limit is {MOST_BYTES}", metadata.len());
        return Err(Error::new(path, cause, "Split it, or move it out of the assets"));
    }
    let mut bytes = Vec::new();
    let file = fs::File::open(path).map_err(unreadable)?;
    file.take(MOST_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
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

/// The start of some input, short enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A TOML file's text, kept so that a fault found later can be given its position.
pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> TomlFile<'a> {
    /// An empty file is an empty table.
    pub(crate) fn read(path: &'a Path) -> Result<Self, Error> {
        let length = fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let text = match length {
            Some(0) => String::new(),
            Some(length) if length > MOST_TOML_BYTES => {
                let cause = format!("the file has {length} bytes; the limit is {MOST_TOML_BYTES}");
                return Err(Error::new(path, cause, "Split it, or move it out of the assets"));
            }
            _ => read_text(path)?,
        };
        Ok(Self { path, text })
    }

    /// The contents as a `T`. `fix` is the advice to give if they are not one.
    pub(crate) fn parse<T: DeserializeOwned>(&self, fix: &str) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|fault| {
            let span = fault.span().unwrap_or_default();
            if let Some((from, to)) = bare_range(&self.text, span.start) {
                return self.error(span, "a range needs quotes", format!("Write \"{from}-{to}\""));
            }
            let cause = (fault.message().trim().replace('\n', ", "))
                .replace("unknown field", "unknown key")
                .replace("expected i64", "expected a whole number");
            let fix = slip(&self.text, span.start).unwrap_or(fix);
            self.error(span, cause, fix)
        })
    }

    /// An error at a span that [`toml::Spanned`] gave.
    pub(crate) fn error(
        &self,
        span: Range<usize>,
        cause: impl Display,
        fix: impl Display,
    ) -> Error {
        Error::new(self.path, cause, fix).at_offset(&self.text, span.start)
    }
}

/// The ends of a range such as `0-3` at `offset`, which TOML takes for a bad date.
fn bare_range(text: &str, offset: usize) -> Option<(u32, u32)> {
    let ends_value = |c: char| c.is_ascii_whitespace() || "=,[]{}#".contains(c);
    let start = text[..text.floor_char_boundary(offset)].rfind(ends_value)? + 1;
    let (from, to) = text[start..].split(ends_value).next()?.split_once('-')?;
    from.parse().ok().zip(to.parse().ok())
}

/// The fix for what a web page, a word processor or another language left in the line at `offset`.
fn slip(text: &str, offset: usize) -> Option<&'static str> {
    let start = text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    if line.trim_start().starts_with("```") {
        Some("Delete the lines of backticks")
    } else if line.contains(|space: char| space.is_whitespace() && !space.is_ascii()) {
        Some("The line has a no-break or wide space: type a plain one")
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("Use straight quotes")
    } else if text.get(offset..)?.starts_with("//") || line.trim_start().starts_with("//") {
        Some("Comments start with `#`")
    } else {
        let key = line.split(['=', '#', '"', '\'']).next()?;
        key.contains(':').then_some("Write `=` in place of `:`")
    }
}
