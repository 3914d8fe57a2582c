//! Every shape, fill and scope.

use dotori_sdk::prelude::*;

const WARM: Recolor = Recolor::new(&[(Color::BLUE, Color::ORANGE), (Color::SKY, Color::GOLD)]);

pub fn draw(screen: &mut Screen) {
    let size = (screen.tick() % 24) as i32;
    for index in 0..32 {
        let x = 10 * i32::from(index);
        screen.fill_rect((x, 0, 10, 8), Color::from_index(index));
        screen.fill_rect((x, 8, 10, 8), Color::WHITE.dither(i32::from(index) / 2));
    }
    screen.rect((4, 22, size, 20), Color::RED);
    screen.circle((50, 34), size / 2, Color::GOLD);
    screen.fill_circle((80, 34), size / 2, Color::LIME.pattern(0x8421));
    screen.ellipse((100, 22, 2 * size, 23), Color::SKY);
    screen.fill_ellipse((150, 22, 41, size), Color::PINK);
    screen.triangle([(200, 44), (210 + size, 22), (240, 40)], Color::AQUA);
    screen.fill_triangle([(250, 22), (330, 22 + size), (262, 46)], Color::TAN);
    for step in 0..12 {
        screen.line((4 + 6 * step, 52), (40, 76 + size), Color::CREAM);
        screen.pixel((90 + 2 * step, 52 + step), Color::WHITE);
    }
    screen.gradient((124, 52, 60, 48), &[Color::PLUM, Color::WINE, Color::ORANGE]);
    let computed: Vec<_> = (0..600).map(|n| Color::from_index((n / 7 % 33) as u8 ^ 3)).collect();
    screen.pixels(&computed, 30, (300 - size, 60));

    screen.with_camera((-20 - size, -110), |screen| {
        screen.with_clip((0, 0, 70, 30), |screen| {
            screen.clear(Color::BLUE);
            screen.with_recolor(WARM, |screen| screen.fill_circle((60, 25), 20, Color::BLUE));
            screen.rect(screen.view().inset(2), Color::SKY.dither(8));
        });
    });
    screen.fade(Rgb::hex(0x402000), size as f32 / 100.0);
    screen.set_rgb(Color::NAVY, Rgb::new(0, 40, 60).mix(Rgb::hex(0x401030), size as f32 / 24.0));
}
