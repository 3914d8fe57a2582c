//! One run of a cart that can go back as well as forward: its machine, inputs and keyframes.

mod history;

use anyhow::ensure;
use dotori_machine::{Crash, Frame, Input, Machine, Replay, Snapshot};

use self::history::History;
pub use self::history::{KEYFRAME_SPACING, MAX_BYTES as MAX_HISTORY_BYTES};
use crate::LoadedCart;

/// For each tick that is rewound, this many are simulated to lay keyframes further back.
const PREFETCH_TICKS: u32 = 8;

pub struct Timeline {
    cart: LoadedCart,
    /// An error if the cart crashed in `new`.
    machine: Result<Machine, Crash>,
    /// Longer than the machine has run while it catches up, or if it crashed doing so.
    replay: Replay,
    history: History,
}

impl Timeline {
    /// Starts the run of `replay`. It [is behind](Self::is_behind) until it has played all of it.
    pub fn new(cart: LoadedCart, replay: Replay) -> Self {
        let mut machine = Machine::new(&cart.game, replay.seed(), replay.save_data());
        let mut history = History::default();
        if let Ok(machine) = &mut machine {
            history.add(machine.snapshot(), 0);
            if replay.ticks() == 0 {
                let _ = machine.draw();
            }
        }
        Self { cart, machine, replay, history }
    }

    /// The same inputs for another build of the cart, whose pictures may differ.
    pub fn for_other_build(cart: LoadedCart, run: &Replay) -> Self {
        let mut replay = Replay::new(&cart.game, run.seed(), run.save_data());
        for input in run.inputs() {
            replay.push(input);
        }
        Self::new(cart, replay)
    }

    /// Runs a new tick and draws it. `between` sees the machine after the update.
    pub fn advance(&mut self, input: Input, between: impl FnOnce(&Machine)) {
        let Some(machine) = self.machine.as_mut().ok().filter(|it| it.crash().is_none()) else {
            return;
        };
        // After 24 hours the game goes on, and its recording does not.
        let recorded = self.replay.push(input);
        let _ = machine.update(input);
        between(machine);
        if machine.draw().is_err() || !recorded {
            return;
        }
        let tick = machine.tick();
        if tick.is_multiple_of(Replay::CHECK_INTERVAL) {
            self.replay.push_check(machine.frame().hash());
        }
        if tick.is_multiple_of(KEYFRAME_SPACING) {
            self.history.add(machine.snapshot(), tick);
        }
    }

    /// Undoes up to `ticks` ticks of a [recorded](Self::ensure_recorded) run for good. It is then
    /// behind until it has caught up.
    pub fn rewind(&mut self, ticks: u32) {
        let Ok(machine) = &mut self.machine else { return };
        let now = machine.tick().saturating_sub(ticks);
        self.replay.truncate(now);
        self.history.truncate(now);

        if let Some((start, gap)) = self.history.next_long_gap(now) {
            let end = start.tick()
                + (gap / 2).min(ticks.saturating_mul(PREFETCH_TICKS).max(KEYFRAME_SPACING));
            let mut run = machine.restore(start);
            while run.is_ok() && machine.tick() < end {
                run = machine.update(self.replay.input(machine.tick()));
            }
            if run.is_ok() {
                self.history.add(machine.snapshot(), now);
            }
        }
        if let Some(keyframe) = self.history.before(now) {
            let _ = machine.restore(keyframe);
        }
        self.settle();
    }

    /// Simulates in silence until it has caught up, or has run `max_ticks`. Returns how many it ran.
    pub fn catch_up(&mut self, max_ticks: u32) -> u32 {
        let end = self.replay.ticks();
        let mut ticks = 0;
        while ticks < max_ticks
            && self.is_behind()
            && let Ok(machine) = &mut self.machine
        {
            let updated = machine.update(self.replay.input(machine.tick()));
            // Keyframes that would be thinned out at once are not worth taking.
            let spacing = ((end - machine.tick()) / 16).max(KEYFRAME_SPACING).next_power_of_two();
            if updated.is_ok() && machine.tick().is_multiple_of(spacing) {
                self.history.add(machine.snapshot(), end);
            }
            self.settle();
            ticks += 1;
        }
        ticks
    }

    /// Ends a silent simulation, if it has arrived.
    fn settle(&mut self) {
        if !self.is_behind()
            && let Ok(machine) = &mut self.machine
        {
            let _ = machine.draw();
            machine.take_log();
        }
    }

    pub fn is_behind(&self) -> bool {
        self.crash().is_none() && self.tick() < self.replay.ticks()
    }

    /// Fails once the run has outlasted its recording, from which it can then not be made again.
    pub fn ensure_recorded(&self) -> anyhow::Result<()> {
        ensure!(
            self.tick() <= Replay::MOST_TICKS,
            "this run is past the 24 hours that can be recorded. It still saves, but rewind, states \
             and GIFs need a restart"
        );
        Ok(())
    }

    /// How much of the catching up is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tick() as f32 / self.replay.ticks().max(1) as f32
    }

    /// Whether the picture is the one that the replay's last check expects here, if it has one.
    pub fn matches_check(&self) -> bool {
        let check = self.replay.checks().last().filter(|&(tick, _)| tick == self.tick());
        check.is_none_or(|(_, hash)| self.frame().is_some_and(|frame| frame.hash() == hash))
    }

    /// The run so far, which ends in a check or else in its crash.
    pub fn recording(&self) -> Replay {
        let mut replay = self.replay.clone();
        if self.crash().is_some() {
            replay.truncate(self.tick());
        } else if let Some(frame) = self.frame().filter(|_| self.tick() == replay.ticks()) {
            replay.push_check(frame.hash());
        }
        replay
    }

    /// Every input, even those past a crash that a new build met on its way to the present.
    pub fn inputs(&self) -> &Replay {
        &self.replay
    }

    /// A keyframe at or before `tick`, from which [`recording`](Self::recording) leads on.
    pub fn keyframe_before(&self, tick: u32) -> Option<Snapshot> {
        self.history.before(tick).cloned()
    }

    /// The input of the tick that ran last.
    pub fn last_input(&self) -> Option<Input> {
        Some(self.replay.input(self.tick().checked_sub(1)?))
    }

    pub fn cart(&self) -> &LoadedCart {
        &self.cart
    }

    pub fn machine(&self) -> Option<&Machine> {
        self.machine.as_ref().ok()
    }

    pub fn tick(&self) -> u32 {
        self.machine().map_or(0, Machine::tick)
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.machine().map(Machine::frame)
    }

    pub fn crash(&self) -> Option<&Crash> {
        self.machine.as_ref().map_or_else(Some, Machine::crash)
    }

    pub fn take_log(&mut self) -> String {
        self.machine.as_mut().map(Machine::take_log).unwrap_or_default()
    }

    /// About how much memory the keyframes hold.
    pub fn history_bytes(&self) -> usize {
        self.history.size_bytes()
    }
}
