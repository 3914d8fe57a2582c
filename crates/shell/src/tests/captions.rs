//! Titles in other scripts, and versions, on the shelf and in the menu.

use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use dotori_sdk::abi::{FontData, Glyph, Pack};

use super::{MemoryStore, carts::square};
use crate::{LoadedCart, input::Key::*, launcher::INSERT_TICKS, shelf::Captions};

const SYLLABLES: &str = "게도리임토";
#[rustfmt::skip]
const PICTURES: [&str; 9] = [
    "###..#.# .######. ####...# .##....# .######.",
    "..#..#.# .#...... ...#...# #..#...# .#......",
    "..#..#.# .#...... ...#...# #..#...# .######.",
    "..#.##.# .#...... ####...# .##....# .#......",
    "..#..#.# .######. #......# ........ .######.",
    ".#...#.# ...#.... #......# .####### ...#....",
    "#....#.# ...#.... #####..# .#.....# ...#....",
    ".....#.# ######## .......# .#.....# ########",
    ".....#.# ........ .......# .####### ........",
];

/// A font with a few syllables of Hangul and nothing else, each pixel `scale` times over.
fn hangul(scale: u8) -> FontData {
    let glyphs = SYLLABLES.chars().enumerate().map(|(index, character)| {
        Glyph::from_fn(character, 9 * scale, (0, 3), (8 * scale, 9 * scale), |x, y| {
            PICTURES[usize::from(y / scale)].as_bytes()[index * 9 + usize::from(x / scale)] == b'#'
        })
    });
    let missing = Glyph::from_fn('?', 9, (0, 0), (8, 8), |_, _| true);
    FontData { line_height: 14 * scale, missing, glyphs: glyphs.collect() }
}

fn korean(id: &str, fonts: Vec<FontData>) -> Cartridge {
    let mut info = Info::new(id, "도토리 게임");
    info.version = "1.0.0-rc.2".into();
    info.author = "토리".into();
    info.description = "도토리 게임, 도토리 2! ".repeat(5);
    let code = square(id, "1", 1, false).code().unwrap();
    Cartridge::new(&info, &code, &Pack { fonts, ..Pack::default() }.to_bytes()).unwrap()
}

fn captions(cartridge: &Cartridge) -> Captions {
    Captions::new(cartridge.info(), Some(cartridge))
}

#[test]
fn a_title_takes_a_font_of_its_cart_that_has_it_and_fits() {
    let mut partial = hangul(1);
    partial.glyphs.pop();
    let title = captions(&korean("acorn", vec![partial.clone(), hangul(2), hangul(1)])).title;
    assert_eq!((&*title.text, title.glyphs.len(), title.height()), ("도토리 게임", 5, 9));
    for fonts in [vec![], vec![partial], vec![hangul(2)]] {
        let shown = captions(&korean("acorn", fonts));
        let texts = [shown.title.text, shown.author.text, shown.description.text];
        assert_eq!(texts, ["acorn", "", ""]);
    }
}

#[test]
fn a_description_that_lacks_one_character_is_kept() {
    let mut info = Info::new("snake", "Snake");
    info.description = "Eat the apples 🍎".into();
    assert_eq!(Captions::new(&info, None).description.text, "Eat the apples ?");
}

#[test]
fn the_shelf_and_the_menu_show_a_title_in_its_own_font_or_else_the_id() {
    let store = MemoryStore::new();
    let cartridge = korean("acorn-game", vec![hangul(1)]);
    store.write("carts/a.cart", cartridge.bytes());
    store.write("carts/b.cart", korean("no-font", Vec::new()).bytes());
    let accented = Cartridge::new(&Info::new("cafe", "Café"), &cartridge.code().unwrap(), &[]);
    store.write("carts/c.cart", accented.unwrap().bytes());
    store.launch().tap(&[Right, Right]).wait(20).snapshot("launcher-korean");
    let mut rig = store.play(LoadedCart::from_cartridge(cartridge).unwrap());
    rig.wait(5).tap(&[Escape]).snapshot("menu-korean");
}

#[test]
fn versions_of_one_cart_are_told_apart_and_the_cursor_returns_to_the_one_that_was_played() {
    let store = MemoryStore::new();
    for (name, version) in [("a", "1.1.0"), ("b", "1.2.0"), ("c", "1.10.0")] {
        store.write(&format!("carts/{name}.cart"), square("moth", version, 1, false).bytes());
    }
    let mut rig = store.launch();
    rig.tap(&[Left, Left]).wait(20).snapshot("launcher-versions");
    rig.tap(&[Enter]).wait(INSERT_TICKS).choose("Launcher");
    assert_eq!(rig.launcher().chosen().unwrap().info.version, "1.2.0");
}
