//! Every sound command, in a round of ten seconds.

use dotori_sdk::prelude::*;

use crate::assets::{THEME, VICTORY, sounds};

pub fn update(ctx: &mut Context) {
    match ctx.tick() % 600 {
        1 => ctx.play_music(THEME),
        30 => ctx.play(sounds::JUMP),
        50 => ctx.play(sounds::COIN.pitch(-5).volume(60)),
        70 => ctx.play(sounds::ENGINE),
        90 => ctx.play(sounds::ENGINE.pitch(7)),
        110 => ctx.stop(sounds::ENGINE),
        130 => ctx.play(sounds::BOOM),
        140 => ctx.stop_sounds(),
        160 => ctx.play(sounds::HURT),
        180 => ctx.play(sounds::BONUS),
        240 => ctx.set_music_volume(30),
        260 => ctx.fade_music(100, 40),
        300 => ctx.set_music_tempo(160),
        360 => ctx.pause_music(),
        380 => ctx.resume_music(),
        440 => ctx.fade_out_music(30),
        480 => ctx.play_music(VICTORY),
        590 => ctx.stop_music(),
        _ => {}
    }
}
