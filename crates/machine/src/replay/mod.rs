//! A whole run as data: the cart, the seed, the starting save and the input of every tick.

mod parse;
mod verify;
mod write;

pub use parse::ReplayError;
pub use verify::{Verified, VerifyError};

use dotori_sdk::TICKS_PER_SECOND;

use crate::{Game, Input};

/// The version of the format that this console writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// A recorded run. [`Display`](std::fmt::Display) gives its text.
///
/// ```
/// # use dotori_machine::Replay;
/// # use dotori_sdk::Button;
/// let replay: Replay = "dotori-replay 1\n seed 7\n 30\n 20 right+a p2:left".parse()?;
/// assert_eq!((replay.seed(), replay.ticks()), (7, 50));
/// assert_eq!(replay.input(30).pad(0), Button::Right | Button::A);
/// # Ok::<(), dotori_machine::ReplayError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    cart: Option<String>,
    version: Option<String>,
    seed: Option<u64>,
    save: Vec<u8>,
    /// Each input with the tick on which it ends. Neighbours differ.
    runs: Vec<(u32, Input)>,
    /// Each hash with the number of ticks before it, in order.
    checks: Vec<(u32, u64)>,
}

impl Replay {
    /// The longest replay: 24 hours.
    pub const MOST_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

    /// How often a recording should [`push_check`](Self::push_check), in ticks.
    pub const CHECK_INTERVAL: u32 = 3 * TICKS_PER_SECOND;

    /// An empty recording of a run of `game`.
    pub fn new(game: &Game, seed: u64, save: &[u8]) -> Self {
        let info = game.info();
        Self {
            cart: Some(info.id.clone()),
            version: Some(info.version.to_ascii_lowercase()).filter(|text| !text.is_empty()),
            seed: Some(seed),
            save: save.into(),
            ..Self::default()
        }
    }

    /// The id of the cart that it was made with, if it says.
    pub fn cart_id(&self) -> Option<&str> {
        self.cart.as_deref()
    }

    /// The version of that cart, if it says.
    pub fn cart_version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The seed, which is 0 if it does not say.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The same inputs from another seed, without the checks if that changes the run.
    #[must_use]
    #[doc(hidden)]
    pub fn with_seed(mut self, seed: u64) -> Self {
        if seed != self.seed() {
            self.checks.clear();
        }
        Self { seed: Some(seed), ..self }
    }

    /// The save that the run starts with.
    pub fn save_data(&self) -> &[u8] {
        &self.save
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.runs.last().map_or(0, |&(end, _)| end)
    }

    /// The input that follows `tick` ticks. After the end nothing is held, and the pointer stays.
    pub fn input(&self, tick: u32) -> Input {
        match self.runs.get(self.runs.partition_point(|&(end, _)| end <= tick)) {
            Some(&(_, input)) => input,
            None => self.at_rest(),
        }
    }

    /// The input of every tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        (0..self.ticks()).map(|tick| self.input(tick))
    }

    /// Each `check`, as the number of ticks before it and the [`Frame::hash`](crate::Frame::hash).
    pub fn checks(&self) -> impl ExactSizeIterator<Item = (u32, u64)> + '_ {
        self.checks.iter().copied()
    }

    /// Adds one tick. Returns false, and adds nothing, if it is already 24 hours long.
    pub fn push(&mut self, input: impl Into<Input>) -> bool {
        let has_room = self.ticks() < Self::MOST_TICKS;
        if has_room {
            self.extend(input.into(), 1);
        }
        has_room
    }

    /// Notes the picture's hash after the ticks so far.
    pub fn push_check(&mut self, hash: u64) {
        let check = (self.ticks(), hash);
        if self.checks.last() != Some(&check) {
            self.checks.push(check);
        }
    }

    /// Drops everything after the first `ticks` ticks.
    pub fn truncate(&mut self, ticks: u32) {
        if ticks < self.ticks() {
            let cut = self.input(ticks);
            self.runs.truncate(self.runs.partition_point(|&(end, _)| end <= ticks));
            self.extend(cut, ticks - self.ticks());
            self.checks.truncate(self.checks.partition_point(|&(tick, _)| tick <= ticks));
        }
    }

    fn extend(&mut self, input: Input, ticks: u32) {
        let end = self.ticks() + ticks;
        match self.runs.last_mut() {
            Some(last) if last.1 == input => last.0 = end,
            _ if ticks > 0 => self.runs.push((end, input)),
            _ => {}
        }
    }

    fn at_rest(&self) -> Input {
        self.runs.last().map_or(Input::NONE, |(_, last)| Input::NONE.with_pointer(last.pointer()))
    }
}
