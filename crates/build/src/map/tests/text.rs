//! Text maps and their legends.

use dotori_sdk::Rect;

use super::{Cart, assert_has};

const LEGEND: &str = r##"cell = 2
sheet = "tiles.png"
[legend]
"." = {}
"#" = { tile = 0, flags = ["solid"] }
"도" = { tile = 1, flip_x = true }
"/" = { tile = 2, turn = 1 }
"@" = { object = "hero", name = "Ann", under = "#", tile = 0 }
"##;

fn cart() -> Cart {
    let cart = Cart::new();
    cart.file("legend.toml", LEGEND);
    cart
}

#[test]
fn a_map_is_the_same_however_an_editor_saved_it() {
    let utf16 = "\u{feff}#.도\r\n./@\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        "#.도\n./@",
        "#.도\r\n./@\r\n",
        "#.도\r./@\r",
        "\u{feff}#.도\n./@\n",
        "#.도  \t\n./@\u{a0}\n \n\n",
        "\n  \n#.도\n./@\n",
        "#.\u{1103}\u{1169}\n./@\n",
        "+++\r\ntitle = 'a'\r\n+++ \r\n\r\n#.도\r\n./@\r\n",
    ];
    for form in forms.map(Vec::from).into_iter().chain([utf16]) {
        let picture = cart().file("a.txt", &form).picture("a.txt");
        assert_eq!(picture, "ab..fe cd..hg ..kiab ..ljcd", "{form:?}");
    }
}

#[test]
fn a_mistake_has_its_line_and_column() {
    for (text, expected) in [
        ("##\n#;\n", "a.txt:2:2: `;` is not in the legend. Use one of `#` `.` `/` `@` `도`"),
        ("\u{feff}도도\r\n도 #\r\n", "a.txt:2:2: a space is not"),
        ("#\t#\n", "a.txt:1:2: a tab is not"),
        ("#\u{200b}#\n", "a.txt:1:2: `\u{200b}` (U+200B) is not"),
        ("###\n##\n###\n", "a.txt:2:3: this row has 2 cells, but most have 3"),
        ("###\n##\n##\n", "a.txt:1:3: this row has 3 cells, but most have 2"),
        ("##\n\n##\n", "a.txt:2:1: this row has 0 cells"),
        ("+++\na = 1\n+++\n\n#x\n", "a.txt:5:2: `x` is not"),
        ("+++\na = 1\nb = \n+++\n#\n", "a.txt:3:5: "),
        ("+++\na = 9999999999\n+++\n#\n", "a.txt:2:5: the property `a` holds a number"),
        ("+++\na = 1\n##\n", "a.txt:1:1: the properties do not end"),
        (" \n\n", "the map has no cells"),
        (&"#".repeat(1025), "1025×1 cells; the limit is 1024×1024"),
        (&"#\n".repeat(1025), "1×1025 cells; the limit is 1024×1024"),
    ] {
        assert_has(&cart().file("a.txt", text).error("a.txt"), expected);
    }
}

#[test]
fn a_mistake_in_a_legend_has_its_line_and_column() {
    for (from, to, expected) in [
        ("tile = 0", "tile = 4", "legend.toml:5:16: there is no tile 4: `tiles.png` has 4"),
        ("tile = 0", "tile = -1", "legend.toml:5:16: `tile` is not a number"),
        ("flags", "flag", "legend.toml:5:19: unknown key `flag`"),
        ("tile = 0", "hitbox = [1, 0, 2, 2]", "legend.toml:5:18: the hit box is not a part"),
        ("cell = 2", "cell = 0", "legend.toml:1:8: `cell` is not a size"),
        ("tiles.png", "gone.png", "legend.toml:2:9: the file `gone.png` does not exist"),
        ("tiles.png", "", "legend.toml:2:9: the file's name is empty"),
        ("tiles.png", ".", "legend.toml:2:9: `.` is not a file"),
        ("sheet = \"tiles.png\"", "", "legend.toml:5:16: there is no sheet"),
        ("under = \"#\"", "under = \"@\"", "legend.toml:8:48: `@` cannot go under"),
        ("{ tile", "{ name = 'x', tile", "legend.toml:7:1: two tiles are named `x`"),
    ] {
        let cart = cart();
        cart.file("legend.toml", LEGEND.replace(from, to)).file("a.txt", "#");
        assert_has(&cart.error("a.txt"), expected);
    }
}

#[test]
fn where_spaces_are_cells_short_rows_are_filled_with_them() {
    let cart = cart();
    cart.file("legend.toml", format!("{LEGEND}' ' = {{}}")).file("a.txt", "\n #\n#\n\n");
    assert_eq!(cart.picture("a.txt"), ".... .... ..ab ..cd ab.. cd..");
}

#[test]
fn a_character_can_be_an_object_with_a_tile_under_it() {
    let map = cart().file("a.txt", "..\n.@").read("a.txt").unwrap();
    let [hero] = &map.objects[..] else { panic!("{:?}", map.objects) };
    assert_eq!((&*hero.class, &*hero.name, hero.rect), ("hero", "Ann", Rect::new(2, 2, 2, 2)));
    assert_eq!((map.symbol((1, 1)), map.has_flag((1, 1), "solid")), (Some('@'), true));
    assert!(map.has_flag((1, 1), "Solid"), "a flag has one constant however it is spelt");
}

#[test]
fn a_map_takes_its_own_legend_or_else_the_nearest_above_it() {
    let cart = cart();
    let own = |tile| {
        format!("cell = 2\nsheet = '../tiles.png'\nlegend = {{ '#' = {{ tile = {tile} }} }}")
    };
    cart.file("deep/er/a.txt", "#").file("near/b.txt", "#").file("near/c.txt", "#");
    cart.file("near/Legend.toml", own(1)).file("near/c.toml", own(2));
    let pictures = ["deep/er/a.txt", "near/b.txt", "near/c.txt"].map(|name| cart.picture(name));
    assert_eq!(pictures, ["ab cd", "ef gh", "ij kl"]);
}

#[test]
fn a_sheet_can_have_a_margin_spacing_and_a_colour_key() {
    let cart = Cart::new();
    cart.png("s.png", &["xxxxxx", "xabxef", "xcdxgh"]).file("a.txt", "#");
    let sheet = "sheet = 's.png'\ncell = 2\nmargin = 1\nspacing = 1\ntransparent = '#660102'";
    cart.file("a.toml", format!("{sheet}\nlegend = {{ '#' = {{ tile = 1 }} }}"));
    assert_eq!(cart.picture("a.txt"), "e. gh");
}

#[test]
fn a_maps_own_properties_go_over_its_legends() {
    let cart = cart();
    cart.file("legend.toml", format!("{LEGEND}[properties]\njumps = 3\ntitle = 'x'"));
    let map = cart.file("a.txt", "+++\njumps = 5\n+++\n#").read("a.txt").unwrap();
    assert_eq!((map.int("jumps"), map.text("title")), (Some(5), Some("x")));
}
