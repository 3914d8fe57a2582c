//! One visit to a cart, from when it starts until the player leaves it.

use std::{
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use dotori_machine::{Input, Machine, Replay, Usage, saves::SaveTracker};

use super::{
    Tape, Timeline,
    cost::Cost,
    folder::{Answer, folder_for},
    history::SPACING,
    report::report_crash,
    saver::Saver,
};
use crate::{
    shell::{
        Console,
        input::{Hotkey, Reading},
    },
    storage::{Loaded, SaveFile, write_recording},
    terminal::{self, Reported},
};

/// How long one tick may spend on simulating, so that the window stays alive.
const TIME_SLICE: Duration = Duration::from_millis(12);

/// How long a game stands in view after a menu, unless a button is pressed sooner.
pub const READY_TICKS: u32 = 45;

/// What the command line asked for.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    /// Plays until it ends, and then the player takes over.
    pub replay: Option<Replay>,
    pub record: Option<PathBuf>,
    /// The console closes after this many ticks.
    pub frames: Option<u32>,
    pub watch: bool,
}

impl Options {
    /// Whether the run goes on with nobody watching.
    pub fn is_unattended(&self) -> bool {
        self.replay.is_some() || self.frames.is_some()
    }

    /// Whether the run reads and writes the player's save.
    fn is_saving(&self) -> bool {
        self.replay.is_none() && !self.watch
    }
}

/// How the run is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Playing,
    /// Stopped, and ready to be stepped.
    Paused,
    /// So many ticks at a time.
    Rewinding(u32),
}

/// A run that is being simulated up to its present.
pub(super) enum Jump {
    State(Timeline),
    Build(Timeline),
}

impl Jump {
    pub(super) fn timeline(&mut self) -> &mut Timeline {
        let (Self::State(timeline) | Self::Build(timeline)) = self;
        timeline
    }
}

pub struct Session {
    /// The newest build. After loading a state, the timeline may be running an older one.
    pub(super) cart: Loaded,
    pub(super) options: Options,
    pub(super) timeline: Timeline,
    /// The name of the folders for its saves and states.
    pub(super) folder: String,
    pub(super) saver: Saver,
    pub(super) jump: Option<Jump>,
    paused: bool,
    /// Ticks for which it still waits for the player.
    ready_ticks: u32,
    rewind_speed: u32,
    /// Inputs that were stepped back over, for stepping forward again. The next is last.
    undone: Vec<Input>,
    /// The replay that was written for the present crash, or why there is none.
    crash_report: Option<Result<PathBuf>>,
    ticks_run: u32,
    cost: Cost,
}

impl Session {
    pub fn new(cart: Loaded, options: Options, answer: &Answer, console: &mut Console) -> Self {
        let (folder, mut saver) = open_saves(&cart, &options, answer, console);
        let timeline = start(&cart, &options, &mut saver.tracker);
        let mut session = Self {
            cart,
            options,
            timeline,
            folder,
            saver,
            jump: None,
            paused: false,
            ready_ticks: 0,
            rewind_speed: 0,
            undone: Vec::new(),
            crash_report: None,
            ticks_run: 0,
            cost: Cost::default(),
        };
        session.report(console);
        session
    }

    /// Moves the run as the players ask. If it plays on, it runs `ticks` ticks onto the tape.
    pub fn steer(
        &mut self,
        reading: &Reading,
        ticks: usize,
        tape: &mut Tape,
        console: &mut Console,
    ) {
        if self.is_catching_up() {
            return;
        }
        let mut input = reading.input;
        if !self.cart.game.info().pointer {
            input = (0..dotori_sdk::abi::PADS)
                .fold(Input::NONE, |pads, player| pads.with_pad(player, input.pad(player)));
        }
        self.paused ^= reading.pressed(Hotkey::Pause);
        self.rewind_speed = rewind_speed(reading.held_ticks(Hotkey::Rewind));
        let untouched = input == Input::NONE.with_pointer(input.pointer());
        let waits = untouched && self.motion() == Motion::Playing && self.is_readying();
        self.ready_ticks = if waits { self.ready_ticks - 1 } else { 0 };
        if console.settings().speed < 100 {
            self.saver.tracker.mark_assisted();
        }
        if self.rewind_speed > 0 {
            self.undone.clear();
            self.rewind(self.rewind_speed, console);
        } else if reading.repeated(Hotkey::StepBack) {
            self.paused = true;
            self.undone.extend(self.timeline.last_input());
            self.rewind(1, console);
        } else if reading.repeated(Hotkey::StepForward) {
            self.paused = true;
            self.saver.tracker.mark_assisted();
            if !untouched {
                self.undone.clear();
            }
            let input = self.undone.pop().unwrap_or(input);
            self.advance(input, |_| {}, console);
        } else if !self.paused && !waits {
            self.undone.clear();
            for _ in 0..ticks {
                self.advance(input, |machine| tape.push(&machine.samples()), console);
            }
        }
    }

    /// Does what must go on even under a menu: catching up, and saving. Call it on every tick.
    pub fn work(&mut self, console: &mut Console) {
        if self.is_catching_up() {
            let (start, mut ticks) = (Instant::now(), 0);
            let timeline = self.jump.as_mut().map_or(&mut self.timeline, Jump::timeline);
            timeline.catch_up(|| {
                ticks += 1;
                // A step of a rewind always finishes, so that a busy machine loses no press.
                ticks < 2 * SPACING || start.elapsed() < TIME_SLICE
            });
            self.land(console);
        }
        self.report(console);
        self.saver.tick(&mut console.notices);
    }

    /// Gives the player a moment to take in the game, which a menu has been hiding.
    pub fn get_ready(&mut self) {
        self.ready_ticks = if self.is_unattended() || self.is_stopped() { 0 } else { READY_TICKS };
    }

    pub fn is_readying(&self) -> bool {
        self.ready_ticks > 0
    }

    /// Ends a rewind, as a menu opens over it.
    pub fn let_go(&mut self) {
        self.rewind_speed = 0;
    }

    /// Starts a new run of the newest build, with the last save and the best of every record.
    pub fn restart(&mut self, console: &mut Console) {
        // What cannot be written yet stays with the saver, and the new run starts from that.
        let _ = self.saver.flush(&mut console.notices);
        self.saver.reload(&mut console.notices);
        self.keep_recording(console);
        let timeline = start(&self.cart, &self.options, &mut self.saver.tracker);
        self.switch_to(timeline);
        (self.paused, self.ready_ticks) = (false, 0);
    }

    pub(super) fn switch_to(&mut self, timeline: Timeline) {
        (self.timeline, self.jump, self.crash_report) = (timeline, None, None);
        self.undone.clear();
    }

    /// Writes the save and then the recording, for a player who is leaving and could yet stay.
    pub fn write_out(&mut self, console: &mut Console) -> Result<()> {
        self.saver.flush(&mut console.notices)?;
        self.write_recording(console)
    }

    /// Writes whatever it still can, and reports what is lost.
    pub fn finish(&mut self, console: &mut Console) -> Result<(), Reported> {
        let saved = self.saver.flush(&mut console.notices);
        if saved.is_err() {
            console.notices.problem("the game was left with its latest progress not saved");
        }
        if let Err(error) = self.write_recording(console).context("the recording is lost") {
            console.notices.problem(error);
            return Err(Reported);
        }
        // A script that asks for some frames has had them, even where nothing can be saved.
        if saved.is_err() && self.options.frames.is_none() { Err(Reported) } else { Ok(()) }
    }

    fn write_recording(&mut self, console: &mut Console) -> Result<()> {
        if let Some(path) = &self.options.record {
            console.wait_for_disk();
            self.timeline.catch_up(|| true);
            write_recording(path, self.timeline.recording().to_string().as_bytes())?;
            self.options.record = None;
        }
        Ok(())
    }

    /// Writes the recording of a run that another is about to replace. The next one moves it aside.
    pub(super) fn keep_recording(&self, console: &mut Console) {
        if let Some(path) = self.options.record.clone().filter(|_| self.timeline.tick() > 0) {
            let replay = self.timeline.recording();
            console.disk.submit(move || {
                write_recording(&path, replay.to_string().as_bytes())?;
                Ok(None)
            });
        }
    }

    /// Makes `cart` the one that is played, with saves and states of its own.
    pub(super) fn change_game(&mut self, cart: Loaded, console: &mut Console) {
        (self.folder, self.saver) = open_saves(&cart, &self.options, &Answer::NotGiven, console);
        self.cart = cart;
    }

    fn rewind(&mut self, ticks: u32, console: &mut Console) {
        if let Err(error) = self.timeline.ensure_recorded() {
            self.undone.clear();
            return console.notices.problem(error);
        }
        // A cart that crashes at its very start has nowhere to go back to.
        if self.timeline.tick() > 0 {
            self.timeline.rewind(ticks);
            self.saver.tracker.mark_assisted();
            self.crash_report = None;
        }
    }

    fn advance(&mut self, input: Input, hear: impl FnOnce(&Machine), console: &mut Console) {
        if self.is_over() || self.timeline.crash().is_some() {
            return;
        }
        let tick = self.timeline.tick();
        let script = self.options.replay.as_ref().filter(|replay| tick < replay.ticks());
        let (start, mut update) = (Instant::now(), Usage::default());
        self.timeline.advance(script.map_or(input, |replay| replay.input(tick)), |machine| {
            update = machine.usage();
            self.saver.tracker.follow(machine);
            hear(machine);
        });
        let draw = self.timeline.machine().map(Machine::usage).unwrap_or_default();
        self.cost = Cost::new(start.elapsed(), update, draw);
        self.ticks_run = self.ticks_run.saturating_add(1);
        if tick == Replay::MOST_TICKS {
            self.timeline.ensure_recorded().unwrap_or_else(|error| console.notices.problem(error));
        }

        let check = script.and_then(|replay| replay.checks().find(|check| check.0 == tick + 1));
        let frame = self.timeline.frame().filter(|_| self.timeline.crash().is_none());
        if check.zip(frame).is_some_and(|((_, hash), frame)| frame.hash() != hash) {
            console.notices.problem("the cart no longer draws what this replay recorded");
        }
    }

    /// Passes on the cart's log, and writes a replay of a new crash.
    fn report(&mut self, console: &mut Console) {
        if !self.timeline.is_behind() {
            terminal::log(&self.timeline.take_log());
        }
        if let Some(crash) = self.timeline.crash().filter(|_| self.crash_report.is_none()) {
            self.crash_report = Some(report_crash(crash, &self.timeline, &console.home));
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn cart(&self) -> &Loaded {
        &self.cart
    }

    pub fn motion(&self) -> Motion {
        match (self.rewind_speed, self.paused) {
            (0, false) => Motion::Playing,
            (0, true) => Motion::Paused,
            (speed, _) => Motion::Rewinding(speed),
        }
    }

    pub fn crash_report(&self) -> Option<&Result<PathBuf>> {
        self.crash_report.as_ref()
    }

    /// A picture of the crash screen must not hold the name of a temporary folder.
    #[cfg(test)]
    pub fn name_crash_report(&mut self, path: &str) {
        self.crash_report = Some(Ok(path.into()));
    }

    /// Of the last tick that was played.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether it goes on with nobody watching.
    pub fn is_unattended(&self) -> bool {
        self.options.is_unattended()
    }

    /// Whether it has run all of its `--frames`, or never will.
    pub fn is_over(&self) -> bool {
        let crashed = self.timeline.crash().is_some() && !self.options.watch;
        self.options.frames.is_some_and(|frames| self.ticks_run >= frames || crashed)
    }

    /// Whether the game advances by itself.
    pub fn is_running(&self) -> bool {
        self.motion() == Motion::Playing
            && self.timeline.crash().is_none()
            && !self.is_catching_up()
    }

    /// Whether it would stand still with every button up.
    pub fn is_stopped(&self) -> bool {
        self.paused || self.timeline.crash().is_some()
    }

    pub fn is_catching_up(&self) -> bool {
        self.jump.is_some() || self.timeline.is_behind()
    }

    pub fn is_saved(&self) -> bool {
        self.saver.is_settled()
    }

    pub fn saves(&self) -> &SaveTracker {
        &self.saver.tracker
    }
}

/// The name of the cart's folders, and its save as they hold it.
fn open_saves(
    cart: &Loaded,
    options: &Options,
    answer: &Answer,
    console: &mut Console,
) -> (String, Saver) {
    let folder = folder_for(cart, answer, options.is_saving(), console);
    if !options.is_saving() {
        return (folder, Saver::default());
    }
    let file = SaveFile::new(console.home.saves(&folder));
    (folder, Saver::open(file, &mut console.notices))
}

fn start(cart: &Loaded, options: &Options, saves: &mut SaveTracker) -> Timeline {
    // Nine digits are easy to copy from a bug report.
    let any_seed = || RandomState::new().hash_one(0) % 1_000_000_000;
    let script = options.replay.as_ref();
    let seed = options.seed.or(script.map(Replay::seed)).unwrap_or_else(any_seed);
    if let Some(script) = script {
        *saves = SaveTracker::new(script.save_data().into(), Default::default());
    }
    let timeline = Timeline::new(cart.clone(), Replay::new(&cart.game, seed, &saves.start_run()));
    if let Some(machine) = timeline.machine() {
        saves.follow(machine);
    }
    timeline
}

/// Ticks to undo at a time: exact at first, and faster the longer the button is held.
fn rewind_speed(held_ticks: u32) -> u32 {
    match held_ticks {
        0 => 0,
        1..=60 => 1,
        61..=180 => 2,
        181..=360 => 4,
        _ => 8,
    }
}
