//! The boot: an acorn falls, bounces, and its name grows out beside it. It follows the boot chime.

use dotori_sdk::prelude::*;

use super::assets::{GLADE, LOGO_LARGE, portrait};

pub const BOOT_TICKS: u32 = 110;

const LANDS: u32 = 20;
const LANDS_AGAIN: u32 = 36;
const NAME_GROWS: u32 = 44;
const FADES: u32 = BOOT_TICKS - 14;
const GROUND: i32 = 131;

pub fn draw(screen: &mut Screen, tick: u32) {
    let since = |start: u32, ticks: u32| math::progress(tick.saturating_sub(start), ticks);
    screen.sprite(GLADE, (0, 0));
    let mut rng = Rng::new(3);
    for firefly in 0..14 {
        let home = rng.point_in((30, 60, 280, 100));
        let phase = tick + firefly * 37;
        let drift = [170, 110].map(|period| (5.0 * math::wave(phase, period)) as i32);
        let color = if phase % 60 < 35 { Color::YELLOW } else { Color::GREEN };
        screen.pixel(home + Point::new(drift[0], drift[1]), color);
    }

    let name = LOGO_LARGE.size();
    let acorn_width = 52;
    let grown = math::ease_in_out(since(NAME_GROWS, 22));
    let x = SCREEN.w / 2 + 4 - (name.w as f32 / 2.0 * grown) as i32;
    let shown =
        Rect::new(x + acorn_width / 2, GROUND - name.h, (name.w as f32 * grown) as i32, name.h);
    screen.sprite(LOGO_LARGE.crop((0, 0, shown.w, shown.h)), shown.pos());

    let height = match tick {
        0..LANDS => 80.0 * (1.0 - math::ease_in(since(0, LANDS))),
        _ => 16.0 * math::arc(since(LANDS + 3, LANDS_AGAIN - LANDS - 3)),
    };
    let pose = match tick {
        _ if [LANDS, LANDS_AGAIN].iter().any(|&at| (at..at + 4).contains(&tick)) => {
            portrait::SQUASHED
        }
        0..60 => portrait::FALLING,
        _ => portrait::CHEERING,
    };
    let shadow = (36 - height as i32 / 5, 5);
    screen.fill_ellipse(Rect::anchored((x, GROUND), shadow, Anchor::Center), Color::PINE);
    screen.sprite(pose.anchor(Anchor::Bottom), (x, GROUND + 1 - height as i32));

    screen.fade(Rgb::hex(0), since(FADES, BOOT_TICKS - FADES).max(1.0 - since(0, 8)));
}
