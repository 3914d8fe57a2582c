//! The form in which the built-in glyphs are written.

/// A character, the row at which its picture starts, and its rows with a space between them.
/// Row 0 is the top of the capitals.
pub(super) type Picture = (char, i16, &'static str);
