//! Palette files.

use dotori_sdk::Rgb;

/// Six hex digits, with or without `#` or `0x` before them.
pub(crate) fn parse_hex(text: &str) -> Option<Rgb> {
    let digits = ["#", "0x", "0X"].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text);
    let whole = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| whole).map(Rgb::hex)
}
