//! Effects and tunes as the synth reads them: instruments, and notes at fixed times.

use alloc::vec::Vec;

use super::{
    Malformed, Reader,
    list::{read_up_to, write_list},
};

/// An effect or a tune. Its times are in pulses, [`Score::PULSES_PER_SECOND`] to the second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// When it ends or loops. Notes may ring on past this.
    pub length: u32,
    /// Where it goes back to at its end, unless it plays once.
    pub loop_start: Option<u32>,
    /// A note's instrument is a position here.
    pub instruments: Vec<Instrument>,
    /// The notes of each voice, in order of time.
    pub tracks: Vec<Vec<Note>>,
}

/// The shape of a sound wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wave {
    /// Two levels, shared out by the duty.
    #[default]
    Pulse,
    /// Straight up and straight down.
    Triangle,
    /// A ramp and a drop.
    Saw,
    /// Sixteen random levels to a cycle.
    Noise,
    /// Nearly pure.
    Sine,
}

/// How notes sound. Its times are in steps, [`Score::STEPS_PER_SECOND`] to the second.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Instrument {
    /// The wave.
    pub wave: Wave,
    /// A pulse's share of the cycle, in 256ths.
    pub duty: u8,
    /// Time to rise to full level.
    pub attack: u16,
    /// Time to fall from there to the sustained level.
    pub decay: u16,
    /// That level, in 255ths.
    pub sustain: u8,
    /// Time to fall silent once the note is let go.
    pub release: u16,
    /// Cents by which the pitch moves from the start of a note.
    pub slide: i16,
    /// Time that the slide takes.
    pub slide_time: u16,
    /// Cents by which the pitch swings each way.
    pub vibrato: u16,
    /// 65,536ths of a swing to a step.
    pub vibrato_speed: u16,
    /// Time before it starts.
    pub vibrato_delay: u16,
    /// Semitones added to the note, each in turn.
    pub arpeggio: Vec<i8>,
    /// Time on each of them.
    pub arpeggio_time: u16,
}

/// One note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Note {
    /// When it starts.
    pub start: u32,
    /// How long before it is let go.
    pub held: u32,
    /// In cents, with 6900 at 440 Hz.
    pub pitch: i16,
    /// Cents by which the pitch moves while it is held.
    pub glide: i16,
    /// In 255ths.
    pub volume: u8,
    /// A position in the score's instruments.
    pub instrument: u8,
    /// Whether it carries on from the note before, with no new attack.
    pub slurred: bool,
}

impl Score {
    /// The unit of a note's times.
    pub const PULSES_PER_SECOND: u32 = 30_000;
    /// The unit of an instrument's times, and how often the synth moves pitches and levels.
    pub const STEPS_PER_SECOND: u32 = 300;
    /// Tracks in a score. Two of the eight voices are thus always left for effects.
    pub const MAX_TRACKS: usize = 6;
    /// Instruments in a score.
    pub const MAX_INSTRUMENTS: usize = 256;
    /// Notes in an arpeggio.
    pub const MAX_ARPEGGIO: usize = 16;
    /// Effects in a pack, and tunes in a pack.
    pub const MAX_IN_PACK: usize = 1 << 16;

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let loop_start = self.loop_start.unwrap_or(u32::MAX);
        out.extend([self.length, loop_start].map(u32::to_le_bytes).as_flattened());
        write_list(&self.instruments, out, Instrument::write);
        write_list(&self.tracks, out, |notes, out| write_list(notes, out, Note::write));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let length = reader.u32()?;
        let loop_start = Some(reader.u32()?).filter(|&start| start != u32::MAX);
        if loop_start.is_some_and(|start| start >= length) {
            return Err(Malformed("a sound's loop has no length"));
        }
        let too_many = Malformed("a sound has more than 256 instruments");
        let instruments = read_up_to(Self::MAX_INSTRUMENTS, too_many, reader, Instrument::read)?;
        let too_many = Malformed("a sound has more than 6 voices");
        let tracks = read_up_to(Self::MAX_TRACKS, too_many, reader, |r| r.list(Note::read))?;
        for notes in &tracks {
            let in_order = notes.is_sorted_by(|a, b| a.start < b.start);
            if !in_order || notes.last().is_some_and(|note| note.start >= length) {
                return Err(Malformed("a sound's notes are out of order"));
            }
            if notes.iter().any(|note| usize::from(note.instrument) >= instruments.len()) {
                return Err(Malformed("a note's instrument is missing"));
            }
        }
        Ok(Self { length, loop_start, instruments, tracks })
    }
}

impl Instrument {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend([self.wave as u8, self.duty, self.sustain]);
        let numbers = [
            self.attack,
            self.decay,
            self.release,
            self.slide as u16,
            self.slide_time,
            self.vibrato,
            self.vibrato_speed,
            self.vibrato_delay,
            self.arpeggio_time,
        ];
        out.extend(numbers.map(u16::to_le_bytes).as_flattened());
        write_list(&self.arpeggio, out, |&semitones, out| out.push(semitones as u8));
    }

    fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let waves = [Wave::Pulse, Wave::Triangle, Wave::Saw, Wave::Noise, Wave::Sine];
        let too_many = Malformed("an arpeggio has more than 16 notes");
        Ok(Self {
            wave: *waves.get(usize::from(reader.u8()?)).ok_or(Malformed("a wave is unknown"))?,
            duty: reader.u8()?,
            sustain: reader.u8()?,
            attack: reader.u16()?,
            decay: reader.u16()?,
            release: reader.u16()?,
            slide: reader.i16()?,
            slide_time: reader.u16()?,
            vibrato: reader.u16()?,
            vibrato_speed: reader.u16()?,
            vibrato_delay: reader.u16()?,
            arpeggio_time: reader.u16()?,
            arpeggio: read_up_to(Score::MAX_ARPEGGIO, too_many, reader, Reader::i8)?,
        })
    }
}

impl Note {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend([self.start, self.held].map(u32::to_le_bytes).as_flattened());
        out.extend([self.pitch, self.glide].map(i16::to_le_bytes).as_flattened());
        out.extend([self.volume, self.instrument, self.slurred.into()]);
    }

    fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self {
            start: reader.u32()?,
            held: reader.u32()?,
            pitch: reader.i16()?,
            glide: reader.i16()?,
            volume: reader.u8()?,
            instrument: reader.u8()?,
            slurred: reader.u8()? != 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    fn sample() -> Score {
        let instrument = Instrument {
            wave: Wave::Sine,
            duty: 1,
            attack: 2,
            decay: 3,
            sustain: 4,
            release: 5,
            slide: -6,
            slide_time: 7,
            vibrato: 8,
            vibrato_speed: 9,
            vibrato_delay: 10,
            arpeggio: vec![0, -11],
            arpeggio_time: 12,
        };
        let note = Note { held: 13, pitch: 14, glide: -15, volume: 16, ..Note::default() };
        let tracks = vec![vec![note, Note { start: 17, slurred: true, ..note }]];
        Score { length: 18, loop_start: Some(17), instruments: vec![instrument], tracks }
    }

    fn read_back(score: &Score) -> Result<Score, Malformed> {
        let mut bytes = Vec::new();
        score.write(&mut bytes);
        Score::read(&mut Reader::new(&bytes))
    }

    #[test]
    fn a_score_reads_back_as_written() {
        assert_eq!(read_back(&sample()), Ok(sample()));
    }

    #[test]
    fn a_score_that_cannot_be_played_is_refused() {
        let refusal = |damage: fn(&mut Score)| {
            let mut score = sample();
            damage(&mut score);
            read_back(&score).unwrap_err().0
        };
        assert_eq!(refusal(|s| s.loop_start = Some(18)), "a sound's loop has no length");
        assert_eq!(refusal(|s| s.tracks[0][1].start = 0), "a sound's notes are out of order");
        assert_eq!(refusal(|s| s.tracks[0][1].start = 18), "a sound's notes are out of order");
        assert_eq!(refusal(|s| s.instruments.clear()), "a note's instrument is missing");
        assert_eq!(refusal(|s| s.tracks.resize(7, vec![])), "a sound has more than 6 voices");
    }
}
