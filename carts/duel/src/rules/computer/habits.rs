//! What the computer remembers of the other fighter's attacks.

use dotori_sdk::prelude::*;

use super::{
    Action,
    sight::{Sight, gap, threatens},
};
use crate::rules::{Fighter, Move, State};

/// The number of attacks that the computer remembers.
const MEMORY: usize = 3;
/// The computer forgets everything once the other fighter has stood or walked for this long.
const FORGET_TICKS: i32 = 60;
/// Within this many pixels, a jump over a gale lands on whoever threw it.
const JUMP_RANGE: i32 = 130;

/// The latest attacks, newest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits(VecDeque<Move>);

impl Habits {
    pub fn observe(&mut self, foe: &Sight) {
        match foe.state {
            // These are too quick to answer, and one of them between two heavy blows must not hide
            // the habit.
            State::Attack { attack: Move::Light | Move::Low, .. } => {}
            State::Attack { attack, .. } if foe.age == 0 => {
                self.0.push_front(attack);
                self.0.truncate(MEMORY);
            }
            _ if foe.age > FORGET_TICKS => self.0.clear(),
            _ => {}
        }
    }

    /// Returns a block or a jump if the other fighter keeps using one attack, since they are likely
    /// to use it again.
    pub fn answer(&self, me: &Fighter, foe: &Sight) -> Option<Action> {
        let repeated = |attack: &&Move| self.0.iter().filter(|other| other == attack).count() > 1;
        match *self.0.iter().find(repeated).filter(|_| me.is_free())? {
            attack @ Move::Special if !foe.pounces(attack) => {
                (gap(me, foe) < JUMP_RANGE).then_some(Action::JumpIn)
            }
            Move::Air | Move::Throw => None,
            attack => threatens(me, foe, attack).then_some(Action::BlockLow),
        }
    }
}
