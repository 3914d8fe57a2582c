//! Plays through one voice's tree of notes, to find when each starts and how it sounds.

use std::fmt::Display;

use super::{
    cursor::{Name, ParseError, Result},
    document::{Document, Format},
    instrument::Patch,
    notes::{self, Item, Kind, Length, MAX_DEPTH, Span, WHOLE},
};

/// The most notes and commands in a file, with every repeat, pattern and part written out.
const MAX_ITEMS: usize = 200_000;

/// What is left of [`MAX_ITEMS`].
pub(super) struct Budget(usize);

impl Budget {
    pub fn new() -> Self {
        Self(MAX_ITEMS)
    }

    pub fn spend(&mut self, items: usize, at: usize) -> Result<()> {
        self.0 = self.0.checked_sub(items).ok_or_else(|| {
            let cause = format!(
                "written out in full, the file is over the limit of {MAX_ITEMS} notes and commands"
            );
            ParseError::new(at, cause, "Repeat less, and let it loop instead")
        })?;
        Ok(())
    }
}

/// A note, with its times in shares of [`WHOLE`] from the start of its section.
#[derive(Clone, Copy)]
pub(super) struct NoteEvent<'a> {
    pub at: usize,
    pub start: u64,
    pub length: u64,
    /// The percentage of that for which it is held.
    pub gate: u64,
    pub key: i32,
    pub glide: i32,
    pub percent: i32,
    pub patch: &'a Patch,
    pub chord: &'a [i8],
    pub is_drum: bool,
    pub slurred: bool,
}

/// What a voice plays in one section.
#[derive(Default)]
pub(super) struct Phrase<'a> {
    pub notes: Vec<NoteEvent<'a>>,
    pub length: u64,
    /// Where the voice's last line in the section is.
    pub at: usize,
    /// The time of the last bar line.
    bar_start: u64,
    /// Where a `&` that still needs its second note is.
    slur: Option<usize>,
}

impl<'a> Phrase<'a> {
    /// Refuses a `&` that has no note after it.
    pub fn check_slur(&self) -> Result<()> {
        let cause = "this `&` leads to no note";
        self.slur.map_or(Ok(()), |at| {
            Err(ParseError::new(at, cause, "Put a note after it, or remove it"))
        })
    }

    /// Lets a last `&` lead back to the first note, in a loop of this `length`.
    pub fn slur_to_start(&mut self, length: u64) {
        if let Some(first) = self.notes.first_mut()
            && first.start == 0
            && self.length == length
        {
            first.slurred = self.slur.take().is_some();
        }
    }

    /// Returns the last note, unless a rest has come since.
    fn sounding(&mut self) -> Option<&mut NoteEvent<'a>> {
        self.notes.last_mut().filter(|note| note.start + note.length == self.length)
    }
}

/// What a voice's commands have set.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    patch: &'a Patch,
    octave: i32,
    length: u64,
    percent: i32,
    gate: u64,
    transpose: i32,
}

impl<'a> Settings<'a> {
    pub fn new(document: &'a Document) -> Self {
        let gate = if document.format == Format::Music { 90 } else { 100 };
        let patch = &document.instruments["square"];
        Self { patch, octave: 4, length: WHOLE / 4, percent: 100, gate, transpose: 0 }
    }
}

/// What the brackets and patterns around an item add to it.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    depth: usize,
    triplets: u32,
    transpose: i32,
    /// The outermost pattern or repeat, which is where a voice's own line went wrong.
    entered_at: Option<usize>,
}

pub(super) struct Sequencer<'a, 'b> {
    pub document: &'a Document<'a>,
    pub settings: &'b mut Settings<'a>,
    pub phrase: &'b mut Phrase<'a>,
    pub budget: &'b mut Budget,
}

impl<'a> Sequencer<'a, '_> {
    pub fn play(&mut self, items: &'a [Item<'a>], scope: Scope) -> Result<()> {
        for item in items {
            self.budget.spend(1, scope.entered_at.unwrap_or(item.at))?;
            self.item(item, scope)?;
        }
        Ok(())
    }

    fn item(&mut self, item: &'a Item<'a>, scope: Scope) -> Result<()> {
        let at = item.at;
        let document = self.document;
        let entered_at = scope.entered_at.or(Some(at));
        let inner = Scope { depth: scope.depth + 1, entered_at, ..scope };
        let needs_note = |sign| {
            ParseError::new(
                at,
                format!("this `{sign}` follows no note"),
                "Put it straight after one",
            )
        };
        match &item.kind {
            &Kind::Note(semitone, length) => self.note(at, semitone, &[], length, scope)?,
            Kind::Chord(root, chord, length) => self.note(at, *root, chord, *length, scope)?,
            &Kind::Drum(letter, length) => self.drum(Name { text: letter, at }, length, scope)?,
            &Kind::Rest(length) => {
                self.phrase.check_slur()?;
                self.phrase.length += self.length(at, length, scope)?;
            }
            Kind::Tie(_) if self.phrase.length == 0 => return Err(needs_note('^')),
            &Kind::Tie(length) => {
                let length = self.length(at, length, scope)?;
                if let Some(note) = self.phrase.sounding() {
                    note.length += length;
                }
                self.phrase.length += length;
            }
            Kind::Slur => {
                self.phrase.sounding().ok_or_else(|| needs_note('&'))?.gate = 100;
                self.phrase.slur = Some(at);
            }
            Kind::Glide(octaves, semitone) => {
                self.play(octaves, scope)?;
                let target = self.key(*semitone, scope);
                let note = self.phrase.sounding().ok_or_else(|| needs_note('~'))?;
                if note.glide != 0 {
                    let fix = "Join two glides with `&`, as in `c4~g & g4~c`";
                    return Err(ParseError::new(at, "this note glides already", fix));
                }
                note.glide = target - note.key;
            }
            &Kind::Octave(octave) => self.settings.octave = octave,
            Kind::OctaveBy(by) => {
                self.settings.octave += by;
                if !(0..=8).contains(&self.settings.octave) {
                    let cause = format!("this moves to octave {}", self.settings.octave);
                    return Err(ParseError::new(at, cause, "Keep to octaves 0 to 8"));
                }
            }
            &Kind::DefaultLength(length) => {
                self.settings.length = self.length(at, length, Scope::default())?;
            }
            &Kind::Volume(percent) => self.settings.percent = percent,
            &Kind::Gate(percent) => self.settings.gate = percent as u64,
            &Kind::Transpose(semitones) => self.settings.transpose = semitones,
            &Kind::Instrument(name) => {
                let known = &document.instruments;
                let unknown = || ParseError::unknown("instrument", name, known.keys().copied());
                self.settings.patch = known.get(name.text).ok_or_else(unknown)?;
            }
            &Kind::Pattern(name, semitones) => self.pattern(name, semitones, inner)?,
            Kind::Repeat(body, count) => self.repeat(body, *count, inner)?,
            Kind::LastExit => {}
            Kind::Triplet(body) => {
                self.play(body, Scope { triplets: scope.triplets + 1, ..inner })?;
            }
            Kind::Bar => self.bar_line(at)?,
        }
        Ok(())
    }

    fn key(&self, semitone: i32, scope: Scope) -> i32 {
        notes::key(self.settings.octave, semitone) + self.settings.transpose + scope.transpose
    }

    fn length(&self, at: usize, length: Length, scope: Scope) -> Result<u64> {
        let plain = match length.span {
            None => self.settings.length,
            Some(Span::Share(share)) => share,
            Some(Span::Milliseconds(count)) => count * self.document.tempo * (WHOLE / 240_000),
        };
        let over = (u128::from(plain) * ((2 << length.dots) - 1)) << scope.triplets;
        let under = 3u128.pow(scope.triplets) << length.dots;
        if !over.is_multiple_of(under) {
            let cause = "this length is divided too finely to keep exact time";
            return Err(ParseError::new(at, cause, "Use fewer dots or triplets"));
        }
        Ok((over / under) as u64)
    }

    fn note(
        &mut self,
        at: usize,
        semitone: i32,
        chord: &'a [i8],
        length: Length,
        scope: Scope,
    ) -> Result<()> {
        let Settings { patch, percent, gate, .. } = *self.settings;
        let key = self.key(semitone, scope);
        let length = self.length(at, length, scope)?;
        let start = self.phrase.length;
        let slurred = self.phrase.slur.take().is_some();
        self.phrase.notes.push(NoteEvent {
            at,
            start,
            length,
            gate,
            key,
            glide: 0,
            percent,
            patch,
            chord,
            is_drum: false,
            slurred,
        });
        self.phrase.length += length;
        Ok(())
    }

    fn drum(&mut self, letter: Name, length: Length, scope: Scope) -> Result<()> {
        let Some(patch) = self.document.drums.get(letter.text) else {
            let known = Vec::from_iter(self.document.drums.keys().copied()).join(", ");
            let fix = format!("Write notes and commands in lower case; the drums are {known}");
            return Err(ParseError::new(
                letter.at,
                format!("there is no drum `{}`", letter.text),
                fix,
            ));
        };
        self.note(letter.at, 0, &[], length, scope)?;
        if let Some(note) = self.phrase.notes.last_mut() {
            *note = NoteEvent { patch, key: patch.note, is_drum: true, ..*note };
        }
        Ok(())
    }

    fn pattern(&mut self, name: Name, semitones: i32, scope: Scope) -> Result<()> {
        let known = &self.document.patterns;
        let unknown = || ParseError::unknown("pattern", name, known.keys().copied());
        let items = known.get(name.text).ok_or_else(unknown)?;
        if scope.depth > MAX_DEPTH {
            let cause = format!("patterns and brackets go more than {MAX_DEPTH} deep here");
            return Err(ParseError::new(name.at, cause, "Check that no pattern plays itself"));
        }
        let before = *self.settings;
        self.play(items, Scope { transpose: scope.transpose + semitones, ..scope })?;
        *self.settings = before;
        Ok(())
    }

    fn repeat(&mut self, body: &'a [Item<'a>], count: i32, scope: Scope) -> Result<()> {
        let before = *self.settings;
        for pass in 1..=count {
            self.budget.spend(1, scope.entered_at.unwrap_or_default())?;
            *self.settings = before;
            let exits = |item: &Item| pass == count && matches!(item.kind, Kind::LastExit);
            self.play(body.split(exits).next().unwrap_or_default(), scope)?;
        }
        Ok(())
    }

    fn bar_line(&mut self, at: usize) -> Result<()> {
        let bar = self.document.bar();
        let (beats, beat) = self.document.meter;
        let written = self.phrase.length - self.phrase.bar_start;
        let over = written % bar;
        if over == 0 {
            self.phrase.bar_start = self.phrase.length;
            return Ok(());
        }
        let (mismatch, fix) = if written > bar && over <= bar / 2 {
            (format!("{} too long", fraction(over)), "Shorten or remove a note")
        } else {
            (format!("{} too short", fraction(bar - over)), "Add a note or a rest")
        };
        let number = self.phrase.bar_start / bar + 1;
        let cause = format!("bar {number}, which ends here, is {mismatch} for {beats}/{beat} time");
        Err(ParseError::new(at, cause, fix))
    }
}

/// Formats a length in whole notes, such as `3/8`.
pub(super) fn fraction(length: u64) -> impl Display {
    let mut divisor = WHOLE;
    let mut rest = length;
    while rest != 0 {
        let remainder = divisor % rest;
        divisor = rest;
        rest = remainder;
    }
    format!("{}/{}", length / divisor, WHOLE / divisor)
}
