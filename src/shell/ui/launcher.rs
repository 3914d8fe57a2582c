//! The room with the television and the shelf.

use dotori_sdk::prelude::*;

use super::{
    View,
    assets::{self, mascot},
    painter::{Painter, TELEVISION},
    prompts::{self, Cap, Prompt},
    widgets::{self, LINE, SMALL, TEXT},
};
use crate::shell::{
    input::Hotkey,
    launcher::{Entry, IN_VIEW, INSERT_TICKS, Launcher, SHELF_LABEL},
    pictures,
};

/// Places in `room.png`.
const NOTE: Rect = Rect::new(207, 31, 104, 66);
const SHELF_TOP: i32 = 123;
/// The label's place in `cartridge.png`.
const LABEL: Rect = Rect::new(6, 3, SHELF_LABEL.w, SHELF_LABEL.h);
const PITCH: i32 = 61;

/// Plastics for the cartridges, each in place of the grey one.
const PLASTICS: [Recolor; 5] = {
    macro_rules! plastic {
        ($light:ident $body:ident $shade:ident) => {{
            const SWAPS: &[(Color, Color)] = &[
                (Color::MIST, Color::$light),
                (Color::SILVER, Color::$body),
                (Color::GRAY, Color::$shade),
            ];
            Recolor::new(SWAPS)
        }};
    }
    [
        plastic!(GREEN FOREST PINE),
        plastic!(PINK RED WINE),
        plastic!(SKY BLUE COBALT),
        plastic!(GOLD ORANGE BROWN),
        plastic!(ORCHID PURPLE PLUM),
    ]
};

impl Painter {
    pub(super) fn launcher(&mut self, launcher: &Launcher, view: &View<'_>) {
        // The demo borrows the picture before the room is drawn in it.
        if let Some(demo) = &launcher.demo {
            demo.frame().write_rgba(self.image.rgba_mut());
            pictures::shrink(&self.image, &mut self.television);
        }
        self.background(|screen| draw_room(screen, launcher, view));
        for (_, entry, at) in in_view(launcher) {
            if let Ok([_, label]) = &entry.labels {
                self.image.paste(label, at + LABEL.pos());
            }
        }
        match (&launcher.demo, launcher.chosen().map(|entry| &entry.labels)) {
            (Some(_), _) => self.image.paste(&self.television, TELEVISION.pos()),
            (None, Some(Ok([label, _]))) => self.image.paste(label, TELEVISION.pos()),
            _ => {}
        }
        self.layer(|screen| draw_glass_and_arrows(screen, launcher));
    }
}

/// Each entry that can be seen, with its index and the corner of its cartridge.
fn in_view(launcher: &Launcher) -> impl Iterator<Item = (usize, &Entry, Point)> {
    let width = launcher.entries.len().min(IN_VIEW) as i32 * PITCH;
    let left = (SCREEN.w - width + 1) / 2 - (launcher.scroll * PITCH as f32).round() as i32;
    let lift = match &launcher.inserting {
        Some((_, ticks)) => 3.0 + 7.0 * math::arc(math::progress(*ticks, INSERT_TICKS)),
        None => 3.0 * math::overshoot(math::progress(launcher.rested + 1, 10)),
    };
    let places = launcher.entries.iter().enumerate().map(move |(index, entry)| {
        let lift = if index == launcher.cursor { lift as i32 } else { 0 };
        (index, entry, Point::new(left + index as i32 * PITCH, SHELF_TOP - lift))
    });
    places.filter(|(.., at)| (-PITCH..SCREEN.w).contains(&at.x))
}

fn draw_room(screen: &mut Screen, launcher: &Launcher, view: &View<'_>) {
    screen.sprite(assets::ROOM, (0, 0));
    for (index, entry, at) in in_view(launcher) {
        draw_cartridge(screen, entry, index, at, index == launcher.cursor);
    }
    launcher.chosen().into_iter().for_each(|entry| draw_note(screen, entry));
    let acorn = match launcher.inserting {
        Some(_) => mascot::CHEERING,
        None if view.is_away => mascot::ASLEEP,
        None => mascot::IDLE.at(launcher.rested),
    };
    screen.sprite(acorn, (287, 81));
    if view.menu.is_none() {
        let choose = Some(Prompt { cap: Cap::Named("←→".into()), text: "Choose" });
        prompts::draw_footer(
            screen,
            [choose, view.confirm("Play"), view.prompt(Hotkey::Menu, "Menu")],
        );
    }
}

fn draw_cartridge(screen: &mut Screen, entry: &Entry, index: usize, at: Point, is_chosen: bool) {
    let size = assets::CARTRIDGE.size();
    screen.fill_rect((at.x + 7, SHELF_TOP + size.h - 3, size.w - 10, 3), Color::BROWN);
    if is_chosen {
        for way in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
            screen.sprite(assets::CARTRIDGE.silhouette(Color::YELLOW), at + way.step());
        }
    }
    let plastic =
        if entry.labels.is_ok() { PLASTICS[index % PLASTICS.len()] } else { Recolor::NONE };
    screen.sprite(assets::CARTRIDGE.recolor(plastic), at);
    screen.sprite(assets::BROKEN_LABEL, at + LABEL.pos());
    let style = SMALL.color(Color::WHITE).shadow(Color::INK).align(Align::Center);
    let title = widgets::fitted(&entry.info.title, style, (LABEL.w, LINE));
    screen.text(title, at + Point::new(size.w / 2, LABEL.bottom() + 2), style);
}

/// Writes about a cart on the note, and on the television if it is broken.
fn draw_note(screen: &mut Screen, entry: &Entry) {
    let (info, small) = (&entry.info, SMALL.color(Color::BROWN));
    let players = match info.players {
        0 => String::new(),
        1 => "1P".into(),
        most => format!("1-{most}P"),
    };
    let title = widgets::fitted(&info.title, TEXT, (NOTE.w - small.measure(&players).w - 4, LINE));
    screen.text(title, NOTE.pos(), Color::WINE);
    screen.text(players, (NOTE.right() - 1, NOTE.y + 2), small.align(Align::Right));

    let about = match &entry.labels {
        Ok(_) => &info.description,
        Err(reason) => {
            draw_test_card(screen, reason);
            "This file is in your carts folder, but it cannot be played."
        }
    };
    let body = Rect::new(NOTE.x, NOTE.y + 14, NOTE.w, 4 * LINE - 2);
    let ink = TEXT.color(Color::BARK).wrap(body.w);
    // A fifth line takes the author's place, if it stops short of the acorn.
    let lines = |text: &str| ink.measure(text).h / LINE + 1;
    if lines(about) == 5 && lines(&format!("{about} mmm")) == 5 {
        return screen.text(about, body.pos(), ink);
    }
    widgets::paragraph(screen, about, body, ink);
    let author = widgets::fitted(&info.author, small, (NOTE.w - 22, LINE));
    screen.text(author, (NOTE.x, NOTE.bottom() - 5), small);
}

fn draw_test_card(screen: &mut Screen, reason: &str) {
    let bars = [
        Color::MIST,
        Color::YELLOW,
        Color::AQUA,
        Color::GREEN,
        Color::ORCHID,
        Color::RED,
        Color::COBALT,
        Color::SLATE,
    ];
    for (x, color) in (TELEVISION.x..).step_by(TELEVISION.w as usize / bars.len()).zip(bars) {
        screen.fill_rect(Rect { x, w: TELEVISION.w / bars.len() as i32, ..TELEVISION }, color);
    }
    let room = TELEVISION.inset(8);
    let style = TEXT.wrap(room.w).align(Align::Center);
    let text = widgets::fitted(reason, style, (room.w, room.h + 2));
    let size = style.measure(&text);
    let card = Rect::anchored(TELEVISION.center(), (size.w + 12, size.h + 9), Anchor::Center);
    widgets::bubble(screen, card);
    screen.text(text, (card.center().x, card.y + 5), style);
}

fn draw_glass_and_arrows(screen: &mut Screen, launcher: &Launcher) {
    // The tube's corners are round.
    for corner in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let at = TELEVISION.pos()
            + Point::new(corner.0 * (TELEVISION.w - 1), corner.1 * (TELEVISION.h - 1));
        screen.line(
            at + Point::new(1 - 2 * corner.0, 0),
            at + Point::new(0, 1 - 2 * corner.1),
            Color::INK,
        );
        screen.pixel(at, Color::INK);
    }
    let (first, style) =
        (launcher.scroll.round() as usize, TEXT.color(Color::YELLOW).outline(Color::INK));
    if first > 0 {
        screen.text('◀', (2, SHELF_TOP + 14), style);
    }
    if first + IN_VIEW < launcher.entries.len() {
        screen.text('▶', (SCREEN.w - 6, SHELF_TOP + 14), style);
    }
}
