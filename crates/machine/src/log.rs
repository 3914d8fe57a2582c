//! What a cart has logged.

use dotori_sdk::abi::is_unprintable;

/// Lines past this many unread bytes are dropped, so that a host that never reads stays small.
const MOST_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Log(String);

impl Log {
    pub(crate) fn push(&mut self, line: &str) {
        if let Some(room) = MOST_BYTES.checked_sub(self.0.len()) {
            self.0.extend(printable(line).take(room));
            self.0.push('\n');
        }
    }

    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

/// A cart's text without the control characters that could steer a terminal.
pub(crate) fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| match character {
        '\n' | '\t' => character,
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
}
