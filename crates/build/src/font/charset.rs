//! What a font's glyph codes mean, by the X11 name of its character set.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_874};

/// The pictures that the IBM PC's fonts have for the codes from 1 to 31.
const CP437_LOW: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
/// The IBM PC's characters from 127 up. `encoding_rs` has only the encodings of the web.
const CP437_HIGH: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

#[derive(Clone, Copy)]
pub(super) enum Charset {
    /// This also covers Latin-1, and any set of a font's own.
    Unicode,
    /// Each code is the bytes of a character in this encoding, once these bits are set.
    Legacy(&'static Encoding, u32),
    /// The set of the IBM PC and DOS.
    Cp437,
    /// An 8-bit set of which only the ASCII is known.
    AsciiOnly,
}

impl Charset {
    /// Returns the set with a name such as `KSC5601.1987-0`, or `None` if no code of it can be
    /// read.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let is = |families: &[&str]| families.iter().any(|family| name.starts_with(family));
        let labelled = |label: &str| match Encoding::for_label(label.as_bytes()) {
            Some(encoding) if encoding.is_single_byte() => Self::Legacy(encoding, 0),
            _ => Self::AsciiOnly,
        };
        // Fonts number the rows and cells of the East Asian sets without EUC's high bits.
        Some(match name.as_str() {
            "iso8859-1" => Self::Unicode,
            "ksc5601.1992-3" => return None,
            _ if is(&["cp", "ibm", "oem", "microsoft"]) && name.contains("437") => Self::Cp437,
            _ if is(&["ksc5601", "ksx1001"]) => Self::Legacy(EUC_KR, 0x8080),
            _ if is(&["jisx0208", "jisc6226"]) => Self::Legacy(EUC_JP, 0x8080),
            _ if is(&["jisx0212"]) => Self::Legacy(EUC_JP, 0x8f_8080),
            _ if is(&["jisx0201"]) => Self::Legacy(SHIFT_JIS, 0),
            _ if is(&["gb2312"]) => Self::Legacy(GBK, 0x8080),
            _ if is(&["gbk"]) => Self::Legacy(GBK, 0),
            _ if is(&["big5"]) => Self::Legacy(BIG5, 0),
            _ if is(&["tis620"]) => Self::Legacy(WINDOWS_874, 0),
            _ if is(&["johab", "jisx0213", "gb1", "cns"]) => return None,
            _ if is(&["iso8859"]) => labelled(&name.replace("iso8859", "iso-8859")),
            _ if is(&["koi8", "windows", "viscii", "cp", "oem"]) => labelled(&name),
            _ if is(&["microsoft-cp", "ibm"]) => labelled(name.rsplit('-').next()?),
            _ => Self::Unicode,
        })
    }

    pub(super) fn character(self, code: u32) -> Option<char> {
        match self {
            Self::Unicode => char::from_u32(code),
            Self::Cp437 => match code {
                1..32 => CP437_LOW.chars().nth(code as usize - 1),
                127.. => CP437_HIGH.chars().nth(code as usize - 127),
                _ => char::from_u32(code),
            },
            Self::AsciiOnly => char::from_u32(code).filter(char::is_ascii),
            Self::Legacy(encoding, high_bits) => {
                let bytes = if code > 0xff { code | high_bits } else { code }.to_be_bytes();
                let bytes = &bytes[bytes.iter().position(|&byte| byte != 0)?..];
                encoding.decode_without_bom_handling_and_without_replacement(bytes)?.parse().ok()
            }
        }
    }
}
