//! The title, and the choice of fighters.

use dotori_sdk::prelude::*;

use super::{Contest, LEFT_RIGHT, Scene, Training, UP_DOWN, confirms, cycle};
use crate::{
    assets::sounds,
    rules::{Character, Strength},
};

const CHARACTERS: [Character; 2] = [Character::Sora, Character::Beom];
/// The chosen fighters pose for this long before the match.
const POSE_TICKS: u32 = 40;

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// One player against each strength of computer in turn.
    #[default]
    Solo,
    /// Two players.
    Versus,
    /// One player, a dummy and the frame data.
    Training,
}

impl Mode {
    pub(crate) const ALL: [Self; 3] = [Self::Solo, Self::Versus, Self::Training];
}

/// The first screen, which listens to both pads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Title {
    /// The mode under the cursor.
    pub mode: Mode,
}

impl Title {
    pub(super) fn update(&mut self, ctx: &mut Context) -> Option<Scene> {
        for player in 0..2 {
            let pad = ctx.pad(player);
            self.mode = cycle(ctx, pad, UP_DOWN, &Mode::ALL, self.mode);
            if confirms(pad) {
                ctx.play(sounds::CONFIRM);
                return Some(Scene::Select(Select::new(self.mode, player, CHARACTERS)));
            }
        }
        None
    }
}

/// The choice of fighters, and of the computer's strength.
#[derive(Clone, Copy, Debug)]
pub struct Select {
    pub(crate) mode: Mode,
    /// The pad that left the title, which is the player's when there is only one.
    pub(crate) player: usize,
    pub(crate) characters: [Character; 2],
    pub(crate) strength: Strength,
    /// For how many ticks each side has been ready.
    pub(crate) ready: [Option<u32>; 2],
}

impl Select {
    pub(super) fn new(mode: Mode, player: usize, characters: [Character; 2]) -> Self {
        Self { mode, player, characters, strength: Strength::Novice, ready: [None; 2] }
    }

    pub(super) fn update(&mut self, ctx: &mut Context) -> Option<Scene> {
        let pads: &[usize] = if self.mode == Mode::Versus { &[0, 1] } else { &[self.player] };
        for (side, &pad) in pads.iter().enumerate() {
            let pad = ctx.pad(pad);
            match &mut self.ready[side] {
                None if pad.pressed(Button::B) => {
                    return Some(Scene::back_to_title(ctx, self.mode));
                }
                None => self.choose(ctx, side, pad),
                ready if pad.pressed(Button::B) => {
                    *ready = None;
                    ctx.play(sounds::BACK);
                }
                Some(ticks) => *ticks = ticks.saturating_add(1),
            }
        }
        let posed = self.ready[..pads.len()].iter().all(|&ticks| ticks >= Some(POSE_TICKS));
        posed.then(|| match self.mode {
            Mode::Solo => Contest::solo(ctx, self.player, self.characters[0], self.strength, 0),
            Mode::Versus => Contest::versus(self.characters, [0; 2]),
            Mode::Training => Training::begin(ctx, self.player, self.characters),
        })
    }

    fn choose(&mut self, ctx: &mut Context, side: usize, pad: Pad) {
        self.characters[side] = cycle(ctx, pad, LEFT_RIGHT, &CHARACTERS, self.characters[side]);
        match self.mode {
            Mode::Solo => {
                self.strength = cycle(ctx, pad, UP_DOWN, &Strength::ALL, self.strength);
                self.characters[1] = Contest::opponent(self.characters[0], self.strength);
            }
            Mode::Training => self.characters[1] = self.characters[0].rival(),
            Mode::Versus => {}
        }
        if confirms(pad) {
            self.ready[side] = Some(0);
            ctx.play(sounds::CONFIRM);
        }
    }
}
