//! Korean text in a font of the cart's own.

use dotori_sdk::prelude::*;

use crate::assets;

const KOREAN: TextStyle = TextStyle::new(Color::CREAM).font(assets::TWIG);

pub fn draw(screen: &mut Screen) {
    screen.text("도토리 Dotori", (8, 36), KOREAN.scale(2).shadow(Color::BARK));
    screen.text("도토리?\nDotori", (152, 36), KOREAN);
}
