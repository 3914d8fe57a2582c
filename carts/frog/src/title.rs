//! The title screen, with its choice of level.

use dotori_sdk::prelude::*;

use crate::{
    Next,
    assets::{self, sounds},
    profile::Profile,
};

#[derive(Clone, Debug)]
pub struct Title {
    pub level: usize,
}

impl Title {
    pub fn new(ctx: &mut Context, level: usize) -> Self {
        ctx.play_music(assets::WALTZ);
        Self { level }
    }

    pub fn update(&mut self, ctx: &mut Context, profile: &Profile) -> Option<Next> {
        let pad = ctx.pad(0);
        let levels = profile.open_levels();
        if pad.repeated(Button::Left | Button::Right) && levels > 1 {
            let step = if pad.repeated(Button::Right) { 1 } else { levels - 1 };
            self.level = (self.level + step) % levels;
            ctx.play(sounds::SELECT.pitch(self.level as i32));
        }
        pad.pressed(Button::A | Button::Start).then_some(Next::Play { level: self.level })
    }
}
