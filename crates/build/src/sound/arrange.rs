//! Puts voices and sections together into scores, and checks that they fit each other.

use std::collections::{BTreeMap, HashMap};

use dotori_sdk::abi::{Instrument, Note, Score};

use super::{
    cursor::{Name, ParseError, Result},
    document::{Document, Section},
    notes::WHOLE,
    sequencer::{Budget, NoteEvent, Phrase, Scope, Sequencer, Settings, fraction},
};

const MAX_MINUTES: u64 = 60;
const PULSES_PER_STEP: u32 = Score::PULSES_PER_SECOND / Score::STEPS_PER_SECOND;

/// The voices of a tune or an effect, in the order in which they first appear.
type Voices<'a> = Vec<(&'a str, Settings<'a>)>;

/// One section, with a phrase for each voice known so far.
struct Part<'a> {
    name: Name<'a>,
    phrases: Vec<Phrase<'a>>,
    length: u64,
}

/// Returns each effect with its name, which is empty if the whole file is one effect.
pub(super) fn effects<'a>(document: &'a Document<'a>) -> Result<Vec<(Name<'a>, Score)>> {
    let mut budget = Budget::new();
    let mut effects = Vec::new();
    let named = &document.sections[1..];
    let unnamed = &document.sections[0];
    if let Some(first) = named.first().filter(|_| unnamed.loops || !unnamed.lines.is_empty()) {
        let at = unnamed.lines.first().map_or(first.name.at, |(voice, _)| voice.at);
        let cause = "notes or a `loop` come before the first `effect`";
        return Err(ParseError::new(at, cause, "Put a line such as `effect jump:` above them"));
    }
    for section in if named.is_empty() { &document.sections } else { named } {
        let part = perform(document, section, &mut Voices::new(), &mut budget)?;
        let mut writer = ScoreWriter::new(document, section.name.at);
        writer.score.loop_start = section.loops.then_some(0);
        writer.append(&part, 0)?;
        effects.push((section.name, writer.finish()?));
    }
    Ok(effects)
}

/// Returns the tune, and a fault for each part of it that is never heard.
pub(super) fn tune<'a>(document: &'a Document<'a>) -> Result<(Score, Vec<ParseError>)> {
    let mut budget = Budget::new();
    let mut voices = Voices::new();
    let mut parts = Vec::new();
    for section in &document.sections {
        let part = perform(document, section, &mut voices, &mut budget)?;
        check_lengths(document, &part, &voices)?;
        parts.push(part);
    }
    let mut writer = ScoreWriter::new(document, 0);
    writer.score.loop_start = (!document.once).then_some(0);
    let Some(order) = &document.order else {
        for part in &parts {
            writer.append(part, 0)?;
        }
        return Ok((writer.finish()?, Vec::new()));
    };

    let by_name: BTreeMap<_, _> = parts[1..].iter().map(|part| (part.name.text, part)).collect();
    let mut unplayed: BTreeMap<_, _> = parts.iter().map(|part| (part.name.text, part)).collect();
    for (index, &(name, semitones)) in order.parts.iter().enumerate() {
        let unknown = || ParseError::unknown("part", name, by_name.keys().copied());
        let part = by_name.get(name.text).ok_or_else(unknown)?;
        budget.spend(part.phrases.iter().map(|phrase| phrase.notes.len()).sum(), name.at)?;
        if order.intro.is_some_and(|(parts, _)| parts == index) {
            writer.score.loop_start = Some(writer.score.length);
        }
        writer.append(part, semitones)?;
        unplayed.remove(name.text);
    }
    if let Some((intro, at)) = order.intro {
        if document.once {
            return Err(ParseError::new(
                at,
                "a tune that plays `once` cannot loop",
                "Remove one word",
            ));
        }
        if intro == order.parts.len() || writer.score.loop_start == Some(writer.score.length) {
            return Err(ParseError::new(
                at,
                "nothing is played after `loop`",
                "Name the parts to loop",
            ));
        }
    }
    let unplayed = unplayed.values().filter(|part| part.length > 0).take(10).map(|part| {
        let at = part.phrases.iter().find(|phrase| phrase.length > 0).map_or(0, |it| it.at);
        ParseError::new(at, "these notes are never played", "Put them in a part that `order` names")
    });
    Ok((writer.finish()?, unplayed.collect()))
}

fn perform<'a>(
    document: &'a Document<'a>,
    section: &'a Section<'a>,
    voices: &mut Voices<'a>,
    budget: &mut Budget,
) -> Result<Part<'a>> {
    let mut phrases = Vec::<Phrase>::new();
    for (voice, items) in &section.lines {
        let index = voices.iter().position(|(name, _)| *name == voice.text).unwrap_or(voices.len());
        if index == Score::MAX_TRACKS {
            let cause = format!("this is a seventh voice; the limit is {}", Score::MAX_TRACKS);
            return Err(ParseError::new(
                voice.at,
                cause,
                "Check its name, or let two share a voice",
            ));
        }
        if index == voices.len() {
            voices.push((voice.text, Settings::new(document)));
        }
        phrases.resize_with(voices.len(), Phrase::default);
        let settings = &mut voices[index].1;
        let phrase = &mut phrases[index];
        phrase.at = voice.at;
        Sequencer { document, settings, phrase, budget }.play(items, Scope::default())?;
    }
    let length = phrases.iter().map(|phrase| phrase.length).max().unwrap_or(0);
    for phrase in &mut phrases {
        if section.loops {
            phrase.slur_to_start(length);
        }
        phrase.check_slur()?;
    }
    Ok(Part { name: section.name, phrases, length })
}

/// The voices that play in a part must end together. The odd one out gets the blame.
fn check_lengths(document: &Document, part: &Part, voices: &Voices) -> Result<()> {
    let playing = || part.phrases.iter().zip(voices).filter(|(phrase, _)| phrase.length > 0);
    let sharing = |length| playing().filter(|(phrase, _)| phrase.length == length).count();
    let usual = playing().max_by_key(|(phrase, _)| (sharing(phrase.length), phrase.length));
    let Some((usual, (usual_name, _))) = usual else { return Ok(()) };
    let Some((odd, (name, _))) = playing().find(|(phrase, _)| phrase.length != usual.length) else {
        return Ok(());
    };
    let bars = |length: u64| match (length / document.bar(), length % document.bar()) {
        (1, 0) => "1 bar".into(),
        (bars, 0) => format!("{bars} bars"),
        (0, rest) => fraction(rest).to_string(),
        (1, rest) => format!("1 bar and {}", fraction(rest)),
        (bars, rest) => format!("{bars} bars and {}", fraction(rest)),
    };
    let called = |name: &str| match name {
        "" => "the voice with no name".into(),
        name => format!("voice `{name}`"),
    };
    let name = called(name);
    let usual_name = called(usual_name);
    let has = bars(odd.length);
    let needs = bars(usual.length);
    let cause = format!("{name} lasts {has}, but {usual_name} lasts {needs}");
    Err(ParseError::new(odd.at, cause, "Make them equal, with rests if need be"))
}

/// Turns written time into the synth's, always from the very start, so that rounding never adds up.
struct ScoreWriter {
    score: Score,
    instruments: HashMap<Instrument, u8>,
    tempo: u64,
    written: u64,
    /// Where to report a fault of the whole score.
    at: usize,
}

impl ScoreWriter {
    fn new(document: &Document, at: usize) -> Self {
        Self {
            score: Score::default(),
            instruments: HashMap::new(),
            tempo: document.tempo,
            written: 0,
            at,
        }
    }

    fn pulses(&self, time: u64) -> u32 {
        let per_millisecond = self.tempo * (WHOLE / 240_000);
        let pulses = time * u64::from(Score::PULSES_PER_SECOND / 1000);
        ((pulses + per_millisecond / 2) / per_millisecond) as u32
    }

    fn append(&mut self, part: &Part, semitones: i32) -> Result<()> {
        let minutes = (self.written + part.length).div_ceil(self.tempo * WHOLE / 4);
        if minutes > MAX_MINUTES {
            let cause = format!("this lasts {minutes} minutes; the limit is {MAX_MINUTES}");
            return Err(ParseError::new(
                part.name.at,
                cause,
                "Shorten it, and let it loop instead",
            ));
        }
        let tracks = self.score.tracks.len().max(part.phrases.len());
        self.score.tracks.resize(tracks, Vec::new());
        for (track, phrase) in part.phrases.iter().enumerate() {
            for event in &phrase.notes {
                let note = self.note(event, if event.is_drum { 0 } else { semitones })?;
                self.score.tracks[track].push(note);
            }
        }
        self.written += part.length;
        self.score.length = self.pulses(self.written);
        Ok(())
    }

    fn note(&mut self, event: &NoteEvent, semitones: i32) -> Result<Note> {
        let patch = event.patch;
        let key = event.key + semitones;
        let keys = [key, key + event.glide, key + i32::from(*event.chord.last().unwrap_or(&0))];
        if keys.iter().any(|key| !(12..120).contains(key)) {
            let cause = "this note lies outside octaves 0 to 8";
            return Err(ParseError::new(
                event.at,
                cause,
                "Check its octave, and any transposition",
            ));
        }
        let start = self.pulses(self.written + event.start);
        let after = |length| self.pulses(self.written + event.start + length) - start;
        if after(event.length) < PULSES_PER_STEP {
            let cause = "this note is too short to be played";
            return Err(ParseError::new(event.at, cause, "Make it last 4ms or more"));
        }
        let mut held = after(event.length * event.gate / 100).max(PULSES_PER_STEP);
        let Instrument { attack, decay, sustain, slide, .. } = patch.instrument;
        if event.is_drum && sustain == 0 && event.glide == 0 {
            // Nobody holds a drum: it rings on through rests.
            held = held.max((u32::from(attack) + u32::from(decay) + 1) * PULSES_PER_STEP);
        }
        Ok(Note {
            start,
            held,
            pitch: (key * 100 + patch.cents - if patch.scoops { slide.into() } else { 0 }) as i16,
            glide: (event.glide * 100) as i16,
            volume: ((event.percent * patch.percent * 255 + 5000) / 10_000) as u8,
            instrument: self.instrument(event)?,
            slurred: event.slurred,
        })
    }

    fn instrument(&mut self, event: &NoteEvent) -> Result<u8> {
        let mut instrument = event.patch.instrument.clone();
        if !event.chord.is_empty() {
            instrument.arpeggio = event.chord.into();
        }
        if let Some(&index) = self.instruments.get(&instrument) {
            return Ok(index);
        }
        let index = u8::try_from(self.score.instruments.len()).map_err(|_| {
            let cause = "this is over the limit of 256 instruments, drums and shapes of chord";
            ParseError::new(event.at, cause, "Use fewer")
        })?;
        self.score.instruments.push(instrument.clone());
        self.instruments.insert(instrument, index);
        Ok(index)
    }

    fn finish(mut self) -> Result<Score> {
        self.score.tracks.retain(|notes| !notes.is_empty());
        if self.score.tracks.is_empty() {
            let fix = "Write some, such as `voice lead: c e g`";
            return Err(ParseError::new(self.at, "there are no notes to play", fix));
        }
        Ok(self.score)
    }
}
