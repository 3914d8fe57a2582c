//! The signs above the board.

use dotori_sdk::prelude::*;

use super::widgets::{CENTERED, HEADING, TEXT, gauge, highlighted_panel, panel, tally};
use crate::{assets::icons, profile::Profile, rules::Run};

const SCORE_SIGN: Rect = Rect::new(20, 2, 50, 17);
const LEVEL_SIGN: Rect = Rect::new(104, 2, 112, 17);
const BEST_SIGN: Rect = Rect::new(245, 2, 50, 17);
/// From the top of a sign to the top of its text.
const PADDING: i32 = 5;

pub fn signs(screen: &mut Screen, run: &Run, profile: &Profile) {
    let theme = profile.theme();
    for sign in [SCORE_SIGN, LEVEL_SIGN, BEST_SIGN] {
        panel(screen, sign, theme);
    }
    let line = |sign: Rect| sign.point(Anchor::Top) + (0, PADDING);
    tally(screen, icons::STAR, run.score, line(SCORE_SIGN));
    tally(screen, icons::BEST, profile.best(run.mode), line(BEST_SIGN));
    if run.streak.multiplies() {
        let tag = Rect::new(SCORE_SIGN.right() - 2, SCORE_SIGN.y, 22, SCORE_SIGN.h);
        highlighted_panel(screen, tag, theme);
        screen.text(format_args!("×{}", run.streak.count), line(tag), HEADING);
        let under = Rect::new(tag.x, tag.bottom() - 1, tag.w, 4);
        gauge(screen, under, theme, |whole| run.streak.left(whole));
    }

    let top = line(LEVEL_SIGN);
    let Some(quota) = run.mode.quota(run.level) else {
        let length = run.body.segments().len();
        let area = run.board().area();
        screen.text(format_args!("Length {length}/{}", area.w * area.h), top, CENTERED);
        return;
    };
    screen.text(format_args!("Lv{}", run.level + 1), (LEVEL_SIGN.x + 6, top.y), TEXT);
    tally(screen, icons::APPLE, format_args!("{}/{quota}", run.eaten), top);
    for life in 0..run.mode.lives() {
        let heart = if life < run.lives { icons::HEART } else { icons::LOST_HEART };
        screen.sprite(heart, (LEVEL_SIGN.right() - 30 + 8 * life as i32, top.y - 1));
    }
}
