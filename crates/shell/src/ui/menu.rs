//! The system menu, and its pages that are lists.

use dotori_sdk::prelude::*;

use super::{
    Painter, View,
    assets::{self, mascot},
    captions, pad_setup, pages, prompts,
    widgets::{self, CENTER, FAINT, LINE, SMALL, TEXT},
};
use crate::{
    menu::{List, Menu, Page},
    pictures,
    play::Session,
    save_text::records_text,
    times::clock,
};

const ROW: i32 = 13;
/// The height of a row that has a line of detail.
const TALL_ROW: i32 = 21;
/// The most that a list's rows take together.
const MAX_LIST_HEIGHT: i32 = 105;
/// Where the paused game shows, at half size.
const GAME: Rect = Rect::new(139, 34, 160, 90);

impl Painter {
    pub(super) fn menu(&mut self, menu: &Menu, view: &View<'_>) {
        pictures::shrink(&self.image, &mut self.television);
        pictures::dim(&mut self.image);
        // A game's own words would show through the prompts.
        self.layer(prompts::clear_footer);
        match &menu.page {
            None if menu.main.question.is_some() => {
                self.layer(|screen| draw_question(screen, &menu.main, view));
            }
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
    if let Some(session) = view.scene.session() {
        draw_card(screen, menu, session);
    }
    prompts::draw_footer(screen, [view.confirm("Choose"), view.back("Resume")]);
}

/// The frame for the paused game, with its title, the length of the run and its records below.
fn draw_card(screen: &mut Screen, menu: &Menu, session: &Session) {
    let records =
        session.driver().saves().map(|saves| records_text(saves.records())).unwrap_or_default();
    let records_style = SMALL.color(Color::GOLD).wrap(GAME.w - 4);
    let records = widgets::fitted(&records, records_style, (GAME.w - 4, 14));
    let extra = if records.is_empty() { 0 } else { records_style.measure(&records).h + 3 };
    let card = Rect { h: GAME.h + 30 + extra, ..GAME.inset(-7) };
    screen.fill_rect(card.inset(1).offset((3, 3)), Color::INK.dither(8));
    screen.nine_slice(assets::PANEL, 8, card);
    let y = GAME.bottom() + 5;
    captions::draw_line(screen, &menu.title, Point::new(GAME.x + 2, y), GAME.w - 50, Color::CREAM);
    screen.text(clock(session.timeline().tick()), (GAME.right() - 2, y), FAINT.align(Align::Right));
    screen.text(records, (GAME.x + 2, y + 12), records_style);
}

fn draw_question(screen: &mut Screen, list: &List, view: &View<'_>) {
    const WIDTH: i32 = 280;
    let style = TEXT.wrap(WIDTH - 22).align(Align::Center);
    let question = list.question.as_deref().unwrap_or_default();
    let question = widgets::fitted(question, style, (WIDTH - 22, 8 * LINE));
    let text_height = style.measure(&question).h + 10;
    let size = (WIDTH, text_height + list.items.len() as i32 * ROW + 19);
    let inside = widgets::panel(screen, Rect::anchored(CENTER, size, Anchor::Center), list.title);
    screen.text(question, (CENTER.x, inside.y + 3), style);
    draw_items(screen, list, 0..list.items.len(), inside.offset((0, text_height)));
    prompts::draw_footer(screen, [view.confirm("Choose")]);
}

fn draw_list(screen: &mut Screen, list: &List, view: &View<'_>) {
    const WIDTH: i32 = 230;
    let rows = list.items.len().min((MAX_LIST_HEIGHT / row_height(list)) as usize);
    let height = rows as i32 * row_height(list);
    let help = FAINT.wrap(WIDTH - 22).align(Align::Center);
    let size = (WIDTH, height + help.measure(list.help).h + 28);
    let inside = widgets::panel(screen, Rect::anchored(CENTER, size, Anchor::Center), list.title);
    let first = list.cursor.saturating_sub(rows / 2).min(list.items.len() - rows);
    draw_items(screen, list, first..first + rows, inside);
    screen.text(list.help, (CENTER.x, inside.y + height + 6), help);
    prompts::draw_footer(screen, [view.confirm("Choose"), view.back("Back")]);
}

fn row_height(list: &List) -> i32 {
    if list.items.iter().any(|item| !item.detail.is_empty()) { TALL_ROW } else { ROW }
}

fn draw_items(screen: &mut Screen, list: &List, shown: std::ops::Range<usize>, inside: Rect) {
    let height = row_height(list);
    for (y, index) in (inside.y..).step_by(height as usize).zip(shown) {
        let item = &list.items[index];
        let is_chosen = index == list.cursor;
        let style = widgets::row(screen, Rect { y, h: height, ..inside }, is_chosen);
        screen.sprite(item.icon, (inside.x + 3, y + 1));
        screen.text(&item.label, (inside.x + 19, y + 3), style);
        let small = if is_chosen { SMALL.color(Color::BARK) } else { SMALL };
        let detail = widgets::fitted(&item.detail, small, (inside.w - 22, LINE));
        screen.text(detail, (inside.x + 19, y + ROW), small);
    }
}
