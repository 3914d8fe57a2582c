//! Every glyph of the built-in fonts, a font of the cart's own, and each style.

use dotori_sdk::prelude::*;

use crate::assets::TWIG;

const WRAPPED: TextStyle = TextStyle::new(Color::WHITE).wrap(312);

pub fn draw(screen: &mut Screen) {
    let ascii: String = ('!'..='~').collect();
    let latin: String = ('¡'..='ÿ').collect();
    let signs = "← ↑ → ↓ Ⓐ Ⓑ Ⓧ Ⓨ ▶ ◀ ♥ ★ ✓ … – — ‘ ’ “ ” € •";
    screen.text(format_args!("{ascii}{latin} {signs}"), (4, 4), WRAPPED);
    screen.text(&ascii, (4, 64), WRAPPED.font(Font::SMALL).color(Color::AQUA));
    screen.text("도토리 Dotori", (4, 84), WRAPPED.font(TWIG).scale(2).shadow(Color::WINE));

    let centered = WRAPPED.wrap(70).align(Align::Center).outline(Color::PURPLE);
    let words = "Wrapped about its middle,\nand measured";
    screen.text(words, (240, 90), centered);
    screen.rect(
        Rect::anchored((240, 90), centered.measure(words), Anchor::Top).inset(-3),
        Color::GRAY,
    );
    screen.text(screen.tick(), (100, 120), WRAPPED.align(Align::Right));
    screen.text("Dithered", (4, 136), TextStyle::from(Color::GOLD.dither(12)).scale(2));
}
