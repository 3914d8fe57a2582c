//! What a cart has logged.

use dotori_sdk::abi::is_unprintable;

/// Text past this many unread bytes is dropped, so that a host that never reads stays small.
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Log {
    text: String,
    /// The number of bytes that did not fit. They all come after `text`.
    dropped_bytes: usize,
}

impl Log {
    pub(crate) fn push(&mut self, line: &str) {
        if self.dropped_bytes > 0 || self.text.len() >= MAX_BYTES {
            self.dropped_bytes = self.dropped_bytes.saturating_add(line.len() + 1);
            return;
        }
        let kept = line.floor_char_boundary(MAX_BYTES - self.text.len());
        self.text.extend(printable(&line[..kept]));
        self.text.push('\n');
        self.dropped_bytes = line.len() - kept;
    }

    pub(crate) fn take(&mut self) -> String {
        let Self { mut text, dropped_bytes } = std::mem::take(self);
        if dropped_bytes > 0 {
            let limit = MAX_BYTES >> 10;
            text += &format!("[log cut at {limit} KiB; bytes left out: {dropped_bytes}]\n");
        }
        text
    }
}

/// Returns a cart's text without the control characters that could steer a terminal.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| match character {
        '\n' | '\t' => character,
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_is_cut_says_how_much_is_missing() {
        let mut log = Log::default();
        log.push(&"é".repeat(32_768 + 50));
        log.push("lost");
        let mark = "\n[log cut at 64 KiB; bytes left out: 105]\n";
        assert_eq!(log.take(), "é".repeat(32_768) + mark);
        log.push("afresh");
        assert_eq!(log.take(), "afresh\n");
    }

    #[test]
    fn a_log_that_just_fits_has_no_mark_until_one_more_line_comes() {
        let line = "a".repeat(65_536);
        let mut log = Log::default();
        log.push(&line);
        assert_eq!(log.take(), format!("{line}\n"));
        log.push(&line);
        log.push("");
        assert_eq!(log.take(), format!("{line}\n[log cut at 64 KiB; bytes left out: 1]\n"));
    }
}
