//! A cart under test.

use std::{fmt, marker::PhantomData, path::Path};

use dotori_sdk::{Button, Buttons, Packaged, Point, PointerButton, RecordValue, Rng, SCREEN};

use super::{
    Heard, assert_snapshot, determinism, or_fail, recording, references::References,
    watchdog::Watchdog,
};
use crate::{Crash, Frame, Game, Input, Machine, Phase, Replay, Snapshot, saves::SaveTracker};

/// A run of the cart `C` that a test drives. A crash fails the test, and what the cart logs goes
/// to the test's output. A call of the cart's that runs for 30 seconds ends the test program.
///
/// Wherever it takes an input, a button, a direction or `Button::Right | Button::A` will do for
/// the first pad. The pointer stays where an input last put it. Paths start from the cart's folder.
pub struct Tester<C> {
    machine: Machine,
    /// The seed and the save, with no ticks.
    header: Replay,
    /// The state after the last `arrange`, which no replay could reach.
    arranged: Option<Snapshot>,
    /// Every tick since the start, or since the last `arrange`.
    inputs: Vec<Input>,
    pointer: Point,
    /// What a console would have kept.
    saves: SaveTracker,
    /// The sound so far, inside `listen`.
    heard: Option<Heard>,
    watchdog: Watchdog,
    cart: PhantomData<C>,
}

impl<C: Packaged> Tester<C> {
    /// Starts the cart with an empty save.
    #[track_caller]
    pub fn new(seed: u64) -> Self {
        Self::with_save(seed, &[])
    }

    /// Starts the cart with this save data.
    #[track_caller]
    pub fn with_save(seed: u64, save: &[u8]) -> Self {
        Self::start(seed, SaveTracker::new(save.into(), Default::default()))
    }

    #[track_caller]
    fn start(seed: u64, mut saves: SaveTracker) -> Self {
        let game = Game::native::<C>();
        let watchdog = Watchdog::new();
        let save = &saves.start_run();
        let started = watchdog.watch(Phase::Start, 0, || Machine::new(&game, seed, save));
        let mut machine = or_fail(started);
        print!("{}", machine.take_log());
        saves.follow(&machine);
        Self {
            machine,
            header: Replay::new(&game, seed, save),
            arranged: None,
            inputs: Vec::new(),
            pointer: Point::ZERO,
            saves,
            heard: None,
            watchdog,
            cart: PhantomData,
        }
    }

    /// Plays a replay file to its end. A `check` that differs fails the test.
    #[track_caller]
    pub fn from_replay(path: impl AsRef<Path>) -> Self {
        let path = References::from_env().root.join(path);
        let replay = or_fail(Replay::open(&path));
        let mut tester = Self::with_save(replay.seed(), replay.save_data());
        // Played first, because only these ticks are watched for an endless loop.
        tester.play_all(&replay);
        let verified = replay.verify(tester.machine.game());
        or_fail(verified.map_err(|error| format!("{}: {error}", path.display())));
        tester
    }

    /// A new run from the same seed, as after quitting the console: it has the last save that the
    /// cart stored, with every record at its best.
    #[track_caller]
    #[must_use]
    pub fn restarted(&self) -> Self {
        Self::start(self.header.seed(), self.saves.clone())
    }

    /// The record `name` as the console keeps it, or `None` if the cart has no such record. A value
    /// that was kept with `store` is not one.
    pub fn record<T: RecordValue>(&self, name: &str) -> Option<T> {
        let record = self.saves.records().get(name.as_bytes());
        T::decode(&mut record.filter(|record| record.fields() == T::FIELDS)?.value())
    }

    /// Undoes the last `ticks` ticks, as a player's rewind does. The console's save and records
    /// stay as they are, so [`restarted`](Self::restarted) shows what the player would keep.
    /// It cannot go back past an [`arrange`](Self::arrange).
    #[track_caller]
    pub fn rewind(&mut self, ticks: u32) -> &mut Self {
        let played = self.inputs.len();
        let Some(kept) = played.checked_sub(ticks as usize) else {
            panic!(
                "cannot rewind {ticks} ticks: {played} were played since the start or `arrange`"
            );
        };
        self.inputs.truncate(kept);
        let mut machine = or_fail(start_again(self.machine.game(), &self.header, &self.arranged));
        for &input in &self.inputs {
            or_fail(machine.update(input));
        }
        machine.take_log();
        self.machine = machine;
        self.saves.mark_assisted();
        self
    }

    /// Like [`restarted`](Self::restarted), once for each way in which the save might be damaged:
    /// emptied, cut short, changed in one bit, or overwritten. Fails if nothing has been saved.
    #[track_caller]
    #[must_use]
    pub fn restarted_with_damage(&self) -> Vec<Self> {
        let good = self.machine.save_data();
        assert!(!good.is_empty(), "there is no save to damage: play until the cart stores a value");
        let mut flipped = good.to_vec();
        flipped[good.len() / 2] ^= 0x40;
        let saves = [&[], &good[..1], &good[..good.len() - 1], &flipped, &[0xff; 8192]];
        saves.map(|save| Self::with_save(self.header.seed(), save)).into()
    }

    /// The cart's own state.
    pub fn cart(&self) -> &C {
        self.machine.cart().expect("a tester runs a native build of its own cart")
    }

    /// Changes the cart's state, to set up a moment that would take long to reach by playing.
    pub fn arrange(&mut self, change: impl FnOnce(&mut C)) -> &mut Self {
        change(self.machine.cart_mut().expect("a tester runs a native build of its own cart"));
        self.arranged = Some(self.machine.snapshot());
        self.inputs.clear();
        self
    }

    /// The machine that runs the cart, for its tick, save and sound.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Runs one tick with `input` held.
    #[track_caller]
    pub fn step(&mut self, input: impl Into<Input>) -> &mut Self {
        let input = input.into().__or_pointer(self.pointer);
        self.pointer = input.pointer();
        self.inputs.push(input);
        let tick = self.machine.tick() + 1;
        let updated = self.watchdog.watch(Phase::Update, tick, || self.machine.update(input));
        self.print_log();
        or_fail(updated);
        self.saves.follow(&self.machine);
        if let Some(heard) = &mut self.heard {
            heard.samples.extend(self.machine.samples());
            heard.cues.extend(self.machine.cues());
        }
        self
    }

    /// Runs `ticks` ticks with `input` held.
    #[track_caller]
    pub fn hold(&mut self, input: impl Into<Input>, ticks: u32) -> &mut Self {
        let input = input.into();
        for _ in 0..ticks {
            self.step(input);
        }
        self
    }

    /// Presses for one tick and lets go for one, so that two taps are two presses.
    #[track_caller]
    pub fn tap(&mut self, input: impl Into<Input>) -> &mut Self {
        self.step(input).wait(1)
    }

    /// Runs `ticks` ticks with nothing held.
    #[track_caller]
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(Input::NONE, ticks)
    }

    /// Holds `input` until `done`, and says how many ticks that took. Fails after `most` ticks.
    #[track_caller]
    pub fn hold_until(
        &mut self,
        input: impl Into<Input>,
        most: u32,
        mut done: impl FnMut(&C) -> bool,
    ) -> u32 {
        let input = input.into();
        let mut ticks = 0;
        while !done(self.cart()) {
            assert!(ticks < most, "still waiting after {most} ticks");
            self.step(input);
            ticks += 1;
        }
        ticks
    }

    /// [`hold_until`](Self::hold_until) with nothing held.
    #[track_caller]
    pub fn wait_until(&mut self, most: u32, done: impl FnMut(&C) -> bool) -> u32 {
        self.hold_until(Input::NONE, most, done)
    }

    /// Plays lines of a replay, such as `"30 \n 20 right+a p2:left"`.
    #[track_caller]
    pub fn play(&mut self, lines: &str) -> &mut Self {
        let script = or_fail(Replay::from_script(lines, self.pointer));
        let only_inputs =
            script.checks().len() == 0 && script.seed() == 0 && script.save_data().is_empty();
        assert!(only_inputs, "`play` takes only lines of input; use `Tester::from_replay`");
        self.play_all(&script);
        self
    }

    #[track_caller]
    fn play_all(&mut self, replay: &Replay) {
        for input in replay.inputs() {
            self.step(input);
        }
    }

    /// Holds random buttons on all the cart's pads for `ticks` ticks, drawing about one frame in
    /// sixteen. The same seed gives the same buttons.
    #[track_caller]
    pub fn mash(&mut self, seed: u64, ticks: u32) -> &mut Self {
        let mut rng = Rng::new(!seed);
        let mut input = Input::NONE;
        for _ in 0..ticks {
            input = mashed(input, self.machine.game(), &mut rng);
            self.step(input);
            if rng.range(0..16) == 0 {
                self.frame();
            }
        }
        self
    }

    /// The sound of the ticks that `play` runs. Before the first tick, that includes what the
    /// cart's `new` started.
    #[track_caller]
    pub fn listen(&mut self, play: impl FnOnce(&mut Self)) -> Heard {
        assert!(self.heard.is_none(), "this tester is listening already");
        let cues = if self.machine.tick() == 0 { self.machine.cues() } else { &[] };
        self.heard = Some(Heard { samples: Vec::new(), cues: cues.into() });
        play(self);
        self.heard.take().unwrap_or_default()
    }

    /// Draws the present state.
    #[track_caller]
    pub fn frame(&mut self) -> &Frame {
        let tick = self.machine.tick();
        let drawn = self.watchdog.watch(Phase::Draw, tick, || self.machine.draw().map(drop));
        self.print_log();
        or_fail(drawn);
        self.machine.frame()
    }

    /// Compares the frame with `tests/snapshots/NAME.png`.
    ///
    /// A failure says which pixels differ, and leaves `NAME.expected.png`, `NAME.actual.png` and
    /// `NAME.diff.png` beside the reference. A missing reference fails too. `DOTORI_UPDATE=1` in
    /// the environment writes the reference instead.
    #[track_caller]
    pub fn assert_snapshot(&mut self, name: &str) -> &mut Self {
        assert_snapshot(name, &self.frame().to_image());
        self
    }

    /// Plays the run so far twice more, once straight and once with rollbacks and skipped draws,
    /// and fails at the first tick on which they differ.
    #[track_caller]
    pub fn assert_deterministic(&mut self) -> &mut Self {
        assert!(!self.inputs.is_empty(), "play some ticks before checking determinism");
        let game = self.machine.game().clone();
        let start = || start_again(&game, &self.header, &self.arranged);
        or_fail(determinism::check(start, &self.inputs, &mut self.machine));
        self
    }

    /// The run so far as a recording, with a check every few seconds and at the end.
    #[track_caller]
    pub fn replay(&self) -> Replay {
        assert!(self.arranged.is_none(), "a run that was changed with `arrange` has no replay");
        let mut replay = self.header.clone();
        let mut machine = or_fail(replay.start(self.machine.game()));
        for (done, &input) in (1..).zip(&self.inputs) {
            or_fail(machine.update(input));
            assert!(replay.push(input), "the run is longer than a replay's limit of 24 hours");
            if done % Replay::CHECK_INTERVAL == 0 || done as usize == self.inputs.len() {
                replay.push_check(or_fail(machine.draw()).hash());
            }
        }
        replay
    }

    /// Compares the run so far with a replay file, which `DOTORI_UPDATE=1` writes instead. This
    /// keeps a `demo.replay` that a bot plays in step with the game.
    #[track_caller]
    pub fn assert_recording(&mut self, path: impl AsRef<Path>) -> &mut Self {
        let replay = self.replay();
        or_fail(recording::compare(&References::from_env(), path.as_ref(), &replay));
        self
    }

    fn print_log(&mut self) {
        let log = self.machine.take_log();
        if !log.is_empty() {
            print!("{log}");
        }
    }
}

impl<C> fmt::Debug for Tester<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tester").field(&self.machine).finish()
    }
}

/// A machine at the moment from which a tester's inputs lead on.
fn start_again(
    game: &Game,
    header: &Replay,
    arranged: &Option<Snapshot>,
) -> Result<Machine, Crash> {
    let mut machine = Machine::new(game, header.seed(), header.save_data())?;
    if let Some(snapshot) = arranged {
        machine.restore(snapshot)?;
    }
    Ok(machine)
}

/// The next tick of random play: now and then a button changes, or a pad lets go of everything.
pub fn mashed(mut input: Input, game: &Game, rng: &mut Rng) -> Input {
    for player in 0..usize::from(game.info().players) {
        let held = input.pad(player);
        let changed = match (rng.range(0..32), rng.pick(Button::ALL)) {
            (0, _) => Buttons::NONE,
            (1..8, Some(&button)) if held.contains(button) => held - button,
            (1..8, Some(&button)) => held | button,
            _ => held,
        };
        input = input.with_pad(player, changed);
    }
    if game.info().pointer && rng.chance(0.2) {
        input = input
            .with_pointer(rng.point_in(SCREEN))
            .with_pointer_button(PointerButton::Left, rng.chance(0.4))
            .with_pointer_button(PointerButton::Right, rng.chance(0.2));
    }
    input
}
