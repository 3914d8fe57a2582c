//! Pictures, along the top of the screen.

use dotori_sdk::prelude::*;

use crate::assets;

pub fn draw(screen: &mut Screen) {
    screen.sprite(assets::LAMP, (8, 8));
    screen.sprite(assets::moth::LOGO, (26, 13));
    screen.sprite(assets::moth::FLY.at(screen.tick()), (56, 10));
    screen.sprite(assets::moth::SHEET.cell(3, 1), (76, 10));

    screen.fill_rect((26, 22, 23, 1), color!(0x8a5cf0));

    screen.sprite(assets::acorn::HOP.at(screen.tick()), (104, 8));
    screen.sprite(assets::acorn::CAP, (124, 20));
    screen.sprite(assets::acorn::SHEET.get(4), (142, 8));
    screen.rect(assets::acorn::CAP_AREAS[4].offset((142, 8)), Color::LIME);
}
