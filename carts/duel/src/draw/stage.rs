//! The temple courtyard at moonrise. Nearer layers scroll faster.

use dotori_sdk::prelude::*;

use super::widgets::frame;
use crate::{
    assets::{self, crowd, props},
    effects::{Effects, MAX_SCROLL},
};

/// The row at which the courtyard's floor begins.
const HORIZON: i32 = 140;
/// Each spectator's feet, on the temple's picture.
const CROWD: [(Animation, i32, i32); 8] = [
    (crowd::HARE, 28, 129),
    (crowd::MONK, 56, 129),
    (crowd::DRUMMER, 88, 129),
    (crowd::BEAR, 146, 141),
    (crowd::HARE, 165, 141),
    (crowd::MONK, 272, 141),
    (crowd::HARE, 294, 141),
    (crowd::BEAR, 354, 141),
];
const LANTERNS: [(i32, i32); 7] =
    [(140, 61), (166, 64), (192, 66), (218, 67), (244, 66), (270, 65), (296, 62)];
const PETALS: i32 = 22;

pub fn draw(screen: &mut Screen, effects: &Effects) {
    let tick = screen.tick();
    let shake = effects.shake.offset();
    let from_left = (effects.scroll + shake.x + MAX_SCROLL).clamp(0, 2 * MAX_SCROLL);
    screen.sprite(assets::SKY, (0, 0));
    screen.repeat(assets::CLOUDS, (0, 24, SCREEN.w, 56), ((tick / 20) as i32 + from_left / 16, 0));

    screen.sprite(assets::PEAKS, (-from_left / 8, 50));
    birds(screen, from_left / 6);
    screen.sprite(assets::RIDGE, (-from_left / 4, 60));
    floor(screen, from_left - MAX_SCROLL);
    screen.with_camera((from_left * 3 / 5, -shake.y.abs() / 2), |screen| {
        temple(screen, effects.cheer_ticks > 0);
    });
    effects.fireworks.draw(screen);
    petals(screen, from_left);
}

fn birds(screen: &mut Screen, scroll: i32) {
    let tick = screen.tick();
    let lead = (tick / 3 % 700) as i32 - scroll;
    for (index, (dx, y)) in (0..).zip([(0, 40), (-13, 35), (-17, 45), (-30, 31)]) {
        screen.sprite(props::BIRD.at(tick.wrapping_add(index * 7)), (lead + dx, y));
    }
}

/// Draws the floor. Each row scrolls by its own amount, which keeps the flagstones in perspective.
fn floor(screen: &mut Screen, scroll: i32) {
    let Size { w, h } = assets::FLOOR.size();
    for row in 0..h {
        // The back row scrolls at three fifths of the speed, and the row under the fighters' feet
        // at full speed.
        let left = (w - SCREEN.w) / 2 + scroll * (39 + row) / 65;
        screen.sprite(assets::FLOOR.crop((left, row, SCREEN.w, 1)), (0, HORIZON + row));
    }
}

fn temple(screen: &mut Screen, cheering: bool) {
    let tick = screen.tick();
    screen.sprite(assets::TEMPLE, (0, 0));
    for (index, (x, y)) in (0..).zip(LANTERNS) {
        let lantern = if index % 2 == 0 { props::RED_LANTERN } else { props::GREEN_LANTERN };
        screen.sprite(lantern.at(tick.wrapping_add(index * 11)).anchor(Anchor::Top), (x, y));
    }
    for (index, (spectator, x, y)) in (0..).zip(CROWD) {
        let pace =
            if cheering || spectator == crowd::DRUMMER { 9 + index % 3 } else { 26 + index * 3 };
        let sprite = frame(spectator, (tick / pace % 2 + 2 * u32::from(cheering)) as usize);
        screen.sprite(sprite.flip_x(x > 208).anchor(Anchor::Bottom), (x, y));
    }
}

fn petals(screen: &mut Screen, scroll: i32) {
    const SWAY: [i32; 8] = [0, 1, 2, 2, 1, 0, -1, -1];
    let tick = (screen.tick() % 1_000_000) as i32;
    let mut rng = Rng::new(5);
    for petal in 0..PETALS {
        let start = rng.point_in(SCREEN);
        let speed = rng.range(3..8);
        let sway = SWAY[((tick / 9 + petal) % 8) as usize];
        let x = (start.x - (tick + scroll * 2) * speed / 12 + sway).rem_euclid(SCREEN.w);
        let y = (start.y + tick * speed / 16) % SCREEN.h;
        let color = if speed > 5 { color!(0xffd0d4) } else { color!(0xeba0b8) };
        screen.fill_rect(
            (x, y, 1 + i32::from(sway != 2), 1 + i32::from(speed > 5 && sway > 0)),
            color,
        );
    }
}
