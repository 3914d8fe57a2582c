//! Decoding of the text files that people edit: replays, assets and settings.

use alloc::{borrow::Cow, string::String};

/// The text in `bytes`, with no byte-order mark and every line ending as `\n`.
///
/// Takes UTF-8, and the UTF-16 that Windows tools write. The error is the line and column, from 1,
/// of the first thing that is neither.
pub fn decode_text(bytes: &[u8]) -> Result<String, (usize, usize)> {
    let (text, whole) = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => bytes
            .utf8_chunks()
            .next()
            .map_or(("".into(), true), |chunk| (chunk.valid().into(), chunk.invalid().is_empty())),
    };
    let text = with_line_feeds(text.trim_start_matches('\u{feff}'));
    if whole {
        return Ok(text);
    }
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    Err((text.matches('\n').count() + 1, last_line.chars().count() + 1))
}

/// In one pass and one allocation, since a replay can be hundreds of megabytes.
fn with_line_feeds(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (index, piece) in text.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain += piece;
    }
    plain
}

/// The text up to the first fault, and whether there was none.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'static, str>, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    let whole = odd.is_empty() && text.encode_utf16().count() == pairs.len();
    (text.into(), whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_make_no_difference() {
        let forms: [&[u8]; 4] =
            [b"\xef\xbb\xbfa\r\nb", b"a\rb", b"\xff\xfea\0\r\0\n\0b\0", b"\xfe\xff\0a\0\n\0b"];
        for bytes in forms {
            assert_eq!(decode_text(bytes).as_deref(), Ok("a\nb"));
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_position() {
        assert_eq!(decode_text(b"one\r\ncaf\xe9"), Err((2, 4)));
        assert_eq!(decode_text(b"\xff\xfea\0b"), Err((1, 2)));
    }
}
