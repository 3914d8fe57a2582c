//! Reads the note language of voices and patterns into a tree.

use dotori_sdk::abi::Score;

use super::cursor::{Cursor, Name, ParseError, Result, nearest};

/// The words that start a statement, when first on their line.
pub(super) const KEYWORDS: [&str; 11] = [
    "tempo",
    "meter",
    "instrument",
    "drum",
    "pattern",
    "voice",
    "part",
    "order",
    "once",
    "effect",
    "loop",
];

/// How deep brackets and patterns may go.
pub(super) const MAX_DEPTH: usize = 16;

/// The length of a whole note. Every usual length divides it, and so does a millisecond at any
/// tempo.
pub(super) const WHOLE: u64 = 240_000 * 168;

#[derive(Clone, Copy, Debug)]
pub(super) enum Span {
    /// A share of [`WHOLE`].
    Share(u64),
    Milliseconds(u64),
}

/// A length as written, which may leave the span to `l`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Length {
    pub span: Option<Span>,
    pub dots: u32,
}

#[derive(Debug)]
pub(super) struct Item<'a> {
    pub at: usize,
    pub kind: Kind<'a>,
}

#[derive(Debug)]
pub(super) enum Kind<'a> {
    /// A note, in semitones above the octave's C.
    Note(i32, Length),
    /// The lowest note, and the semitones from it to each note.
    Chord(i32, Vec<i8>, Length),
    Drum(&'a str, Length),
    Rest(Length),
    Tie(Length),
    Slur,
    /// Changes of octave, then the note to glide to.
    Glide(Vec<Item<'a>>, i32),
    Octave(i32),
    OctaveBy(i32),
    DefaultLength(Length),
    Volume(i32),
    Gate(i32),
    Transpose(i32),
    Instrument(Name<'a>),
    Pattern(Name<'a>, i32),
    Repeat(Vec<Item<'a>>, i32),
    /// Where a repeat's last pass ends.
    LastExit,
    Triplet(Vec<Item<'a>>),
    Bar,
}

/// Reads notes as far as the next line that starts with a keyword.
pub(super) fn read<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<Item<'a>>> {
    sequence(cursor, None, 0)
}

/// Reads a sequence of items. `open` is the bracket that the sequence is inside, and its offset.
fn sequence<'a>(
    cursor: &mut Cursor<'a>,
    open: Option<(char, usize)>,
    depth: usize,
) -> Result<Vec<Item<'a>>> {
    let closer = open.map(|(bracket, _)| if bracket == '[' { "]" } else { "}" });
    let mut items = Vec::new();
    loop {
        cursor.skip_blanks();
        if cursor.at_line_end() {
            cursor.skip_lines();
            if cursor.peek().is_none() || KEYWORDS.contains(&cursor.peek_word()) {
                let Some(((bracket, at), closer)) = open.zip(closer) else { return Ok(items) };
                let cause = format!("this `{bracket}` is never closed");
                return Err(ParseError::new(at, cause, format!("Add a `{closer}`")));
            }
            refuse_misspelt_keyword(cursor)?;
        }
        if closer.is_some_and(|closer| cursor.eat(closer)) {
            return Ok(items);
        }
        let at = cursor.at;
        let kind = if closer == Some("]") && cursor.eat("/") {
            Kind::LastExit
        } else {
            item(cursor, depth)?
        };
        items.push(Item { at, kind });
    }
}

/// Refuses a word such as `tempi`, `Voice`, `bpm` or `lead:`. If it were read as notes, it would
/// get a baffling error some letters in.
pub(super) fn refuse_misspelt_keyword(cursor: &Cursor) -> Result<()> {
    let word = Name { text: cursor.peek_word(), at: cursor.at };
    if word.text.is_empty() || word.text.len() >= 16 {
        return Ok(());
    }
    let wrong_case = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word.text));
    if !wrong_case && cursor.clone().eat(&format!("{}:", word.text)) {
        let fix = format!("Write `voice {0}:`, or `effect {0}:` for an effect", word.text);
        return Err(ParseError::new(
            word.at,
            format!("`{}:` needs a keyword before it", word.text),
            fix,
        ));
    }
    let is_note = |c| matches!(c, 'a'..='g' | 'r' | 'A'..='Z');
    let could_be_notes = word.text.contains(|c: char| c.is_ascii_digit())
        || word.text.chars().all(is_note) && !wrong_case;
    // A last letter may be a command whose number has a sign, as in `cdk-2`.
    let is_word = word.text.len() > 2 && !word.text.chars().rev().skip(1).all(is_note);
    if !could_be_notes && (is_word || nearest(word.text, &KEYWORDS).is_some()) {
        return Err(ParseError::unknown("keyword", word, KEYWORDS));
    }
    Ok(())
}

fn item<'a>(cursor: &mut Cursor<'a>, depth: usize) -> Result<Kind<'a>> {
    if let Some(semitone) = semitone(cursor) {
        return Ok(Kind::Note(semitone, length(cursor)?));
    }
    let before = cursor.clone();
    let at = cursor.at;
    Ok(match cursor.next().unwrap_or_default() {
        'r' => Kind::Rest(length(cursor)?),
        '^' => Kind::Tie(length(cursor)?),
        '&' => Kind::Slur,
        '~' => glide(cursor)?,
        '(' => chord(cursor)?,
        'o' => Kind::Octave(octave(cursor)?),
        '>' => Kind::OctaveBy(1),
        '<' => Kind::OctaveBy(-1),
        'l' if cursor.at_digit() => Kind::DefaultLength(length(cursor)?),
        'l' => return Err(cursor.expected("a length", "Write it like `l8` or `l50ms`")),
        'v' => Kind::Volume(cursor.number("the volume", 0..=100)?),
        'q' => Kind::Gate(cursor.number("the percentage to hold", 1..=100)?),
        'k' if !cursor.at_digit() && !cursor.at_sign() => {
            let fix = "Write `k-2` to move the notes, or a capital `K` for the kick drum";
            return Err(cursor.expected("the number of semitones", fix));
        }
        'k' => Kind::Transpose(cursor.number("the number of semitones", -48..=48)?),
        '@' => Kind::Instrument(cursor.name("an instrument's name")?),
        '$' => Kind::Pattern(cursor.name("a pattern's name")?, cursor.transposition()?),
        '|' => Kind::Bar,
        '[' | '{' if depth == MAX_DEPTH => {
            let cause = format!("brackets go more than {MAX_DEPTH} deep here");
            return Err(ParseError::new(at, cause, "Take some out"));
        }
        '[' => {
            let body = sequence(cursor, Some(('[', at)), depth + 1)?;
            let counted = cursor.at_digit();
            Kind::Repeat(body, if counted { cursor.number("the count", 1..=999)? } else { 2 })
        }
        '{' => Kind::Triplet(sequence(cursor, Some(('{', at)), depth + 1)?),
        'A'..='Z' => Kind::Drum(&before.peek_word()[..1], length(cursor)?),
        other => return Err(before.expected("a note or a command", hint(other))),
    })
}

fn hint(stray: char) -> &'static str {
    match stray {
        '#' | '+' | '-' => {
            "A sharp or flat goes straight after its letter, as in `c#8`, and a comment's `#` \
             after a space"
        }
        '0'..='9' | '.' => "A length goes straight after its note, as in `c8.`",
        ']' | '}' | ')' => "Remove it, or add the bracket that it closes",
        '/' => "A `/` belongs inside a repeat, and comments start with `#`",
        ';' => "Comments start with `#`",
        't' => "Set the tempo on a line of its own, as in `tempo 120`",
        ',' => "Put only spaces between notes",
        _ => {
            "Notes are `a` to `g`, a rest is `r`, drums are capitals, and an instrument is `@name`"
        }
    }
}

/// Returns the MIDI number of a note: 69 for the A of octave 4.
pub(super) fn key(octave: i32, semitone: i32) -> i32 {
    (octave + 1) * 12 + semitone
}

pub(super) fn octave(cursor: &mut Cursor) -> Result<i32> {
    cursor.number("the octave", 0..=8)
}

/// Reads a note's letter and its sharp or flat, if one comes next.
pub(super) fn semitone(cursor: &mut Cursor) -> Option<i32> {
    let natural = "c d ef g a b".find(cursor.peek().filter(char::is_ascii_lowercase)?)? as i32;
    cursor.next();
    let sharp = cursor.eat("+") || cursor.eat("#");
    Some(natural + if sharp { 1 } else { -i32::from(cursor.eat("-")) })
}

fn length(cursor: &mut Cursor) -> Result<Length> {
    let at = cursor.at;
    let mut length = Length { span: None, dots: 0 };
    if cursor.at_digit() {
        cursor.refuse_seconds()?;
        let number = cursor.number("the length", 1..=60_000)? as u64;
        length.span = Some(if cursor.eat("ms") {
            Span::Milliseconds(number)
        } else if number <= 192 && WHOLE.is_multiple_of(number) {
            Span::Share(WHOLE / number)
        } else {
            let fix = format!(
                "Use 1, 2, 4, 8, 16, 32 or 64; 3, 6, 12 or 24 for triplets; or `{number}ms`"
            );
            return Err(ParseError::new(at, format!("{number} is not a note length"), fix));
        });
    }
    while length.dots < 3 && cursor.eat(".") {
        length.dots += 1;
    }
    Ok(length)
}

fn glide<'a>(cursor: &mut Cursor<'a>) -> Result<Kind<'a>> {
    let mut octaves = Vec::new();
    cursor.skip_blanks();
    while matches!(cursor.peek(), Some('o' | '<' | '>')) {
        octaves.push(Item { at: cursor.at, kind: item(cursor, 0)? });
        cursor.skip_blanks();
    }
    let example = "Write the length first and the note to reach last, as in `c4~g` or `c4~>c`";
    let target = semitone(cursor).ok_or_else(|| cursor.expected("a note to glide to", example))?;
    if cursor.at_digit() {
        return Err(ParseError::new(cursor.at, "the end of a glide has no length", example));
    }
    Ok(Kind::Glide(octaves, target))
}

fn chord<'a>(cursor: &mut Cursor<'a>) -> Result<Kind<'a>> {
    let example = "Write a chord as letters from the lowest up, like `(a c e)4`";
    cursor.skip_blanks();
    let root = semitone(cursor).ok_or_else(|| cursor.expected("a note", example))?;
    let mut offsets = vec![0];
    let mut top = root;
    cursor.skip_blanks();
    while !cursor.eat(")") {
        if offsets.len() == Score::MAX_ARPEGGIO / 2 {
            return Err(ParseError::new(
                cursor.at,
                "a chord has at most 8 notes",
                "Close it with `)`",
            ));
        }
        let next = semitone(cursor).ok_or_else(|| cursor.expected("a note or `)`", example))?;
        top += (next - top - 1).rem_euclid(12) + 1;
        offsets.push((top - root) as i8);
        cursor.skip_blanks();
    }
    Ok(Kind::Chord(root, offsets, length(cursor)?))
}
