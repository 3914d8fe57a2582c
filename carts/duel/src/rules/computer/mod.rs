//! The computer's player. It presses a pad like anybody else. It knows what its own fighter is
//! doing, and sees the other one late.

mod habits;
mod reflexes;
mod sight;

use dotori_sdk::prelude::*;

use super::{Character, Fighter, Move, PIXEL, Round, State};
use habits::Habits;
use reflexes::react;
use sight::{Sight, gap, reaches};

/// Ticks between changes in whether it is paying attention.
const ATTENTION_SPAN: u32 = 40;
/// The distance in pixels at which the computer waits for a fallen fighter to get up.
const WAITING_GAP: i32 = 64;
/// Within this many pixels, a jump or a special may reach.
const MIDDLE_GAP: i32 = 120;
/// The distance in pixels that a jump covers while its attack winds up.
const DIVE_LEAD: i32 = 8;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Dawdles, and seldom blocks.
    Novice,
    /// Blocks, and sometimes punishes.
    Adept,
    /// Punishes, chains its hits and knocks jumpers out of the air.
    Master,
}

struct Skill {
    /// Ticks between something happening and the computer seeing it.
    delay: i32,
    /// The chance that it reacts to what it sees.
    attention: f32,
    /// The chance that it stands about instead of doing something.
    idle_chance: f32,
    /// By how many pixels it may misjudge a distance.
    error: i32,
}

impl Strength {
    /// From weakest to strongest.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Adept, Self::Master];

    /// Ticks between something happening and the computer seeing it.
    pub fn delay(self) -> i32 {
        self.skill().delay
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    fn skill(self) -> Skill {
        match self {
            Self::Novice => Skill { delay: 30, attention: 0.15, idle_chance: 0.45, error: 22 },
            Self::Adept => Skill { delay: 20, attention: 0.55, idle_chance: 0.18, error: 10 },
            Self::Master => Skill { delay: 14, attention: 0.95, idle_chance: 0.0, error: 2 },
        }
    }
}

/// Something for the computer to do. Directions are relative to the other fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Wait,
    Advance,
    BlockHigh,
    BlockLow,
    JumpIn,
    Strike(Move),
}

/// A computer player.
#[derive(Clone, Debug)]
pub struct Computer {
    strength: Strength,
    rng: Rng,
    pad: Pad,
    /// What the other fighter did on recent ticks. The computer sees only the oldest entry.
    sights: VecDeque<Sight>,
    attentive: bool,
    habits: Habits,
    plan: Action,
    plan_ticks: i32,
    ticks: u32,
}

impl Computer {
    /// Creates a computer player whose random choices come from `rng`.
    pub fn new(strength: Strength, rng: Rng) -> Self {
        Self {
            strength,
            rng,
            pad: Pad::default(),
            sights: VecDeque::new(),
            attentive: false,
            habits: Habits::default(),
            plan: Action::Wait,
            plan_ticks: 0,
            ticks: 0,
        }
    }

    /// Plays one tick as the fighter on `side`, and returns the computer's pad.
    pub fn play(&mut self, round: &Round, side: usize) -> Pad {
        let skill = self.strength.skill();
        if round.freeze == 0 || self.sights.is_empty() {
            let Fighter { character, pos, velocity, state, age, .. } = round.fighters[1 - side];
            let gale = round.gales[1 - side];
            self.sights.push_back(Sight { character, pos, velocity, state, age, gale });
        }
        if self.sights.len() as i32 > skill.delay + 1 {
            self.sights.pop_front();
            self.habits.observe(&self.sights[0]);
        }
        if self.ticks.is_multiple_of(ATTENTION_SPAN) {
            self.attentive = self.rng.chance(skill.attention);
        }
        self.ticks = self.ticks.wrapping_add(1);

        let me = &round.fighters[side];
        let foe = self.sights[0].predict(skill.delay, me.pos.x);
        let reflex = if self.attentive {
            react(me, &foe).or_else(|| self.habits.answer(me, &foe))
        } else {
            None
        };
        let action = reflex.unwrap_or_else(|| self.follow_plan(me, &foe));
        self.press(action, me);
        self.pad
    }

    fn follow_plan(&mut self, me: &Fighter, foe: &Sight) -> Action {
        if let State::Jump { .. } = me.state {
            let close = me.velocity.y > PIXEL && reaches(me, Move::Air, gap(me, foe) - DIVE_LEAD);
            return if close { Action::Strike(Move::Air) } else { Action::Advance };
        }
        if !me.is_free() {
            return if self.attentive { Action::BlockLow } else { Action::Wait };
        }
        self.plan_ticks -= 1;
        if self.plan_ticks <= 0 {
            self.plan = self.choose(me, foe);
            self.plan_ticks = match self.plan {
                Action::Wait => self.rng.range(14..36),
                Action::BlockLow | Action::BlockHigh => self.rng.range(8..22),
                Action::Advance => self.rng.range(4..12),
                Action::JumpIn | Action::Strike(_) => 1,
            };
        }
        self.plan
    }

    fn choose(&mut self, me: &Fighter, foe: &Sight) -> Action {
        use {Action::*, Move::*};
        let skill = self.strength.skill();
        if self.rng.chance(skill.idle_chance) {
            return Wait;
        }
        let gap = gap(me, foe) - self.rng.range(0..=skill.error);
        let floored = matches!(foe.state, State::Fall { .. } | State::Down);
        let low = matches!(foe.state, State::Crouch | State::Block { .. });
        let choices: &[(Action, i32)] = if floored {
            if gap > WAITING_GAP { &[(Advance, 1)] } else { &[(BlockLow, 1)] }
        } else if reaches(me, Throw, gap) && low {
            &[(Strike(Throw), 5), (Strike(Low), 2), (BlockLow, 1)]
        } else if reaches(me, Low, gap) {
            &[(Strike(Low), 6), (Strike(Light), 3), (BlockLow, 3), (BlockHigh, 1), (Advance, 1)]
        } else if reaches(me, Heavy, gap) {
            &[(Strike(Heavy), 4), (Strike(Sweep), 2), (BlockLow, 3), (BlockHigh, 1), (Advance, 3)]
        } else if gap < MIDDLE_GAP {
            &[(Advance, 12), (BlockLow, 2), (BlockHigh, 1), (JumpIn, 2), (Strike(Special), 2)]
        } else if me.character == Character::Sora {
            &[(Advance, 5), (Strike(Special), 2)]
        } else {
            &[(Advance, 9), (JumpIn, 1)]
        };
        let mut roll = self.rng.range(0..choices.iter().map(|choice| choice.1).sum());
        let chosen = choices.iter().find(|(_, weight)| {
            roll -= weight;
            roll < 0
        });
        chosen.map_or(Wait, |choice| choice.0)
    }

    fn press(&mut self, action: Action, me: &Fighter) {
        let forward = me.forward();
        let back = me.back();
        let buttons = match action {
            Action::Wait => Buttons::NONE,
            Action::Advance => forward.into(),
            Action::BlockHigh => back.into(),
            Action::BlockLow => back | Button::Down,
            Action::JumpIn => forward | Button::Up,
            Action::Strike(Move::Air) => forward | Button::A,
            Action::Strike(attack) => attack.buttons(),
        };
        // A button has to come up before it can be pressed again.
        let still_down = self.pad.buttons() & (Button::A | Button::B | Button::X | Button::Y);
        self.pad.advance(buttons - still_down);
    }
}
