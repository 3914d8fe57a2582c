//! Steps through a sound file's text, and knows where it is when something is wrong.

use std::{fmt::Display, ops::RangeInclusive};

/// A mistake at a byte offset into the file.
#[derive(Debug)]
pub(super) struct ParseError {
    pub at: usize,
    pub cause: String,
    pub fix: String,
}

pub(super) type Result<T> = std::result::Result<T, ParseError>;

impl ParseError {
    pub fn new(at: usize, cause: impl Display, fix: impl Display) -> Self {
        Self { at, cause: cause.to_string(), fix: fix.to_string() }
    }

    /// Reports a name that is none of the `known` ones.
    pub fn unknown<'a>(kind: &str, name: Name, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let fix = match nearest(name.text, &known) {
            Some(nearest) => format!("Write `{nearest}`, if that is what you meant"),
            None if known.is_empty() || known.len() > 30 => format!("Define the {kind}"),
            None => format!("Use one of: {}", known.join(", ")),
        };
        Self::new(name.at, format!("there is no {kind} called `{}`", name.text), fix)
    }
}

/// Returns the one of `known` that `word` is a typo for, if any.
pub(super) fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |known: &str| strsim::osa_distance(&word, &known.to_lowercase());
    let max = word.chars().count() / 3;
    known.iter().copied().min_by_key(|known| distance(known)).filter(|it| distance(it) <= max)
}

/// A word and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub at: usize,
}

/// This keeps names short enough to quote and to compare.
const MAX_NAME_CHARS: usize = 64;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    pub fn at_sign(&self) -> bool {
        matches!(self.peek(), Some('+' | '-'))
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.peek(), None | Some('\n'))
    }

    pub fn next(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.at += next.len_utf8();
        Some(next)
    }

    /// Passes over `expected`, if it comes next.
    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        if found {
            self.at += expected.len();
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over blanks and a comment, as far as the end of the line.
    pub fn skip_blanks(&mut self) {
        self.take_while(|c| c.is_whitespace() && c != '\n');
        // A `#` that touches a word is a sharp, or a mistake that a comment would hide.
        let apart = self.text[..self.at].chars().next_back().is_none_or(char::is_whitespace);
        if apart && self.peek() == Some('#') {
            self.take_while(|c| c != '\n');
        }
    }

    /// Passes over blanks, comments and line ends.
    pub fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            self.skip_blanks();
        }
    }

    /// Returns the word that comes next, which may be empty.
    pub fn peek_word(&self) -> &'a str {
        self.clone().take_while(|c| c.is_alphanumeric() || c == '_')
    }

    pub fn name(&mut self, what: &str) -> Result<Name<'a>> {
        let name = Name { text: self.peek_word(), at: self.at };
        if name.text.is_empty() {
            return Err(self.expected(what, "Names are made of letters, digits and `_`"));
        }
        if name.text.chars().count() > MAX_NAME_CHARS {
            let cause = format!("this name is over the limit of {MAX_NAME_CHARS} characters");
            return Err(ParseError::new(name.at, cause, "Shorten it"));
        }
        self.at += name.text.len();
        Ok(name)
    }

    /// Reads a whole number, with or without a sign.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let start = self.at;
        let fix = || format!("Write a whole number from {} to {}", range.start(), range.end());
        if self.at_sign() {
            self.next();
        }
        if self.take_while(|c| c.is_ascii_digit()).is_empty() {
            return Err(self.expected(what, fix()));
        }
        let number = self.text[start..self.at].parse().ok().filter(|it| range.contains(it));
        number.ok_or_else(|| ParseError::new(start, format!("{what} is out of range"), fix()))
    }

    /// Fails if a time such as `0.4s` comes next, and says what it is in milliseconds.
    pub fn refuse_seconds(&self) -> Result<()> {
        let mut ahead = self.clone();
        match ahead.take_while(|c| c.is_ascii_digit() || c == '.').parse::<f64>() {
            Ok(seconds) if seconds <= 60.0 && ahead.eat("s") => {
                let fix = format!("Write `{:.0}ms`", seconds * 1000.0);
                Err(ParseError::new(self.at, "times are in milliseconds, not seconds", fix))
            }
            _ => Ok(()),
        }
    }

    /// Reads a shift such as `+5` or `-12`, or returns 0 if there is none.
    pub fn transposition(&mut self) -> Result<i32> {
        if self.at_sign() { self.number("the number of semitones", -48..=48) } else { Ok(0) }
    }

    /// Creates the error for finding something other than `what` here.
    pub fn expected(&self, what: &str, fix: impl Display) -> ParseError {
        let found = match self.peek() {
            None | Some('\n') => "the end of the line".into(),
            Some(c) if c.is_whitespace() => "a space".into(),
            Some(c) => format!("`{c}`"),
        };
        ParseError::new(self.at, format!("expected {what}, but found {found}"), fix)
    }
}
