//! Messages, stacked from the top of the screen.

use dotori_sdk::prelude::*;

use super::{
    assets::icons,
    widgets::{self, LINE, TEXT},
};
use crate::notices::Notice;

pub fn draw(screen: &mut Screen, notices: &[Notice]) {
    let room = Size::new(SCREEN.w - 34, 4 * LINE);
    let style = TEXT.wrap(room.w);
    let mut top = 2;
    for notice in notices {
        let text = widgets::fitted(&notice.text, style, room);
        let size = style.measure(&text);
        let area = Rect::anchored((SCREEN.w / 2, top), (size.w + 25, size.h + 9), Anchor::Top);
        widgets::bubble(screen, area);
        screen.sprite(
            if notice.is_problem { icons::WARNING } else { icons::ACORN },
            area.pos() + Point::new(4, 3),
        );
        screen.text(text, area.pos() + Point::new(18, 5), style);
        top = area.bottom() + 1;
    }
}
