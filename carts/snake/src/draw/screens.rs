//! The title and the ending.

use dotori_sdk::prelude::*;

use super::{
    board, body, face, garden,
    mood::Mood,
    night, skin,
    widgets::{self, CENTERED, HEADING, SMALL, highlighted_panel, panel, tally},
};
use crate::{
    assets::{self, fruit, icons},
    ending::Ending,
    profile::Profile,
    rules::Mode,
    theme::Theme,
    title::Title,
};

/// The corner of the snake's lap round the cards.
const LAP_CORNER: Point = Point::new(34, 92);
const CARDS: [(Mode, Rect); 2] =
    [(Mode::Arcade, Rect::new(56, 109, 101, 37)), (Mode::Classic, Rect::new(163, 109, 101, 37))];
const CONTROLS: Rect = Rect::new(56, 163, 208, 17);

pub fn title(screen: &mut Screen, title: &Title, profile: &Profile) {
    let theme = profile.theme();
    title_backdrop(screen, theme);
    let bob = math::round(1.5 * math::wave(title.ticks, 180)) as i32;
    screen.sprite(assets::LOGO.anchor(Anchor::Top), (SCREEN.w / 2, 4 + bob));

    screen.with_camera(-LAP_CORNER, |screen| {
        let mood = Mood::Hungry { food: Some(title.apple()) };
        body::shadow(screen, &title.body, &title.actor, theme);
        board::dropped(screen, fruit::APPLE, title.apple(), title.apple_age, theme);
        body::draw(screen, &title.body, &title.actor, mood, theme);
        face::draw(screen, &title.actor, mood, theme);
    });

    for (mode, area) in CARDS {
        card(screen, mode, area, title, profile);
    }
    panel(screen, CONTROLS, theme);
    let controls = format_args!("←→ Mode    Ⓐ Play    Ⓑ {}", theme.pick("Night", "Garden"));
    screen.text(controls, CONTROLS.point(Anchor::Top) + (0, 5), CENTERED.color(Color::WHITE));
}

fn card(screen: &mut Screen, mode: Mode, area: Rect, title: &Title, profile: &Profile) {
    let chosen = title.choice.mode == mode;
    let top = area.point(Anchor::Top);
    let name = if mode == Mode::Arcade { "Arcade" } else { "Classic" };
    if chosen {
        highlighted_panel(screen, area, profile.theme());
        let reach = 26 + (title.ticks / 20 % 2) as i32;
        screen.text("▶", top + (-reach, 5), HEADING);
        screen.text("◀", top + (reach, 5), HEADING);
    } else {
        panel(screen, area, profile.theme());
    }
    screen.text(name, top + (0, 5), if chosen { HEADING } else { CENTERED });

    let blurb = top + (0, 16);
    match mode {
        Mode::Arcade if profile.furthest_level() > 0 => {
            let level = title.choice.level + 1;
            screen.text(format_args!("↑↓ Level {level}"), blurb - (0, 1), CENTERED);
        }
        Mode::Arcade => screen.text("Ten levels", blurb, SMALL),
        Mode::Classic => screen.text("Fill the board", blurb, SMALL),
    }
    tally(screen, icons::BEST, profile.best(mode), top + (0, 26));
}

pub fn ending(screen: &mut Screen, ending: &Ending, theme: Theme) {
    const FEET: Point = Point::new(92, 166);
    const NOTICE: Rect = Rect::new(152, 84, 140, 78);
    title_backdrop(screen, theme);
    widgets::confetti(screen, ending.ticks.saturating_add(SCREEN.h as u32));

    if theme == Theme::Garden {
        screen.fill_ellipse((FEET.x - 38, FEET.y - 16, 90, 20), widgets::SHADOW);
    }
    let size = assets::CHAMPION.size();
    let breath = math::round(2.0 * math::wave(ending.ticks, 50)) as i32;
    let champion = assets::CHAMPION.stretch(size.w, size.h + breath).recolor(skin::usual(theme));
    screen.sprite(champion.anchor(Anchor::Bottom), FEET);
    for (delay, at) in [(0, (-14, -104)), (9, (20, -108)), (17, (36, -84))] {
        screen.sprite(icons::TWINKLE.at(ending.ticks / 2 + delay), FEET + at);
    }

    highlighted_panel(screen, NOTICE, theme);
    let top = NOTICE.point(Anchor::Top);
    screen.text("You win!", top + (0, 9), HEADING.scale(2));
    let feat = match ending.mode {
        Mode::Arcade => "Not one apple is left",
        Mode::Classic => "The board is all snake",
    };
    screen.text(feat, top + (0, 33), CENTERED);
    widgets::result(screen, ending.score, ending.is_record, NOTICE);
}

fn title_backdrop(screen: &mut Screen, theme: Theme) {
    match theme {
        Theme::Garden => garden::title_backdrop(screen),
        Theme::Night => night::title_backdrop(screen),
    }
}
