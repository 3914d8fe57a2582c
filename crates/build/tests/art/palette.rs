//! Colours: kept exactly, reduced, pinned, and named in code.

use std::{fs, path::Path};

use dotori_sdk::{
    Rgb,
    abi::{CONSOLE_PALETTE, art_color},
};

use crate::cart::{CLEAR, Cart, Rgba, assert_one, dot, opaque, png, resaved};

/// Distinct colours that the console does not have.
fn ramp(count: u32) -> Vec<Rgba> {
    (0..count).map(|step| opaque(0x01_0000 + step * 0x0301)).collect()
}

/// 64×64 pixels, each of a different colour.
fn sunset() -> Vec<Rgba> {
    (0..64).flat_map(|y| (0..64).map(move |x| [x * 4, y * 4, 255 - x - 2 * y, 255])).collect()
}

/// What the console shows for `color!(rgb)`.
fn named(cart: &Cart, rgb: u32) -> Rgba {
    let table = cart.constant("__COLORS");
    let rows = table
        .lines()
        .filter_map(|row| row.strip_prefix("(0x")?.strip_suffix("),")?.split_once(", "));
    let pair =
        |(rgb, entry): (_, &str)| (u32::from_str_radix(rgb, 16).unwrap(), entry.parse().unwrap());
    let entry = art_color(&rows.map(pair).collect::<Vec<_>>(), rgb).index();
    let mut colors = CONSOLE_PALETTE.iter().map(|color| color.1).chain(cart.pack().colors);
    opaque(colors.nth(entry.into()).unwrap().to_hex())
}

fn pinned(name: &str, palette: impl AsRef<[u8]>) -> Cart {
    Cart::new().with_metadata(&format!("palette = 'assets/{name}'")).with(name, palette)
}

#[test]
fn the_last_colour_that_fits_is_exact_and_one_more_warns() {
    let mut pixels = ramp(223);
    pixels.extend(CONSOLE_PALETTE.map(|color| opaque(color.1.to_hex())));
    pixels.push(CLEAR);
    let cart = Cart::new().with("a.png", png(16, &pixels));
    assert_eq!((cart.sprites(), cart.warnings()), (vec![pixels], vec![]));

    let cart = cart.with("b.png", dot(0xff00ff));
    assert_one(&cart.warnings(), "a.png: the art has more than the 223 colours");
    assert_eq!(cart.pack().colors.len(), 223);
}

#[test]
fn thousands_of_colours_are_reduced_closely_and_spare_the_sprites() {
    let cart = Cart::new().with("hero.png", png(40, &ramp(40))).with("sky.png", png(64, &sunset()));
    let sprites = cart.sprites();
    assert_eq!(sprites[0], ramp(40));
    assert_one(&cart.warnings(), "sky.png: the art has more than the 223 colours");

    // 183 square patches of this plane would each be 19 levels wide: an error of 5.5 a channel.
    let wanted = sunset();
    let errors =
        sprites[1].as_flattened().iter().zip(wanted.as_flattened()).map(|(a, b)| a.abs_diff(*b));
    let mean_square =
        errors.clone().map(|error| f64::from(error).powi(2)).sum::<f64>() / (3.0 * 4096.0);
    assert!(mean_square.sqrt() < 5.5, "the error is {}", mean_square.sqrt());
    assert!(errors.max() < Some(20));
}

#[test]
fn one_pixel_of_a_distinct_colour_survives_reduction() {
    let mut pixels = sunset();
    pixels[0] = opaque(0x00ff00);
    assert_eq!(Cart::new().with("a.png", png(64, &pixels)).sprites()[0][0], opaque(0x00ff00));
}

#[test]
fn a_named_colour_keeps_its_meaning_when_the_art_changes() {
    let cart = Cart::new().with("b.png", dot(0x8a5cf0));
    assert_eq!(named(&cart, 0x8a5cf0), opaque(0x8a5cf0));
    let cart = cart.with("a.png", png(9, &ramp(9)));
    assert_eq!(named(&cart, 0x8a5cf0), opaque(0x8a5cf0));
}

#[test]
fn a_named_colour_follows_its_pixels_through_reduction() {
    let cart = Cart::new().with("a.png", png(64, &sunset()));
    let shown = cart.sprites()[0][100];
    let [r, g, b, _] = sunset()[100];
    assert_ne!(shown, sunset()[100]);
    assert_eq!(named(&cart, Rgb::new(r, g, b).to_hex()), shown);
}

#[test]
fn a_pinned_palette_fixes_the_order_in_each_format() {
    let hex = "; swatches\nff8800\n#FFFFFF // white\n0x102030, ff8800\n";
    let gpl = "GIMP Palette\nName: A: B\nColumns: 2\n#\n255 136   0\tOrange: 1\n255 255 255\n 16 32 48 x\n";
    let aseprite = "GIMP Palette\nChannels: RGBA\n9 9 9 0\n255 136 0 255\n16 32 48 255\n";
    let swatches = png(2, &[opaque(0xff8800), CLEAR, opaque(0xff8800), opaque(0x102030)]);
    let carts = (resaved(hex).map(|bytes| pinned("p.hex", bytes)).into_iter())
        .chain(resaved(gpl).map(|bytes| pinned("p.GPL", bytes)))
        .chain([pinned("p.gpl", aseprite), pinned("p.png", swatches)]);
    for cart in carts.map(|cart| cart.with("a.png", dot(0x102030))) {
        let pack = cart.pack();
        assert_eq!(pack.colors, [0xff8800, 0x102030].map(Rgb::hex));
        assert_eq!(Vec::from_iter(pack.sprites.into_iter().map(|sprite| sprite.pixels)), [[33]]);
        assert_eq!((named(&cart, 0xff8800), cart.warnings()), (opaque(0xff8800), vec![]));
    }
}

#[test]
fn stray_pixels_are_listed_by_colour_and_by_place_in_the_file() {
    let pixels = [0xff8800, 0xff8800, 0xff8801, 0xff8800, 0x000000, 0xff8801].map(opaque);
    let cart =
        pinned("p.hex", "ff8800\n102030").with("a.png", png(3, &pixels)).with("a.toml", "cell = 1");
    let wanted = "a.png: some colours are not in p.hex: #ff8801 at (2, 0) and 1 other pixel, nearest \
        #ff8800; #000000 at (1, 1), nearest #102030. Repaint those pixels, or add the colours to the palette.";
    assert_eq!(cart.errors(), [wanted]);
    pinned("p.hex", "ff8800").with("a.png", png(20, &ramp(20))).assert_error("; and 12 more.");
}

#[test]
fn a_bad_palette_is_named_with_its_cause() {
    for (name, bytes, words) in [
        ("p.hex", "ff8800\n  ff88".into(), "p.hex:2:3: `ff88` is not a colour"),
        ("p.hex", "ff8800ff".into(), "p.hex:1:1: `ff8800ff` is not a colour"),
        ("p.hex", "; none".into(), "p.hex: the palette has no colours"),
        ("p.gpl", "JASC-PAL".into(), "p.gpl:1:1: this is not a GIMP palette"),
        ("p.gpl", "GIMP Palette\n1 256 3".into(), "p.gpl:2:3: expected a number from 0 to 255"),
        ("p.gpl", "GIMP Palette\n1 2".into(), "p.gpl:2:4: expected a number"),
        ("p.act", "x".into(), "p.act: this is not a kind of palette"),
        ("p.png", png(224, &ramp(224)), "the palette adds 224 colours; the limit is 223"),
    ] {
        pinned(name, bytes).assert_error(words);
    }
    Cart::new().with_metadata("palette = 'lost.hex'").assert_error("lost.hex: cannot be read");
}

#[test]
fn the_palette_files_for_art_programs_match_the_sdk() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let read = |name| fs::read(folder.join(name)).unwrap();
    let lines =
        |name| Vec::from_iter(String::from_utf8(read(name)).unwrap().lines().map(String::from));
    assert_eq!(
        lines("palette.hex"),
        CONSOLE_PALETTE.map(|color| format!("{:06x}", color.1.to_hex()))
    );
    let swatch = |(name, Rgb { r, g, b })| format!("{r:3} {g:3} {b:3}\t{name}");
    assert_eq!(lines("palette.gpl")[4..], CONSOLE_PALETTE.map(swatch));
    let pack = Cart::new().with("a.png", read("palette.png")).pack();
    assert_eq!(pack.sprites[0].pixels, Vec::from_iter(0..32));
    for name in ["palette.hex", "palette.gpl", "palette.png"] {
        assert_eq!(pinned(name, read(name)).with("a.png", read("palette.png")).pack(), pack);
    }
}
