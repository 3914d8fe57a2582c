//! A match, with its score and what comes after it.

use dotori_sdk::prelude::*;

use super::{Mode, Scene, confirms};
use crate::{
    Record,
    assets::sounds,
    rules::{Bout, Character, Computer, Event, HEALTH, Move, Phase, Strength},
};

/// The result screen ignores the pads for this long, so that a last flurry of presses does not skip
/// it.
const LOCK_OUT_TICKS: u32 = 45;

// Points count twice against the Adept and three times against the Master.
const POINTS_PER_DAMAGE: u32 = 10;
const POINTS_PER_HEALTH_LEFT: u32 = 10;
const POINTS_PER_SECOND_LEFT: u32 = 20;
const PERFECT_POINTS: u32 = 2000;

/// Who plays the second fighter.
#[derive(Clone, Debug)]
pub enum Rival {
    /// A second player, with the matches that each side has won at this sitting.
    Person([u16; 2]),
    /// The computer.
    Computer(Strength, Computer),
}

/// What the confirm button leads to when the match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The same match again.
    Rematch,
    /// A stronger computer, with the score kept.
    Climb(Strength),
    /// Nothing follows, because the Master is beaten.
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
    /// The health that the first fighter has lost to each of [`Move::ALL`].
    damage_taken: [i32; Move::ALL.len()],
}

impl Contest {
    pub(super) fn solo(
        ctx: &mut Context,
        character: Character,
        strength: Strength,
        score: u32,
    ) -> Scene {
        let rival = Rival::Computer(strength, Computer::new(strength, ctx.rng().fork()));
        Self::begin([character, Self::opponent(character, strength)], rival, score)
    }

    pub(super) fn versus(characters: [Character; 2], matches: [u16; 2]) -> Scene {
        Self::begin(characters, Rival::Person(matches), 0)
    }

    fn begin(characters: [Character; 2], rival: Rival, score: u32) -> Scene {
        let bout = Bout::new(characters);
        let damage_taken = Default::default();
        Scene::Contest(Box::new(Self { bout, rival, score, new_best: false, damage_taken }))
    }

    /// Returns the computer's character. At the middle strength it is the same as the player's.
    pub(super) fn opponent(character: Character, strength: Strength) -> Character {
        if strength == Strength::Adept { character } else { character.rival() }
    }

    /// Returns what comes next, once the match is over.
    pub fn next(&self) -> Option<Next> {
        (self.bout.phase == Phase::Over).then(|| match self.rival {
            Rival::Computer(strength, _) if self.bout.winner() == Some(0) => {
                strength.next().map_or(Next::Champion, Next::Climb)
            }
            _ => Next::Rematch,
        })
    }

    /// Returns the attack that has done the most damage to the first fighter in this match.
    pub fn worst_wound(&self) -> Option<Move> {
        let lost = |attack: &Move| self.damage_taken[*attack as usize];
        Move::ALL.into_iter().filter(|attack| lost(attack) > 0).max_by_key(lost)
    }

    pub(crate) fn awaits_choice(&self) -> bool {
        self.bout.phase == Phase::Over && self.bout.age >= LOCK_OUT_TICKS
    }

    pub(super) fn update(
        &mut self,
        ctx: &mut Context,
        merged_pad: Pad,
        record: &mut Record,
    ) -> Option<Scene> {
        let pads = match &mut self.rival {
            Rival::Person(_) => [ctx.pad(0), ctx.pad(1)],
            Rival::Computer(_, computer) => [merged_pad, computer.play(&self.bout.round, 1)],
        };
        self.bout.update(pads);
        for event in &self.bout.round.events {
            if let Event::Hit { victim: 0, attack, damage, .. } = *event {
                self.damage_taken[attack as usize] += damage;
            }
        }
        if let Rival::Computer(strength, _) = self.rival {
            self.score += self.points() * (strength as u32 + 1);
        }
        if self.bout.phase == Phase::Over && self.bout.age == 0 {
            self.keep_result(ctx, record);
        }
        self.next()
            .filter(|_| self.awaits_choice())
            .and_then(|next| self.choose(ctx, merged_pad, next))
    }

    /// Returns the points that the first fighter earned on this tick.
    fn points(&self) -> u32 {
        let bout = &self.bout;
        if bout.phase == Phase::Pose && bout.age == 0 && bout.leader() == Some(0) {
            let health = bout.round.fighters[0].health;
            return health as u32 * POINTS_PER_HEALTH_LEFT
                + bout.clock.div_ceil(TICKS_PER_SECOND) * POINTS_PER_SECOND_LEFT
                + u32::from(health == HEALTH) * PERFECT_POINTS;
        }
        let dealt = bout.round.events.iter().map(|event| match *event {
            Event::Hit { victim: 1, damage, .. } => damage as u32,
            _ => 0,
        });
        dealt.sum::<u32>() * POINTS_PER_DAMAGE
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

    fn choose(&self, ctx: &mut Context, pad: Pad, next: Next) -> Option<Scene> {
        let characters = self.bout.round.characters();
        if pad.pressed(Button::B) {
            return Some(match self.rival {
                Rival::Person(_) => Scene::back_to_select(ctx, Mode::Versus, characters),
                Rival::Computer(..) => Scene::back_to_title(ctx, Mode::Solo),
            });
        }
        if !confirms(pad) {
            return None;
        }
        ctx.play(sounds::CONFIRM);
        Some(match (next, &self.rival) {
            (Next::Champion, _) => Scene::back_to_title(ctx, Mode::Solo),
            (Next::Climb(strength), _) => Self::solo(ctx, characters[0], strength, self.score),
            (_, &Rival::Computer(strength, _)) => Self::solo(ctx, characters[0], strength, 0),
            (_, &Rival::Person(matches)) => Self::versus(characters, matches),
        })
    }
}
