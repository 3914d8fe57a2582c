//! Reads a sound file's statements: its settings, definitions, and the notes of each voice.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    cursor::{Cursor, Name, ParseError, Result},
    instrument::{self, Patches},
    notes::{self, Item, KEYWORDS, WHOLE},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Effects,
    Music,
}

pub(super) struct Document<'a> {
    pub format: Format,
    /// The number of quarter notes in a minute.
    pub tempo: u64,
    /// The number of beats in a bar, and in a whole note.
    pub meter: (u64, u64),
    pub instruments: Patches<'a>,
    pub drums: Patches<'a>,
    pub patterns: BTreeMap<&'a str, Vec<Item<'a>>>,
    /// The first has no name, and holds what comes before any `part` or `effect`.
    pub sections: Vec<Section<'a>>,
    pub order: Option<Order<'a>>,
    pub once: bool,
    /// Each keyword and name that may come only once.
    defined: BTreeSet<(&'a str, &'a str)>,
}

/// A part of a tune, or an effect.
pub(super) struct Section<'a> {
    pub name: Name<'a>,
    pub lines: Vec<(Name<'a>, Vec<Item<'a>>)>,
    pub loops: bool,
}

pub(super) struct Order<'a> {
    /// Each part, and the semitones by which it is moved.
    pub parts: Vec<(Name<'a>, i32)>,
    /// How many of them come before `loop`, and where that word is.
    pub intro: Option<(usize, usize)>,
}

impl<'a> Document<'a> {
    pub fn read(text: &'a str, format: Format) -> Result<Self> {
        let mut document = Self {
            format,
            tempo: 120,
            meter: (4, 4),
            instruments: instrument::waves(),
            drums: Patches::new(),
            patterns: BTreeMap::new(),
            sections: Vec::new(),
            order: None,
            once: false,
            defined: BTreeSet::new(),
        };
        document.begin_section(Name { text: "", at: 0 });
        for text in [include_str!("presets.txt"), text] {
            // A file may use a preset's name for an instrument of its own.
            document.defined.clear();
            let mut cursor = Cursor::new(text);
            cursor.skip_lines();
            while cursor.peek().is_some() {
                document.statement(&mut cursor)?;
                cursor.skip_lines();
            }
        }
        Ok(document)
    }

    pub fn bar(&self) -> u64 {
        WHOLE / self.meter.1 * self.meter.0
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        if !KEYWORDS.contains(&cursor.peek_word()) {
            notes::refuse_misspelt_keyword(cursor)?;
            return self.notes(Name { text: "", at: cursor.at }, cursor);
        }
        let keyword = cursor.name("a keyword")?;
        self.check_format(keyword)?;
        cursor.skip_blanks();
        if matches!(keyword.text, "tempo" | "meter" | "order" | "once") {
            self.define(keyword, Name { text: "", ..keyword })?;
        }
        match keyword.text {
            "voice" => return self.notes(heading(cursor)?, cursor),
            "pattern" => {
                let name = self.define(keyword, heading(cursor)?)?;
                self.patterns.insert(name.text, notes::read(cursor)?);
                return Ok(());
            }
            "effect" => {
                let name = self.define(keyword, heading(cursor)?)?;
                self.begin_section(name);
                return self.notes(Name { text: "", ..name }, cursor);
            }
            "part" => {
                let name = self.define(keyword, heading(cursor)?)?;
                self.begin_section(name);
            }
            "instrument" => {
                let name = self.define(keyword, heading(cursor)?)?;
                let patch = instrument::read(cursor, &self.instruments, false)?;
                self.instruments.insert(name.text, patch);
            }
            "drum" => self.drum(keyword, cursor)?,
            "tempo" | "meter" if matches!(cursor.peek(), Some(':' | '=')) => {
                return Err(
                    cursor.expected("a number", "Remove it, as in `tempo 120` or `meter 3/4`")
                );
            }
            "tempo" => self.tempo = cursor.number("the tempo", 20..=600)? as u64,
            "meter" => self.meter = meter(cursor)?,
            "order" => self.order = Some(order(cursor)?),
            "once" => self.once = true,
            _ => self.section().loops = true,
        }
        cursor.skip_blanks();
        if !cursor.at_line_end() {
            return Err(cursor.expected("the end of the line", "Move the rest to a new line"));
        }
        Ok(())
    }

    fn check_format(&self, keyword: Name) -> Result<()> {
        let fix = match (self.format, keyword.text) {
            (Format::Music, "effect") => "Move the effect to a .sfx file",
            (Format::Music, "loop") => {
                "Tunes loop already; for an intro, write two parts and `order intro loop main`"
            }
            (Format::Effects, "once") => {
                "Remove it, since an effect plays once unless it has `loop`"
            }
            (Format::Effects, "part" | "order") => "Give a tune's file the ending .music",
            _ => return Ok(()),
        };
        let cause = format!("a line cannot start with `{}` in this kind of file", keyword.text);
        Err(ParseError::new(keyword.at, cause, fix))
    }

    fn define(&mut self, keyword: Name<'a>, name: Name<'a>) -> Result<Name<'a>> {
        if self.defined.insert((keyword.text, name.text)) {
            return Ok(name);
        }
        let statement = format!("{} {}", keyword.text, name.text);
        let cause = format!("`{}` is in the file twice", statement.trim_end());
        let fix = if name.text.is_empty() { "Remove one" } else { "Remove or rename one" };
        Err(ParseError::new(name.at, cause, fix))
    }

    fn drum(&mut self, keyword: Name<'a>, cursor: &mut Cursor<'a>) -> Result<()> {
        let name = self.define(keyword, heading(cursor)?)?;
        if !matches!(name.text.as_bytes(), [b'A'..=b'Z']) {
            let cause = "a drum's name is one capital letter";
            return Err(ParseError::new(
                name.at,
                cause,
                "Write it like `drum K: sine, decay 150ms`",
            ));
        }
        let from_drum = self.drums.contains_key(cursor.peek_word());
        let known = if from_drum { &self.drums } else { &self.instruments };
        let patch = instrument::read(cursor, known, true)?;
        self.drums.insert(name.text, patch);
        Ok(())
    }

    fn begin_section(&mut self, name: Name<'a>) {
        self.sections.push(Section { name, lines: Vec::new(), loops: false });
    }

    fn section(&mut self) -> &mut Section<'a> {
        self.sections.last_mut().expect("the unnamed section is always there")
    }

    fn notes(&mut self, voice: Name<'a>, cursor: &mut Cursor<'a>) -> Result<()> {
        let items = notes::read(cursor)?;
        if !items.is_empty() {
            self.section().lines.push((voice, items));
        }
        Ok(())
    }
}

/// Reads a name, and the colon that may follow it.
fn heading<'a>(cursor: &mut Cursor<'a>) -> Result<Name<'a>> {
    let name = cursor.name("a name")?;
    cursor.skip_blanks();
    if !cursor.eat(":") && !cursor.at_line_end() {
        return Err(cursor.expected("`:`", format!("Put a colon after `{}`", name.text)));
    }
    cursor.skip_blanks();
    Ok(name)
}

fn meter(cursor: &mut Cursor) -> Result<(u64, u64)> {
    let beats = cursor.number("the number of beats", 1..=32)? as u64;
    if !cursor.eat("/") {
        return Err(cursor.expected("`/`", "Write it like `meter 3/4`"));
    }
    let at = cursor.at;
    match cursor.number("the length of a beat", 1..=32)? as u64 {
        beat if beat.is_power_of_two() => Ok((beats, beat)),
        _ => {
            Err(ParseError::new(at, "this is not the length of a beat", "Use 1, 2, 4, 8, 16 or 32"))
        }
    }
}

fn order<'a>(cursor: &mut Cursor<'a>) -> Result<Order<'a>> {
    let mut order = Order { parts: Vec::new(), intro: None };
    cursor.eat(":");
    cursor.skip_blanks();
    while order.parts.is_empty() || !cursor.at_line_end() {
        let name = cursor.name("a part's name")?;
        if name.text != "loop" {
            order.parts.push((name, cursor.transposition()?));
        } else if order.intro.replace((order.parts.len(), name.at)).is_some() {
            return Err(ParseError::new(name.at, "the order has two loops", "Remove one"));
        }
        cursor.skip_blanks();
        if cursor.eat(",") {
            cursor.skip_lines();
        }
    }
    Ok(order)
}
