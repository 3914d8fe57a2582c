//! Every way to draw a sprite, from a PNG and from an Aseprite file.

use dotori_sdk::prelude::*;

use crate::assets::{LAMP, acorn, moth};

const RED_WINGS: Recolor = Recolor::new(&[(color!(0x8a5cf0), Color::RED)]);

pub fn draw(screen: &mut Screen) {
    let (tick, logo) = (screen.tick(), moth::LOGO);
    let poses = [
        logo,
        logo.flip_x(true),
        logo.flip_y(true),
        logo.turn(1),
        logo.flip_x(true).turn(-1),
        logo.rotate(7 * tick as i32),
        logo.crop((6, 0, 11, 5)).scale(2),
        logo.stretch(30, 17),
        logo.silhouette(Color::SKY),
        logo.silhouette(Color::PINK.dither(8)),
        moth::FLY.at(tick),
        moth::LAND.once(tick % 60),
        moth::WALK.at(tick).recolor(RED_WINGS),
        moth::REST,
        moth::HURT,
        moth::SHEET.cell(6, 1),
        acorn::HOP.at(tick),
        acorn::ALL.at(tick),
        acorn::SHEET.get(tick / 8),
        acorn::CAP,
    ];
    for (index, pose) in (0..).zip(poses) {
        let cell = Rect::new(index % 10 * 32, index / 10 * 32, 32, 32);
        screen.sprite(pose.anchor(Anchor::Center), cell.center());
    }
    screen.rect(acorn::CAP_AREAS[4].offset((8, 70)), Color::LIME);
    screen.rect(acorn::CAP_AREA.offset((30, 70)), color!(0x8a5cf0));
    screen.nine_slice(LAMP, 4, (60, 68, 50, 40));
    screen.repeat(moth::REST, (120, 68, 190, 40), (tick as i32, -3));
    screen.sprite(LAMP.scale(3).rotate(30).recolor(RED_WINGS), (-10, 112));
}
