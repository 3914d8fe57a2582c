//! The system menu, and its pages that are lists.

use dotori_sdk::prelude::*;

use super::{
    Painter, View,
    assets::{self, mascot},
    captions, pad_setup, pages, prompts,
    widgets::{self, CENTER, FAINT},
};
use crate::shell::{
    menu::{List, Menu, Page},
    pictures,
    play::Session,
    times::clock,
};

const ROW: i32 = 13;
const MOST_ROWS: usize = 8;
/// Where the paused game shows, at half size.
const GAME: Rect = Rect::new(139, 34, 160, 90);

impl Painter {
    pub(super) fn menu(&mut self, menu: &Menu, view: &View<'_>) {
        pictures::shrink(&self.image, &mut self.television);
        pictures::dim(&mut self.image);
        // A game's own words would show through the prompts.
        self.layer(prompts::clear_footer);
        match &menu.page {
            None => {
                self.layer(|screen| draw_main(screen, menu, view));
                if view.scene.session().is_some() {
                    self.image.paste(&self.television, GAME.pos());
                    let acorn = mascot::ASLEEP.anchor(Anchor::Bottom);
                    self.layer(|screen| screen.sprite(acorn, (GAME.right() - 14, GAME.y - 5)));
                }
            }
            Some(Page::List(list)) => self.layer(|screen| draw_list(screen, list, view)),
            Some(Page::PadSetup(page)) => self.layer(|screen| pad_setup::draw(screen, page)),
            Some(Page::States(page)) => self.states(page, view),
            Some(Page::Settings(page)) => {
                self.layer(|screen| pages::draw_settings(screen, page, view))
            }
            Some(Page::Controls(page)) => {
                self.layer(|screen| pages::draw_controls(screen, page, view))
            }
        }
    }
}

fn draw_main(screen: &mut Screen, menu: &Menu, view: &View<'_>) {
    let list = &menu.main;
    let x = if view.scene.session().is_some() { 68 } else { CENTER.x };
    let size = (106, list.items.len() as i32 * ROW + 19);
    let inside =
        widgets::panel(screen, Rect::anchored((x, CENTER.y), size, Anchor::Center), list.title);
    draw_items(screen, list, 0..list.items.len(), inside);
    view.scene.session().into_iter().for_each(|session| draw_card(screen, menu, session));
    prompts::draw_footer(screen, [view.confirm("Choose"), view.back("Resume")]);
}

/// The frame for the paused game, with its title and the length of the run below.
fn draw_card(screen: &mut Screen, menu: &Menu, session: &Session) {
    let card = Rect { h: GAME.h + 30, ..GAME.inset(-7) };
    screen.fill_rect(card.inset(1).offset((3, 3)), Color::INK.dither(8));
    screen.nine_slice(assets::PANEL, 8, card);
    let y = GAME.bottom() + 5;
    captions::draw_line(screen, &menu.title, Point::new(GAME.x + 2, y), GAME.w - 50, Color::CREAM);
    screen.text(clock(session.timeline().tick()), (GAME.right() - 2, y), FAINT.align(Align::Right));
}

fn draw_list(screen: &mut Screen, list: &List, view: &View<'_>) {
    let (width, rows) = (230, list.items.len().min(MOST_ROWS));
    let help = FAINT.wrap(width - 22).align(Align::Center);
    let size = (width, rows as i32 * ROW + help.measure(list.help).h + 28);
    let inside = widgets::panel(screen, Rect::anchored(CENTER, size, Anchor::Center), list.title);
    let first = list.cursor.saturating_sub(rows / 2).min(list.items.len() - rows);
    draw_items(screen, list, first..first + rows, inside);
    screen.text(list.help, (CENTER.x, inside.y + rows as i32 * ROW + 6), help);
    prompts::draw_footer(screen, [view.confirm("Choose"), view.back("Back")]);
}

fn draw_items(screen: &mut Screen, list: &List, shown: std::ops::Range<usize>, inside: Rect) {
    for (y, index) in (inside.y..).step_by(ROW as usize).zip(shown) {
        let style = widgets::row(screen, Rect { y, h: ROW, ..inside }, index == list.cursor);
        screen.sprite(list.items[index].icon, (inside.x + 3, y + 1));
        screen.text(&list.items[index].label, (inside.x + 19, y + 3), style);
    }
}
