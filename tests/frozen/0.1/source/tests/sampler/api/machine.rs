//! All that `dotori-machine` makes public.

use std::{
    fmt::{Debug, Display},
    fs::File,
    hash::Hash,
    io::{self, Seek, Write},
    path::Path,
    str::FromStr,
};

use dotori_machine::{testing::*, *};
use dotori_sdk::{
    Button, Buttons, Cart, Color, Direction, Music, Packaged, Point, PointerButton, Rect, Rgb,
    Screen, Sound,
};

use super::is;

implements!(Film: Clone, Debug, Send, Sync);
functions! {
    Film:
    fn new(area: impl Into<Rect>, columns: u32) -> Film;
    fn add(it: &mut Film, frame: &Frame);
    fn to_image(it: &Film) -> Image;
    fn save(it: &Film, path: impl AsRef<Path>, scale: u32);
}

implements!(Heard: Clone, Debug, Default, Eq, PartialEq, Send, Sync);
functions! {
    Heard:
    fn samples(it: &Heard) -> &[i16];
    fn cues(it: &Heard) -> &[Cue];
    fn count(it: &Heard, cue: impl Into<Cue>) -> usize;
    fn peak(it: &Heard) -> u16;
    fn level(it: &Heard) -> u16;
    fn assert_played(it: &Heard, cue: impl Into<Cue>) -> &Heard;
    fn assert_audible(it: &Heard) -> &Heard;
    fn assert_silent(it: &Heard) -> &Heard;
    fn assert_snapshot['it](it: &'it Heard, name: &str) -> &'it Heard;
    fn to_wav(it: &Heard) -> io::Result<Vec<u8>>;
}

implements!(Tester<sampler::Sampler>: Debug, Send);
functions! {
    Tester:
    fn new[C: Packaged](seed: u64) -> Tester<C>;
    fn with_save[C: Packaged](seed: u64, save: &[u8]) -> Tester<C>;
    fn from_replay[C: Packaged](path: impl AsRef<Path>) -> Tester<C>;
    fn restarted[C: Packaged](it: &Tester<C>) -> Tester<C>;
    fn restarted_with_damage[C: Packaged](it: &Tester<C>) -> Vec<Tester<C>>;
    fn cart[C: Packaged](it: &Tester<C>) -> &C;
    fn arrange[C: Packaged](it: &mut Tester<C>, change: impl FnOnce(&mut C)) -> &mut Tester<C>;
    fn machine[C: Packaged](it: &Tester<C>) -> &Machine;
    fn step[C: Packaged](it: &mut Tester<C>, input: impl Into<Input>) -> &mut Tester<C>;
    fn hold[C: Packaged](it: &mut Tester<C>, input: impl Into<Input>, ticks: u32) -> &mut Tester<C>;
    fn tap[C: Packaged](it: &mut Tester<C>, input: impl Into<Input>) -> &mut Tester<C>;
    fn wait[C: Packaged](it: &mut Tester<C>, ticks: u32) -> &mut Tester<C>;
    fn hold_until[C: Packaged](it: &mut Tester<C>, input: impl Into<Input>, most: u32,
        done: impl FnMut(&C) -> bool) -> u32;
    fn wait_until[C: Packaged](it: &mut Tester<C>, most: u32, done: impl FnMut(&C) -> bool) -> u32;
    fn play['it, C: Packaged](it: &'it mut Tester<C>, lines: &str) -> &'it mut Tester<C>;
    fn mash[C: Packaged](it: &mut Tester<C>, seed: u64, ticks: u32) -> &mut Tester<C>;
    fn listen[C: Packaged](it: &mut Tester<C>, play: impl FnOnce(&mut Tester<C>)) -> Heard;
    fn frame[C: Packaged](it: &mut Tester<C>) -> &Frame;
    fn assert_snapshot['it, C: Packaged](it: &'it mut Tester<C>, name: &str) -> &'it mut Tester<C>;
    fn assert_deterministic[C: Packaged](it: &mut Tester<C>) -> &mut Tester<C>;
    fn replay[C: Packaged](it: &Tester<C>) -> Replay;
    fn assert_recording[C: Packaged](it: &mut Tester<C>, path: impl AsRef<Path>) -> &mut Tester<C>;
}

functions! {
    testing:
    fn assert_snapshot(name: &str, image: &Image);
}

implements!(Canvas: Debug, Default, Send, Sync);
functions! {
    Canvas:
    fn new() -> Canvas;
    fn for_game(game: &Game) -> Canvas;
    fn frame(it: &Canvas) -> &Frame;
    fn draw(it: &mut Canvas, tick: u32, draw: impl FnOnce(&mut Screen)) -> Result<&Frame, Fault>;
}

implements!(Crash: Clone, Debug, Display, Eq, PartialEq, Send, Sync, std::error::Error);
fields!(Crash { tick: u32, phase: Phase, fault: Fault, .. });

implements!(Fault: Clone, Debug, Display, Eq, PartialEq, Send, Sync, std::error::Error);
const _: fn(Fault) = |it| match it {
    Fault::Panic { message, location, .. } => is::<(String, Option<String>)>((message, location)),
    Fault::Limit { what, found, limit, .. } => is::<(&'static str, u64, u64)>((what, found, limit)),
    Fault::BadCommand { message, .. } => is::<String>(message),
    Fault::Trap { message, .. } => is::<String>(message),
    _ => {}
};

implements!(Phase: Clone, Copy, Debug, Display, Eq, PartialEq, Send, Sync);
const _: fn(Phase) = |it| match it {
    Phase::Start | Phase::Update | Phase::Draw => {}
    _ => {}
};

implements!(Frame: Clone, Debug, Eq, PartialEq, Send, Sync);
constants!(Frame: usize = WIDTH, HEIGHT);
functions! {
    Frame:
    fn indices(it: &Frame) -> &[u8];
    fn rgb_of(it: &Frame, color: Color) -> Rgb;
    fn color(it: &Frame, at: impl Into<Point>) -> Option<Color>;
    fn rgb(it: &Frame, at: impl Into<Point>) -> Option<Rgb>;
    fn write_rgba(it: &Frame, out: &mut [u8]);
    fn to_image(it: &Frame) -> Image;
    fn hash(it: &Frame) -> u64;
}

implements!(Game: Clone, Debug, Send, Sync);
functions! {
    Game:
    fn info(it: &Game) -> &Info;
}

implements!(Info: Clone, Debug, Eq, PartialEq, Send, Sync);
fields! {
    Info { id: String, title: String, author: String, version: String, description: String,
    players: u8, pointer: bool, label: Vec<u8>, demo: String, .. }
}
functions! {
    Info:
    fn new(id: impl Into<String>, title: impl Into<String>) -> Info;
}

implements!(Image: Clone, Debug, Eq, PartialEq, Send, Sync);
functions! {
    Image:
    fn new(width: u32, height: u32, rgb: Rgb) -> Image;
    fn from_fn(width: u32, height: u32, pixel: impl FnMut(Point) -> Rgb) -> Image;
    fn from_png(bytes: &[u8]) -> io::Result<Image>;
    fn to_png(it: &Image) -> io::Result<Vec<u8>>;
    fn width(it: &Image) -> u32;
    fn height(it: &Image) -> u32;
    fn bounds(it: &Image) -> Rect;
    fn rgba(it: &Image) -> &[u8];
    fn get(it: &Image, at: impl Into<Point>) -> Option<Rgb>;
    fn set(it: &mut Image, at: impl Into<Point>, rgb: Rgb);
    fn crop(it: &Image, area: impl Into<Rect>) -> Image;
    fn scaled(it: &Image, factor: u32) -> Image;
    fn paste(it: &mut Image, other: &Image, at: impl Into<Point>);
}

implements!(Machine: Debug, Send);
functions! {
    Machine:
    fn new(game: &Game, seed: u64, save: &[u8]) -> Result<Machine, Crash>;
    fn update(it: &mut Machine, input: impl Into<Input>) -> Result<(), Crash>;
    fn draw(it: &mut Machine) -> Result<&Frame, Crash>;
    fn frame(it: &Machine) -> &Frame;
    fn samples(it: &Machine) -> [i16; 800];
    fn cues(it: &Machine) -> &[Cue];
    fn is_playing(it: &Machine, sound: Sound) -> bool;
    fn music(it: &Machine) -> Option<Music>;
    fn tick(it: &Machine) -> u32;
    fn game(it: &Machine) -> &Game;
    fn save_data(it: &Machine) -> &[u8];
    fn take_log(it: &mut Machine) -> String;
    fn usage(it: &Machine) -> Usage;
    fn crash(it: &Machine) -> Option<&Crash>;
    fn cart[C: Cart](it: &Machine) -> Option<&C>;
    fn snapshot(it: &Machine) -> Snapshot;
    fn restore(it: &mut Machine, snapshot: &Snapshot) -> Result<(), Crash>;
}

implements!(Snapshot: Clone, Debug, Send, Sync);
functions! {
    Snapshot:
    fn tick(it: &Snapshot) -> u32;
    fn size_bytes(it: &Snapshot) -> usize;
}

implements!(Usage: Clone, Copy, Debug, Default, Eq, PartialEq, Send, Sync);
fields! {
    Usage { fuel: Option<u64>, memory_bytes: Option<usize>, command_bytes: usize, pixels: u64, .. }
}

implements!(Replay: Clone, Debug, Default, Display, Eq, FromStr, PartialEq, Send, Sync);
constants!(Replay: u32 = MOST_TICKS, CHECK_INTERVAL);
functions! {
    Replay:
    fn open(path: impl AsRef<Path>) -> Result<Replay, ReplayError>;
    fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError>;
    fn start(it: &Replay, game: &Game) -> Result<Machine, VerifyError>;
    fn verify(it: &Replay, game: &Game) -> Result<Verified, VerifyError>;
    fn new(game: &Game, seed: u64, save: &[u8]) -> Replay;
    fn cart_id(it: &Replay) -> Option<&str>;
    fn cart_version(it: &Replay) -> Option<&str>;
    fn seed(it: &Replay) -> u64;
    fn save_data(it: &Replay) -> &[u8];
    fn ticks(it: &Replay) -> u32;
    fn input(it: &Replay, tick: u32) -> Input;
    fn inputs(it: &Replay) -> impl Iterator<Item = Input> + '_;
    fn checks(it: &Replay) -> impl ExactSizeIterator<Item = (u32, u64)> + '_;
    fn push(it: &mut Replay, input: impl Into<Input>) -> bool;
    fn push_check(it: &mut Replay, hash: u64);
    fn truncate(it: &mut Replay, ticks: u32);
}

implements!(ReplayError: Clone, Debug, Display, Eq, PartialEq, Send, Sync, std::error::Error);
functions! {
    ReplayError:
    fn file(it: &ReplayError) -> Option<&Path>;
    fn line(it: &ReplayError) -> Option<usize>;
}

implements!(Verified: Clone, Copy, Debug, Eq, PartialEq, Send, Sync);
fields!(Verified { ticks: u32, checks: usize, .. });

implements! {
    VerifyError: Clone, Debug, Display, Eq, From<Crash>, PartialEq, Send, Sync, std::error::Error
}
const _: fn(VerifyError) = |it| match it {
    VerifyError::WrongCart { wanted, found, .. } => is::<(String, String)>((wanted, found)),
    VerifyError::Crashed(a) => is::<Crash>(a),
    VerifyError::Differs { tick, expected, actual, .. } => {
        is::<(u32, u64, u64)>((tick, expected, actual))
    }
    _ => {}
};

implements!(Cue: Clone, Copy, Debug, Eq, From<Music>, From<Sound>, Hash, PartialEq, Send, Sync);
const _: fn(Cue) = |it| match it {
    Cue::Sound(a) => is::<Sound>(a),
    Cue::Music(a) => is::<Music>(a),
    _ => {}
};

const _: u32 = dotori_machine::SAMPLE_RATE;
const _: usize = dotori_machine::SAMPLES_PER_TICK;

implements!(WavWriter<File>: Debug, Send, Sync);
functions! {
    WavWriter:
    fn new[W: Write + Seek](out: W) -> io::Result<WavWriter<W>>;
    fn write[W: Write + Seek](it: &mut WavWriter<W>, samples: &[i16]) -> io::Result<()>;
    fn finish[W: Write + Seek](it: WavWriter<W>) -> io::Result<()>;
}

implements! {
    Input: Clone, Copy, Debug, Default, Eq, From<Button>, From<Buttons>, From<Direction>,
    From<Option<Button>>, From<Option<Direction>>, Hash, Send, Sync
}
constants!(Input: Input = NONE);
functions! {
    Input:
    fn with_pad(it: Input, player: usize, buttons: impl Into<Buttons>) -> Input;
    fn with_pointer(it: Input, pos: impl Into<Point>) -> Input;
    fn with_pointer_button(it: Input, button: PointerButton, held: bool) -> Input;
    fn pad(it: Input, player: usize) -> Buttons;
    fn pointer(it: Input) -> Point;
    fn pointer_held(it: Input, button: PointerButton) -> bool;
}

fn native<C: Packaged>() -> Game {
    Game::native::<C>()
}
