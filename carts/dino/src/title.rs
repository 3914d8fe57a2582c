//! The title screen, where the dinosaur tries on hats.

use dotori_sdk::prelude::*;

use crate::{
    Next,
    assets::{self, sounds},
    profile::Profile,
};

#[derive(Clone, Debug)]
pub struct Title {
    /// Ticks since the hat changed, if it has.
    pub hat_age: Option<u32>,
}

impl Title {
    pub fn new(ctx: &mut Context) -> Self {
        ctx.play_music(assets::DAYBREAK);
        Self { hat_age: None }
    }

    pub fn update(&mut self, ctx: &mut Context, profile: &mut Profile) -> Option<Next> {
        self.hat_age = self.hat_age.map(|age| age.saturating_add(1));
        let pad = ctx.pad(0);
        if pad.pressed(Button::Left | Button::Right) {
            let step = if pad.pressed(Button::Left) { -1 } else { 1 };
            match profile.hat().checked_add_signed(step) {
                Some(hat) if hat <= profile.last_earned_hat() => {
                    profile.wear(ctx, hat);
                    self.hat_age = Some(0);
                    ctx.play(sounds::SELECT.pitch(2 * i32::from(hat)));
                }
                _ => ctx.play(sounds::REFUSE),
            }
        }
        pad.pressed(Button::A | Button::Start | Button::Up).then_some(Next::Play)
    }
}
