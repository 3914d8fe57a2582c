//! From text to notes, and from mistakes to messages.

use std::fs;

use dotori_sdk::abi::{Note, Pack, Wave};
use proptest::prelude::*;

use super::*;

/// Pulses in an eighth note at the default tempo of 120.
const EIGHTH: u32 = 7500;

fn import(name: &str, bytes: impl AsRef<[u8]>) -> Result<(Bundle, Item), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut bundle = Bundle::default();
    fs::write(&path, bytes).unwrap();
    let import = if name.ends_with(".sfx") { import_effects } else { import_music };
    match import(&path, &mut bundle) {
        Ok(item) => Ok((bundle, item)),
        Err(error) => Err(error.to_string().split_once(name).unwrap().1.into()),
    }
}

fn tune(text: impl AsRef<[u8]>) -> Score {
    import("a.music", text).unwrap().0.pack.music.remove(0)
}

fn effect(text: &str) -> Score {
    import("a.sfx", text).unwrap().0.pack.sounds.remove(0)
}

fn each<T>(text: &str, field: impl Fn(&Note) -> T) -> Vec<T> {
    effect(text).tracks[0].iter().map(field).collect()
}

fn keys(text: &str) -> Vec<i16> {
    each(text, |note| note.pitch / 100)
}

#[test]
fn letters_octaves_and_accidentals_give_midi_pitches() {
    assert_eq!(keys("cdefgab"), [60, 62, 64, 65, 67, 69, 71]);
    assert_eq!(keys("o4ce\no4der"), [60, 64, 62, 64]);
    assert_eq!(keys("c# c+ d- c- b# # c"), [61, 61, 61, 59, 72]);
    assert_eq!(keys("o2 a > a < < a k-2 a o8 k0 b"), [45, 57, 33, 31, 119]);
}

#[test]
fn lengths_follow_dots_ties_triplets_and_milliseconds() {
    let held = |text| each(text, |note| note.held);
    assert_eq!(held("c1 c c8. c4.. l8 c c."), [60_000, 15_000, 11_250, 26_250, 7500, 11_250]);
    assert_eq!(held("c1 | ^8 r8 ^8 c12 {c8 c4} c100ms"), [67_500, 5000, 5000, 10_000, 3000]);
    assert_eq!(held("tempo 77\nl50ms c q40 c"), [1500, 600]);
    assert_eq!(each("c8 r8 ^8 c8", |note| note.start), [0, 3 * EIGHTH]);
}

#[test]
fn a_tune_lets_go_early_unless_the_note_is_slurred() {
    let notes = tune("c8 d8 & e8").tracks.remove(0);
    let shapes: Vec<_> = notes.iter().map(|note| (note.held, note.slurred)).collect();
    assert_eq!(shapes, [(6750, false), (EIGHTH, false), (6750, true)]);
}

#[test]
fn a_looping_effect_can_slur_back_to_its_start() {
    assert_eq!(each("loop\nc d &", |note| note.slurred), [true, false]);
    assert_eq!(each("loop\nc & d", |note| note.slurred), [false, true]);
}

#[test]
fn repeats_nest_exit_early_and_do_not_climb() {
    assert_eq!(keys("[c [d]3 / e]"), [60, 62, 62, 62, 64, 60, 62, 62, 62]);
    assert_eq!(keys("[c > c]2 c"), [60, 72, 60, 72, 72]);
}

#[test]
fn a_pattern_takes_settings_in_lets_none_out_and_moves_only_its_notes() {
    let text = "voice v: o3 $up+2 c $both-1\npattern up: c > c K\npattern both: $up+12";
    assert_eq!(keys(text), [50, 62, 55, 48, 59, 71, 55]);
}

#[test]
fn glides_and_chords_are_measured_from_their_note() {
    let glides = each("c~g c~>c c ~ o3 e", |note| (note.pitch, note.glide));
    assert_eq!(glides, [(6000, 700), (6000, 1200), (7200, -2000)]);
    let chords = effect("(a c e) (c g c) (d f a)");
    let shapes: Vec<_> = chords.instruments.iter().map(|it| it.arpeggio.as_slice()).collect();
    assert_eq!(shapes, [[0, 3, 7], [0, 7, 12]]);
}

#[test]
fn an_instrument_inherits_and_converts_its_settings() {
    let score = effect(
        "instrument a: pulse, duty 25%, attack 10ms, decay 100, sustain 20, volume 50,\n\
         release 1000ms vibrato 30 6Hz 200ms, arpeggio 0 -5 +7 every 20ms\n\
         instrument b: a, scoop -2 50ms, detune 8\n\
         @b v40 a",
    );
    let expected = dotori_sdk::abi::Instrument {
        wave: Wave::Pulse,
        duty: 64,
        attack: 3,
        decay: 30,
        sustain: 51,
        release: 300,
        slide: 200,
        slide_time: 15,
        vibrato: 30,
        vibrato_speed: 1310,
        vibrato_delay: 60,
        arpeggio: vec![0, -5, 7],
        arpeggio_time: 6,
    };
    assert_eq!(score.instruments, [expected]);
    assert_eq!((score.tracks[0][0].pitch, score.tracks[0][0].volume), (6708, 51));
}

#[test]
fn a_drum_keeps_its_note_and_rings_through_rests() {
    let text = "drum Z: X, note o2 d#, decay 1000ms\no7 k5 Z16 r1";
    assert_eq!(each(text, |note| (note.pitch, note.held)), [(3900, 30_100)]);
}

#[test]
fn the_order_sets_the_intro_and_absent_voices_rest() {
    let score = tune(
        "part a\nvoice x: o5 c8\npart b\nvoice y: d4\nvoice x: e8\nvoice x: f8\norder a loop b,\n b+1",
    );
    let notes = |track: usize| {
        Vec::from_iter(score.tracks[track].iter().map(|it| (it.start / EIGHTH, it.pitch / 100)))
    };
    assert_eq!((score.loop_start, score.length), (Some(EIGHTH), 5 * EIGHTH));
    assert_eq!(notes(0), [(0, 72), (1, 76), (2, 77), (3, 77), (4, 78)]);
    assert_eq!(notes(1), [(1, 62), (3, 63)]);
    assert_eq!((tune("c").loop_start, tune("once\nc").loop_start), (Some(0), None));
}

#[test]
fn voices_meet_on_every_bar_at_an_awkward_tempo() {
    let score = tune("tempo 137\nvoice a: [c1]500\nvoice b: [[c24]24]500\nvoice c: [[c7]7]500");
    for bar in 0..500 {
        let exact = (bar as f64 * 4.0 * 60.0 / 137.0 * 30_000.0).round() as u32;
        let starts = [(0, 1), (1, 24), (2, 7)].map(|(it, each)| score.tracks[it][bar * each].start);
        assert_eq!(starts, [exact; 3]);
    }
}

#[test]
fn named_effects_become_a_module() {
    let text = "effect up: c\n e\neffect Hum\nloop\nvoice a: c\nvoice b: e8";
    let (bundle, Item::Module(module)) = import("a.sfx", text).unwrap() else { panic!() };
    assert!(module.to_code().contains("HUM: ::dotori_sdk::Sound = ::dotori_sdk::Sound::__new(1)"));
    let shapes = bundle.pack.sounds.iter().map(|it| (it.tracks.len(), it.length, it.loop_start));
    assert_eq!(Vec::from_iter(shapes), [(1, 4 * EIGHTH, None), (2, 2 * EIGHTH, Some(0))]);
}

#[test]
fn a_part_that_is_never_played_gets_a_warning() {
    let (bundle, _) = import("a.music", "part a\nc\npart b\nvoice x: d\norder a").unwrap();
    let [warning] = &bundle.warnings[..] else { panic!("{:?}", bundle.warnings) };
    assert!(warning.to_string().contains(":4:7: these notes are never played"));
}

#[test]
fn the_way_an_editor_saves_makes_no_difference() {
    let text = "tempo 90 # slow\n\nvoice a: c2\n  e2 |\n";
    let windows = format!("\u{feff}{}", text.replace('\n', " \t\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others =
        [text.replace('\n', "\r"), text.replace(' ', "\u{a0}"), text.trim().into(), windows];
    for bytes in others.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(tune(bytes), tune(text));
    }
}

#[test]
fn notes_without_spaces_are_not_taken_for_a_keyword() {
    assert_eq!(tune("cdk-2e\nfacade\nKSr"), tune("c d k-2 e f a c a d e K S r"));
}

#[test]
fn a_mistake_gives_its_place_and_cause() {
    for (text, expected) in [
        ("c1 | c2 c4 c8 |", ":1:15: bar 2, which ends here, is 1/8 too short for 4/4 time"),
        ("meter 3/4\nc2. | c1 |", ":2:10: bar 2, which ends here, is 1/4 too long for 3/4 time"),
        (
            "voice a: c1 c1\nvoice b: c1 c4.\nvoice c: r1 r1",
            ":2:7: voice `b` lasts 1 bar and 3/8, but voice `c` lasts 2 bars",
        ),
        ("voice 도: c h", ":1:12: expected a note or a command, but found `h`"),
        ("c4# d", ":1:3: expected a note or a command, but found `#`. A sharp or flat goes"),
        ("C D E", ":1:1: there is no drum `C`. Write notes and commands in lower case"),
        ("c\ntempi 90", ":2:1: there is no keyword called `tempi`. Write `tempo`"),
        ("Voice a: c", ":1:1: there is no keyword called `Voice`. Write `voice`"),
        ("voice a c", ":1:9: expected `:`, but found `c`"),
        ("@laed c", ":1:2: there is no instrument called `laed`. Write `lead`"),
        ("$riff", ":1:2: there is no pattern called `riff`. Define the pattern"),
        ("instrument a: saw, decoy 5", ":1:20: there is no setting called `decoy`. Write `decay`"),
        ("instrument a: saw, decay 0.5", ":1:27: expected a space or a comma, but found `.`"),
        (
            "instrument a: saw, decay 0.5s",
            ":1:26: times are in milliseconds, not seconds. Write `500ms`",
        ),
        ("c2s", ":1:2: times are in milliseconds, not seconds. Write `2000ms`"),
        ("lead: c", ":1:1: `lead:` needs a keyword before it. Write `voice lead:`"),
        ("c\ndrums: K", ":2:1: `drums:` needs a keyword before it"),
        ("bpm 140", ":1:1: there is no keyword called `bpm`. Use one of: tempo,"),
        ("tempo = 140", ":1:7: expected a number, but found `=`. Remove it"),
        ("meter: 3/4", ":1:6: expected a number, but found `:`. Remove it"),
        ("k h", ":1:2: expected the number of semitones, but found a space. Write `k-2` to"),
        ("c, e", ":1:2: expected a note or a command, but found `,`. Put only spaces"),
        ("instrument a: saw, duty 5", ":1:20: only a pulse has a duty"),
        ("tempo 90\ntempo 80", ":2:1: `tempo` is in the file twice"),
        ("tempo 99999999999999999999", ":1:7: the tempo is out of range"),
        ("c [d e\nvoice b: c", ":1:3: this `[` is never closed"),
        ("c11", ":1:2: 11 is not a note length"),
        ("c0", ":1:2: the length is out of range"),
        ("c1ms", ":1:1: this note is too short"),
        ("c & r", ":1:3: this `&` leads to no note"),
        ("r ~c", ":1:3: this `~` follows no note"),
        ("c~g4", ":1:4: the end of a glide has no length"),
        ("o8 c > c", ":1:6: this moves to octave 9"),
        ("o0 k-1 c", ":1:8: this note lies outside octaves 0 to 8"),
        ("part a\nc\norder a loop", ":3:9: nothing is played after `loop`"),
        ("part a\nc\npart b\norder a loop b", ":4:9: nothing is played after `loop`"),
        ("c\nloop", ":2:1: a line cannot start with `loop` in this kind of file. Tunes loop"),
        ("r1 # nothing", ":1:1: there are no notes to play"),
        ("", ": the file is empty"),
    ] {
        let error = import("a.music", text).map(drop).unwrap_err();
        assert!(error.starts_with(expected), "{text:?} gave {error:?}");
    }
}

#[test]
fn absurd_files_are_stopped_by_a_limit() {
    let doubling = (0..15).map(|n| format!("pattern p{}: $p{n}$p{n}$p{n}$p{n}\n", n + 1));
    let voices = (0..7).map(|n| format!("voice v{n}: c\n"));
    let instruments = (0..257).map(|n| format!("instrument i{n}: saw, decay {n}0\n@i{n} c\n"));
    for (text, expected) in [
        ("[[[[[c]999]999]999]999]999".into(), "limit of 200000 notes"),
        ("[[[[[]999]999]999]999]999".into(), "limit of 200000 notes"),
        (String::from_iter(doubling) + "pattern p0:\nvoice a: $p15", "limit of 200000 notes"),
        (format!("part a\n[c192]999\norder{}", " a".repeat(999)), "limit of 200000 notes"),
        ("pattern a: c $a\nvoice v: $a".into(), "no pattern plays itself"),
        ("[".repeat(200_000), "more than 16 deep"),
        ("tempo 600\nc [[r60000ms...]999]90".into(), "minutes; the limit is 60"),
        (voices.collect(), "seventh voice"),
        (instruments.collect(), "limit of 256 instruments"),
        ("c".repeat(300_000), "the file has 300000 bytes"),
    ] {
        let error = import("a.music", &text).map(drop).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn every_pass_and_command_counts_towards_the_limit_even_if_it_plays_nothing() {
    // The outer repeat is 1. Each of its passes is 1, the inner repeat 1, and the inner passes 999.
    let repeats = 1 + 199 * (1 + 1 + 999);
    let text = |items: usize| format!("[[]999]199 {} c", "|".repeat(items - repeats - 1));
    assert_eq!(tune(text(200_000)), tune("c"));
    let error = import("a.music", text(200_001)).map(drop).unwrap_err();
    assert!(error.contains("limit of 200000 notes"), "{error}");
}

proptest! {
    #[test]
    fn any_jumble_is_refused_or_makes_a_pack_that_loads(
        words in prop::collection::vec(prop::sample::select(vec![
            "c", "b#", "r", "K", "8", "3", "4ms", "60000ms", ".", "^", "&", "~", "[", "]", "{c}", "/",
            "(ce)", ">", "<", "o0", "k48", "q1", "l64", "|", "$p", "-48", "@bell", " ", "\n", "é",
            "\nvoice a:", "\npattern p:", "\npart x\n", "\norder x loop x\n", "\ntempo 600\n",
        ]), 1..12),
    ) {
        let text = words.concat();
        let score = Document::read(&text, Format::Music).and_then(|it| arrange::tune(&it));
        match score {
            Ok((score, _)) => {
                let pack = Pack { music: vec![score], ..Pack::default() };
                prop_assert_eq!(Pack::from_bytes(&pack.to_bytes()), Ok(pack));
            }
            Err(error) => prop_assert!(text.is_char_boundary(error.at)),
        }
    }
}
