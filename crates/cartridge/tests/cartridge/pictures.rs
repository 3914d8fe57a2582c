//! What a cartridge looks like.

use dotori_cartridge::{Cartridge, label};
use dotori_machine::{Image, Info, testing::assert_snapshot};
use dotori_sdk::Rgb;

use crate::support::*;

/// The picture with one pixel for each of its large ones.
fn picture(info: &Info) -> Image {
    let large = Image::from_png(Cartridge::new(info, &IDLE.code(), &[]).unwrap().bytes()).unwrap();
    Image::from_fn(large.width() / 3, large.height() / 3, |at| large.get(at * 3).unwrap())
}

#[test]
fn a_cart_with_no_label_gets_a_landscape_and_any_title_fits() {
    let long = "The Very Long Journey of a Rather Small Acorn";
    let mut shelf = Image::new(4 * 192, 180, Rgb::default());
    let carts = [("a", "Jiggy Pop"), ("b", "Snakes and Ladders"), ("moth", "나방"), ("g", long)];
    for (index, (id, title)) in (0..).zip(carts) {
        let mut info = Info::new(id, title);
        info.players = index + 1;
        info.author = ["The Dotori authors", "", "도토리", long][usize::from(index)].into();
        shelf.paste(&picture(&info), (i32::from(index) * 192, 0));
    }
    assert_snapshot("shelf", &shelf);
}

#[test]
fn a_label_is_shown_in_its_own_colours() {
    let art = Image::from_fn(160, 90, |at| Rgb::new(at.x as u8, at.y as u8, 7));
    let mut info = Info::new("moth", "Moth");
    info.label = art.to_png().unwrap();
    assert_eq!(label(&info), art);
    assert_eq!(picture(&info).crop((14, 34, 160, 90)), art);

    info.label.truncate(100);
    assert_eq!(label(&info), label(&Info::new("moth", "Moth")));
}
