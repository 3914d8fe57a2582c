//! A match with somebody at each pad, its score, and what comes after it.

use dotori_sdk::prelude::*;

use super::{Mode, Scene, Select, confirms};
use crate::{
    Record,
    assets::sounds,
    rules::{Bout, Character, Computer, Event, HEALTH, Phase, Strength},
};

/// A result ignores the pads for this long, so that a last flurry does not skip it.
const LOCK_OUT_TICKS: u32 = 45;

// Points, which count twice against the Adept and three times against the Master.
const POINTS_A_DAMAGE: u32 = 10;
const POINTS_A_HEALTH_LEFT: u32 = 10;
const POINTS_A_SECOND_LEFT: u32 = 20;
const POINTS_A_PERFECT: u32 = 2000;

/// Who plays the second fighter.
#[derive(Clone, Debug)]
pub enum Rival {
    /// A second player, with the matches that each side has won at this sitting.
    Person([u16; 2]),
    /// The computer.
    Computer(Strength, Computer),
}

/// What one button leads to when the match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The same match again.
    Rematch,
    /// A stronger computer, with the score kept.
    Climb(Strength),
    /// Nothing: the Master is beaten.
    Champion,
}

/// A match.
#[derive(Clone, Debug)]
pub struct Contest {
    /// The fight.
    pub bout: Bout,
    /// Who plays the second fighter.
    pub rival: Rival,
    /// The points of this run against the computer.
    pub score: u32,
    pub(crate) new_best: bool,
    /// The pad of the first fighter.
    player: usize,
}

impl Contest {
    pub(super) fn solo(
        ctx: &mut Context,
        player: usize,
        character: Character,
        strength: Strength,
        score: u32,
    ) -> Scene {
        let bout = Bout::new([character, Self::opponent(character, strength)]);
        let rival = Rival::Computer(strength, Computer::new(strength, ctx.rng().fork()));
        Scene::Contest(Box::new(Self { bout, rival, score, new_best: false, player }))
    }

    pub(super) fn versus(characters: [Character; 2], matches: [u16; 2]) -> Scene {
        let (bout, rival) = (Bout::new(characters), Rival::Person(matches));
        Scene::Contest(Box::new(Self { bout, rival, score: 0, new_best: false, player: 0 }))
    }

    /// The middle rung of the ladder is the player's own double.
    pub(super) fn opponent(character: Character, strength: Strength) -> Character {
        if strength == Strength::Adept { character } else { character.rival() }
    }

    /// What comes next, once the match is over.
    pub fn next(&self) -> Option<Next> {
        (self.bout.phase == Phase::Over).then(|| match self.rival {
            Rival::Computer(strength, _) if self.bout.winner() == Some(0) => {
                strength.next().map_or(Next::Champion, Next::Climb)
            }
            _ => Next::Rematch,
        })
    }

    pub(crate) fn awaits_choice(&self) -> bool {
        self.bout.phase == Phase::Over && self.bout.age >= LOCK_OUT_TICKS
    }

    pub(super) fn update(&mut self, ctx: &mut Context, record: &mut Record) -> Option<Scene> {
        let second = match &mut self.rival {
            Rival::Person(_) => ctx.pad(1),
            Rival::Computer(_, computer) => computer.play(&self.bout.round, 1),
        };
        self.bout.update([ctx.pad(self.player), second]);
        if let Rival::Computer(strength, _) = self.rival {
            self.score += self.points() * (strength as u32 + 1);
        }
        if self.bout.phase == Phase::Over && self.bout.age == 0 {
            self.keep_result(ctx, record);
        }
        self.next().filter(|_| self.awaits_choice()).and_then(|next| self.choose(ctx, next))
    }

    /// What the first fighter earned on this tick.
    fn points(&self) -> u32 {
        let bout = &self.bout;
        if bout.phase == Phase::Pose && bout.age == 0 && bout.leader() == Some(0) {
            let health = bout.round.fighters[0].health;
            return health as u32 * POINTS_A_HEALTH_LEFT
                + bout.clock.div_ceil(TICKS_PER_SECOND) * POINTS_A_SECOND_LEFT
                + u32::from(health == HEALTH) * POINTS_A_PERFECT;
        }
        let dealt = bout.round.events.iter().map(|event| match *event {
            Event::Hit { victim: 1, damage, .. } => damage as u32,
            _ => 0,
        });
        dealt.sum::<u32>() * POINTS_A_DAMAGE
    }

    fn keep_result(&mut self, ctx: &mut Context, record: &mut Record) {
        match (&mut self.rival, self.bout.winner()) {
            (Rival::Person(matches), Some(side)) => matches[side] = matches[side].saturating_add(1),
            (Rival::Person(_), None) => {}
            (Rival::Computer(strength, _), winner) => {
                if let Some(side) = winner {
                    record.add(ctx, *strength, side == 0);
                }
                self.new_best = record.best.submit(ctx, self.score);
            }
        }
    }

    fn choose(&self, ctx: &mut Context, next: Next) -> Option<Scene> {
        let characters = self.bout.round.fighters.map(|fighter| fighter.character);
        let versus = matches!(self.rival, Rival::Person(_));
        let pads = [ctx.pad(self.player), if versus { ctx.pad(1) } else { Pad::default() }];
        if pads.iter().any(|pad| pad.pressed(Button::B)) {
            let title = Scene::back_to_title(ctx, Mode::Solo);
            return Some(if versus {
                Scene::Select(Select::new(Mode::Versus, 0, characters))
            } else {
                title
            });
        }
        if !pads.into_iter().any(confirms) {
            return None;
        }
        ctx.play(sounds::CONFIRM);
        Some(match (next, &self.rival) {
            (Next::Champion, _) => Scene::back_to_title(ctx, Mode::Solo),
            (Next::Climb(strength), _) => {
                Self::solo(ctx, self.player, characters[0], strength, self.score)
            }
            (_, &Rival::Computer(strength, _)) => {
                Self::solo(ctx, self.player, characters[0], strength, 0)
            }
            (_, &Rival::Person(matches)) => Self::versus(characters, matches),
        })
    }
}
