//! An effect or a tune on each button.

use dotori_sdk::prelude::*;

use crate::assets::{self, sounds};

pub fn update(ctx: &mut Context) {
    let pad = ctx.pad(0);
    let effects = [
        (Button::A, sounds::JUMP),
        (Button::B, sounds::COIN),
        (Button::X, sounds::BOOM),
        (Button::Y, sounds::BONUS),
        (Button::Left, sounds::HURT),
    ];
    for (button, sound) in effects {
        if pad.pressed(button) {
            ctx.play(sound);
        }
    }

    if pad.held(Button::Right) {
        ctx.play(sounds::ENGINE.pitch(if pad.held(Button::A) { 7 } else { 0 }));
    } else {
        ctx.stop(sounds::ENGINE);
    }

    if pad.pressed(Button::Start) {
        ctx.play_music(assets::THEME);
    } else if pad.pressed(Button::Up) {
        ctx.play_music(assets::VICTORY);
    } else if pad.pressed(Button::Down) {
        ctx.fade_out_music(60);
    }
}
