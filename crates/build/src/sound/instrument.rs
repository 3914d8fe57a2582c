//! Reads the line that defines an instrument or a drum.

use std::collections::BTreeMap;

use dotori_sdk::abi::{Instrument, Score, Wave};

use super::{
    cursor::{Cursor, ParseError, Result},
    notes,
};

/// An instrument, with the settings that end up in its notes.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub instrument: Instrument,
    pub percent: i32,
    /// The detuning that is added to every note.
    pub cents: i32,
    /// Whether the slide ends on the written pitch, rather than starting from it.
    pub scoops: bool,
    /// What a drum plays, in semitones.
    pub note: i32,
}

pub(super) type Patches<'a> = BTreeMap<&'a str, Patch>;

const SETTINGS: [&str; 13] = [
    "volume", "duty", "attack", "decay", "sustain", "release", "slide", "scoop", "vibrato",
    "arpeggio", "every", "detune", "note",
];

/// Returns the bare waves, from which all other instruments are made.
pub(super) fn waves() -> Patches<'static> {
    let patch = |wave| Patch {
        instrument: Instrument {
            wave,
            duty: 128,
            sustain: 255,
            release: steps(10),
            arpeggio_time: steps(40),
            ..Instrument::default()
        },
        percent: 100,
        cents: 0,
        scoops: false,
        note: 60,
    };
    BTreeMap::from([
        ("pulse", patch(Wave::Pulse)),
        ("square", patch(Wave::Pulse)),
        ("triangle", patch(Wave::Triangle)),
        ("saw", patch(Wave::Saw)),
        ("noise", patch(Wave::Noise)),
        ("sine", patch(Wave::Sine)),
    ])
}

/// Reads a wave or an earlier instrument, then the settings that differ from it.
pub(super) fn read(cursor: &mut Cursor, known: &Patches, is_drum: bool) -> Result<Patch> {
    let base = cursor.name("a wave, such as `pulse`")?;
    let unknown = || ParseError::unknown("wave or instrument", base, known.keys().copied());
    let mut patch = known.get(base.text).ok_or_else(unknown)?.clone();
    loop {
        cursor.skip_blanks();
        if cursor.eat(",") {
            cursor.skip_lines();
        } else if cursor.at_line_end() {
            return Ok(patch);
        }
        read_setting(cursor, &mut patch, is_drum)?;
    }
}

fn read_setting(cursor: &mut Cursor, patch: &mut Patch, is_drum: bool) -> Result<()> {
    let setting = cursor.name("a setting, such as `decay 100ms`")?;
    let instrument = &mut patch.instrument;
    let misplaced = |cause, fix| Err(ParseError::new(setting.at, cause, fix));
    match setting.text {
        "volume" => patch.percent = percent(cursor, "the volume", 0, 100)?,
        "duty" if instrument.wave != Wave::Pulse => {
            return misplaced("only a pulse has a duty", "Remove it, or start from `pulse`");
        }
        "duty" => instrument.duty = ((percent(cursor, "the duty", 1, 99)? * 256 + 50) / 100) as u8,
        "attack" => instrument.attack = time(cursor)?,
        "decay" => instrument.decay = time(cursor)?,
        "sustain" => {
            instrument.sustain = ((percent(cursor, "the level", 0, 100)? * 255 + 50) / 100) as u8;
        }
        "release" => instrument.release = time(cursor)?,
        "slide" | "scoop" => {
            patch.scoops = setting.text == "scoop";
            let cents = 100 * value(cursor, "the number of semitones", -96, 96, "")? as i16;
            instrument.slide = if patch.scoops { -cents } else { cents };
            instrument.slide_time = time(cursor)?;
        }
        "vibrato" => {
            instrument.vibrato = value(cursor, "the depth in cents", 0, 2400, "")? as u16;
            let hertz = value(cursor, "the number of swings a second", 1, 75, "hz")? as u32;
            instrument.vibrato_speed = ((hertz << 16) / Score::STEPS_PER_SECOND) as u16;
            cursor.skip_blanks();
            instrument.vibrato_delay = if cursor.at_digit() { time(cursor)? } else { 0 };
        }
        "arpeggio" => instrument.arpeggio = arpeggio(cursor)?,
        "every" => instrument.arpeggio_time = time(cursor)?.max(1),
        "detune" => patch.cents = value(cursor, "the number of cents", -2400, 2400, "")?,
        "note" if !is_drum => {
            return misplaced("only a drum has a note of its own", "Remove it, or write `drum`");
        }
        "note" => patch.note = fixed_note(cursor)?,
        _ => return Err(ParseError::unknown("setting", setting, SETTINGS)),
    }
    Ok(())
}

/// Reads a number, whose `unit` may be left out.
fn value(cursor: &mut Cursor, what: &str, min: i32, max: i32, unit: &str) -> Result<i32> {
    cursor.skip_blanks();
    let number = cursor.number(what, min..=max)?;
    if !cursor.eat(unit) && unit == "hz" {
        cursor.eat("Hz");
    }
    match cursor.peek() {
        Some(c) if !c.is_whitespace() && c != ',' => {
            let fix = format!("Write {what} as a whole number, such as `{number}{unit}`");
            Err(cursor.expected("a space or a comma", fix))
        }
        _ => Ok(number),
    }
}

fn percent(cursor: &mut Cursor, what: &str, min: i32, max: i32) -> Result<i32> {
    value(cursor, what, min, max, "%")
}

fn time(cursor: &mut Cursor) -> Result<u16> {
    cursor.skip_blanks();
    cursor.refuse_seconds()?;
    value(cursor, "the time in milliseconds", 0, 60_000, "ms").map(steps)
}

fn steps(milliseconds: i32) -> u16 {
    ((milliseconds as u32 * Score::STEPS_PER_SECOND + 500) / 1000) as u16
}

fn arpeggio(cursor: &mut Cursor) -> Result<Vec<i8>> {
    let mut offsets = Vec::new();
    while offsets.is_empty() || cursor.at_digit() || cursor.at_sign() {
        if offsets.len() == Score::MAX_ARPEGGIO {
            let cause = format!("an arpeggio has at most {} notes", Score::MAX_ARPEGGIO);
            return Err(ParseError::new(cursor.at, cause, "Shorten it"));
        }
        offsets.push(value(cursor, "the number of semitones", -48, 48, "")? as i8);
        cursor.skip_blanks();
    }
    Ok(offsets)
}

/// Reads a note with its octave, as `o3 c`.
fn fixed_note(cursor: &mut Cursor) -> Result<i32> {
    let example = "Write it like `note o3 c`";
    cursor.skip_blanks();
    if !cursor.eat("o") {
        return Err(cursor.expected("an octave", example));
    }
    let octave = notes::octave(cursor)?;
    cursor.skip_blanks();
    let semitone = notes::semitone(cursor).ok_or_else(|| cursor.expected("a note", example))?;
    Ok(notes::key(octave, semitone))
}
