//! Recognises picture formats by their first bytes.

/// Returns what a file with the wrong extension really is, with its article.
pub(super) fn format_of(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "a PNG",
        [0xff, 0xd8, 0xff, ..] => "a JPEG",
        [b'G', b'I', b'F', b'8', ..] => "a GIF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP",
        [_, _, _, _, 0xe0, 0xa5, ..] => "an Aseprite",
        [b'B', b'M', ..] => "a BMP",
        _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
        _ => return None,
    })
}
