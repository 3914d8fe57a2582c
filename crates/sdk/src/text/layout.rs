//! Breaking text into lines.

use super::Font;

/// The lines of a text, each with its width in font pixels.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: Option<&'a str>,
    font: Font,
    max_width: i32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, font: Font, max_width: i32) -> Self {
        Self { rest: Some(text), font, max_width }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = (&'a str, i32);

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest.take()?;
        let inked = |advance: i32| (advance - self.font.gap()).max(0);
        let mut advance = 0_i32;
        let mut word_end = None;
        let mut previous = ' ';
        for (index, character) in text.char_indices() {
            if character == '\n' {
                self.rest = Some(&text[index + 1..]);
                return Some((&text[..index], inked(advance)));
            }
            if character == ' ' && previous != ' ' {
                word_end = Some((index, advance));
            }
            let after = advance.saturating_add(self.font.advance(character));
            // The first character always fits, so that every line makes progress.
            if character != ' ' && index > 0 && inked(after) > self.max_width {
                let (end, advance) = word_end.unwrap_or((index, advance));
                self.rest = Some(text[end..].trim_start_matches(' '));
                return Some((&text[..end], inked(advance)));
            }
            advance = after;
            previous = character;
        }
        Some((text, inked(advance)))
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Every letter of the small font used here is 3 wide with a gap of 1.
    fn lines(text: &str, max_width: i32) -> Vec<(&str, i32)> {
        Lines::new(text, Font::SMALL, max_width).collect()
    }

    #[test]
    fn lines_break_at_the_last_space_that_fits() {
        assert_eq!(lines("AB CD  EF", 19), [("AB CD", 19), ("EF", 7)]);
        assert_eq!(lines("AB CD  EF", 18), [("AB", 7), ("CD", 7), ("EF", 7)]);
    }

    #[test]
    fn a_word_wider_than_the_room_is_split() {
        assert_eq!(lines("ABCDE", 8), [("AB", 7), ("CD", 7), ("E", 3)]);
        assert_eq!(lines("AB", -5), [("A", 3), ("B", 3)]);
    }

    #[test]
    fn newlines_are_kept_even_when_a_line_is_empty() {
        assert_eq!(lines("A\n\nB\n", 99), [("A", 3), ("", 0), ("B", 3), ("", 0)]);
    }
}
