//! A cart playing its own demo, round and round.

use dotori_machine::{Frame, Game, Machine, Replay, Snapshot};

use crate::play::Samples;

pub struct Demo {
    machine: Machine,
    replay: Replay,
    start: Snapshot,
}

impl Demo {
    /// `None` if the cart has no demo that works.
    pub fn start(game: &Game) -> Option<Self> {
        let replay: Replay = game.info().demo.parse().ok()?;
        let machine = replay.start(game).ok().filter(|_| replay.ticks() > 0)?;
        Self { start: machine.snapshot(), machine, replay }.advanced()
    }

    /// The demo a tick later, or `None` if it crashed.
    pub fn advanced(mut self) -> Option<Self> {
        if self.machine.tick() == self.replay.ticks() {
            self.machine.restore(&self.start).ok()?;
        }
        self.machine.update(self.replay.input(self.machine.tick())).ok()?;
        self.machine.draw().ok()?;
        Some(self)
    }

    pub fn frame(&self) -> &Frame {
        self.machine.frame()
    }

    /// Quiet, as a television across the room is.
    pub fn samples(&self) -> Samples {
        self.machine.samples().map(|sample| sample / 4)
    }
}
