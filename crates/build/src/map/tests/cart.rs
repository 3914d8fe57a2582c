//! Maps as part of a cart: what is generated, packed, watched and checked.

use dotori_sdk::abi::Pack;

use super::{Cart, assert_has, layer, tmx};
use crate::Builder;

const LEGEND: &str = "cell = 2\nsheet = 'tiles.png'\n[legend]\n'.' = {}
'#' = { tile = 0, flags = ['solid'] }\n'D' = { tile = 1, name = 'door' }\n'@' = { object = 'hero' }";

#[test]
fn a_folder_lists_its_maps_in_the_order_that_people_count() {
    let cart = Cart::new();
    cart.file("legend.toml", LEGEND);
    for name in ["Level 10", "level 2", "level 01", "boss"] {
        cart.file(&format!("w/{name}.txt"), "#");
    }
    let output = cart.import();
    let list = output.code().lines().find(|line| line.starts_with("pub const MAPS")).unwrap();
    let names = list.split("::MAP_").skip(1).map(|rest| {
        let data = output.code().split(&format!("static MAP_{}:", &rest[..1])).nth(1).unwrap();
        data.split('"').nth(1).unwrap()
    });
    assert_eq!(Vec::from_iter(names), ["boss", "level 01", "level 2", "Level 10"]);
}

#[test]
fn a_picture_is_packed_once_and_only_if_a_map_can_show_it() {
    let cart = Cart::new();
    cart.file("legend.toml", LEGEND).file("a.txt", "#").file("b.txt", "D#");
    let output = cart.file("c.tmx", tmx(2, 1, "", &layer("", "1,3"))).import();
    assert_eq!(Pack::from_bytes(output.pack()).unwrap().sprites.len(), 3);
    assert!(!output.code().contains("pub const TILES"));
}

#[test]
fn a_picture_in_an_image_collection_is_still_a_sprite() {
    let set = "<tileset firstgid='5'><tile id='0'><image source='hero.png'/></tile></tileset>";
    let cart = Cart::new();
    cart.png("hero.png", &["A"]).file("a.tmx", tmx(1, 1, "", &(set.to_owned() + &layer("", "5"))));
    assert_has(cart.import().code(), "pub const HERO:");
}

#[test]
fn files_outside_the_assets_are_watched_even_if_they_are_missing() {
    let cart = Cart::new();
    let body = "<tileset firstgid='5' source='../art/s.tsx'/>
        <objectgroup><object template='../art/o.tx'/></objectgroup>";
    cart.file("../art/s.tsx", "<tileset><tile id='0'><image source='gone.png'/></tile></tileset>");
    cart.file("../art/o.tx", "<template><object/></template>").file("a.tmx", tmx(1, 1, "", body));
    let output = cart.import();
    for name in ["art/s.tsx", "art/o.tx", "art/gone.png"] {
        assert!(output.inputs().iter().any(|input| input.ends_with(name)), "{name}");
    }
}

#[test]
fn a_build_scripts_check_reports_as_the_importer_does() {
    let cart = Cart::new();
    cart.file("legend.toml", LEGEND).file("a.txt", "\n..\n.D\n").file("b.csv", "., .\n., @\n");
    cart.file("c.tmx", tmx(1, 1, "", "<objectgroup> <object/></objectgroup>"));
    cart.file("d.txt", "+++\n+++\n##").file("fine.txt", "#");
    let builder = Builder::new().check_maps(|map| {
        let door = map.cells().find(|&cell| map.tile_name(cell) == Some("door"));
        match (door, map.objects().next()) {
            (Some(cell), _) => Err(map.error_at(cell, "a door", "Move it")),
            (_, Some(object)) => Err(object.error("an object", "Move it")),
            _ if map.size() == (2, 1) => Err(map.error("too wide", "Trim it")),
            _ => Ok(()),
        }
    });
    let errors =
        Vec::from_iter(builder.import(cart.0.path()).errors().iter().map(|e| cart.short(e)));
    let expected = [
        "a.txt:3:2: a door. Move it.",
        "b.csv:2:4: an object. Move it.",
        "d.txt:3:1: too wide. Trim it.",
        "c.tmx:3:15: an object. Move it.",
    ];
    assert_eq!(errors, expected);
}

#[test]
fn a_fault_in_a_shared_legend_is_reported_once() {
    let cart = Cart::new();
    let output =
        cart.file("legend.toml", "cell = 0").file("a.txt", "#").file("b.txt", "#").import();
    assert_eq!(output.errors().len(), 1);
}

#[test]
fn notes_and_data_are_not_taken_for_maps() {
    let cart = Cart::new();
    cart.file("story.txt", "Once upon\na time").file("data.json", "{\"frames\": []}");
    cart.file("w/legend.toml", "legend = { a = {} }")
        .file("w/a.txt", "a")
        .file("w/README.txt", "Hi");
    assert_eq!(cart.warnings(), [""; 0]);
    assert_has(&cart.file("grid.txt", "##\n..").warnings()[0], "grid.txt: this text has no legend");
}

#[test]
fn more_flags_than_there_are_bits_are_refused() {
    let cart = Cart::new();
    let flags = Vec::from_iter((0..64).map(|number| format!("f{number}")));
    cart.file("a.toml", format!("legend.a.flags = {flags:?}")).file("a.txt", "a");
    assert_has(&cart.import().errors()[0].to_string(), "the limit of 63 tile flags, with 64");
}
