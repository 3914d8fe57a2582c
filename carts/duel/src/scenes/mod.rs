//! The menus and modes, and the transitions between them.

mod contest;
mod menus;
mod mode;
mod training;

use dotori_sdk::prelude::*;

pub use contest::{Contest, Next, Rival};
pub use menus::{Select, Title};
pub use mode::Mode;
pub use training::{Dummy, Setting, Training};

use crate::{
    Record,
    assets::sounds,
    rules::{Character, Round},
};

const UP_DOWN: [Button; 2] = [Button::Up, Button::Down];
const LEFT_RIGHT: [Button; 2] = [Button::Left, Button::Right];

/// What is on the screen.
#[derive(Clone, Debug)]
pub enum Scene {
    /// Choosing a mode.
    Title(Title),
    /// Choosing fighters.
    Select(Select),
    /// A match.
    Contest(Box<Contest>),
    /// Practice.
    Training(Box<Training>),
}

impl Scene {
    /// Returns the fight, if there is one.
    pub fn round(&self) -> Option<&Round> {
        match self {
            Self::Contest(contest) => Some(&contest.bout.round),
            Self::Training(training) => Some(&training.round),
            Self::Title(_) | Self::Select(_) => None,
        }
    }

    /// Advances the scene by one tick, and returns the next scene if this one is over.
    pub(crate) fn update(
        &mut self,
        ctx: &mut Context,
        merged_pad: Pad,
        record: &mut Record,
    ) -> Option<Self> {
        match self {
            Self::Title(title) => title.update(ctx, merged_pad),
            Self::Select(select) => select.update(ctx, merged_pad),
            Self::Contest(contest) => contest.update(ctx, merged_pad, record),
            Self::Training(training) => training.update(ctx, merged_pad),
        }
    }

    fn back_to_title(ctx: &mut Context, mode: Mode) -> Self {
        start_menu_sounds(ctx);
        Self::Title(Title { mode })
    }

    fn back_to_select(ctx: &mut Context, mode: Mode, characters: [Character; 2]) -> Self {
        start_menu_sounds(ctx);
        Self::Select(Select::new(mode, characters))
    }
}

fn start_menu_sounds(ctx: &mut Context) {
    ctx.play(sounds::BACK);
    ctx.play_music(crate::assets::MOONRISE);
}

fn confirms(pad: Pad) -> bool {
    pad.pressed(Button::A | Button::Start)
}

/// Returns the choice before or after `now` if `pad` asks for one, wrapping around at the ends.
fn cycle<T: Copy + PartialEq>(
    ctx: &mut Context,
    pad: Pad,
    [before, after]: [Button; 2],
    choices: &[T],
    now: T,
) -> T {
    let step = match (pad.repeated(before), pad.repeated(after)) {
        (true, false) => choices.len() - 1,
        (false, true) => 1,
        _ => return now,
    };
    ctx.play(sounds::CURSOR);
    let place = choices.iter().position(|&choice| choice == now).unwrap_or(0);
    choices[(place + step) % choices.len()]
}
