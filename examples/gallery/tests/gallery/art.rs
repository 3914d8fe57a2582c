//! Sprites and fonts, from their files to the screen.

use dotori_gallery::{Gallery, assets};
use dotori_machine::testing::Tester;
use dotori_sdk::prelude::*;

/// Each frame's cell in `sheet`, and its ticks.
fn cells(animation: Animation, sheet: Sheet) -> Vec<(u32, u32)> {
    let cell = |sprite| (0..sheet.count()).find(|&cell| sheet.get(cell) == sprite).unwrap();
    animation.frames().map(|(sprite, ticks)| (cell(sprite), ticks)).collect()
}

#[test]
fn every_asset_is_drawn() {
    Tester::<Gallery>::new(0).wait(12).assert_snapshot("gallery");
}

#[test]
fn a_sidecar_names_cells_and_times_animations() {
    use assets::moth::*;
    assert_eq!((SHEET.count(), SHEET.columns(), SHEET.cell_size()), (8, 4, Size::new(16, 12)));
    assert_eq!((REST, HURT, LOGO.size()), (SHEET.get(4), SHEET.get(7), Size::new(23, 7)));
    assert_eq!(cells(FLY, SHEET), [0, 1, 2, 3, 2, 1].map(|cell| (cell, 4)));
    assert_eq!(cells(LAND, SHEET), [(1, 4), (2, 4), (4, 20)]);
    assert_eq!(cells(WALK, SHEET), [(4, 6), (5, 6), (6, 6)]);
}

#[test]
fn aseprite_tags_and_slices_are_constants() {
    use assets::acorn::*;
    assert_eq!(cells(BLINK, SHEET), [(0, 54), (1, 6)]);
    assert_eq!(cells(HOP, SHEET), [(2, 9), (3, 3), (4, 9), (3, 3)]);
    assert_eq!(ALL.duration(), 81);
    assert_eq!((CAP.size(), CAP_AREA), (Size::new(10, 4), Rect::new(1, 5, 10, 4)));
    assert_eq!(CAP_AREAS.map(|area| area.y), [5, 5, 5, 2, 0]);
}

#[test]
fn a_colour_named_by_its_rgb_is_drawn_in_that_rgb() {
    assert_eq!(Tester::<Gallery>::new(0).frame().rgb((26, 22)), Some(Rgb::hex(0x8a5cf0)));
}

#[test]
fn a_font_measures_text_and_keeps_only_what_the_source_uses() {
    let style = TextStyle::new(Color::WHITE).font(assets::TWIG);
    assert_eq!(style.measure("도토리"), Size::new(10 + 10 + 8, 10));
    assert_eq!(style.measure("도\n토").h, 12 + 10);
    assert_eq!(['도', 'D', '숲', '?'].map(|c| assets::TWIG.has(c)), [true, true, false, false]);
}
