//! `[package.metadata.dotori]` and the label.

use crate::cart::{Cart, dot, opaque, png};

#[test]
fn the_id_and_title_default_to_the_package_name() {
    assert!(Cart::new().constant("__PACKAGE").contains(r#"Package::new("moth", "moth")"#));
}

#[test]
fn an_id_that_could_escape_a_folder_or_name_a_device_is_refused() {
    for id in [
        "",
        "../up",
        "a/b",
        "a\\b",
        ".",
        "-rf",
        "Moth",
        "도토리",
        "a b",
        "nul",
        "com1",
        &"a".repeat(65),
    ] {
        let cart = Cart::new().with_metadata(&format!("id = '{id}'"));
        cart.assert_error("cannot be a cart's id. Under [package.metadata.dotori]");
    }
}

#[test]
fn a_mistake_gives_its_line_and_column() {
    for (line, words) in [
        ("titel = 'Moth'", "Cargo.toml:4:1: unknown key `titel`"),
        ("players = 5", "Cargo.toml:4:11: a cart cannot have 5 players"),
        ("pointer = 'yes'", "Cargo.toml:4:11: invalid type"),
        (r#"title = "\u001b[2J""#, "Cargo.toml:4:9: the title is not one line"),
        (r#"author = "a\u202eb""#, "Cargo.toml:4:10: the author is not one line"),
        ("label = 'lost.png'", "lost.png: cannot be read"),
    ] {
        Cart::new().with_metadata(line).assert_error(words);
    }
}

#[test]
fn the_label_stays_out_of_the_sprites_and_the_palette() {
    let label = png(160, &vec![opaque(0x123456); 160 * 90]);
    let cart = Cart::new().with_metadata("label = 'assets/cover.png'").with("cover.png", label);
    assert_eq!(cart.pack(), Default::default());
}

#[test]
fn a_label_of_another_size_is_refused() {
    let cart = Cart::new();
    cart.write("label.png", dot(1));
    cart.assert_error("label.png: the label is 1×1 pixels. Make it 160×90.");
}

#[test]
fn a_misspelt_or_misplaced_table_is_named() {
    for table in [
        "package.metadata.Dotori",
        "package.metadata.DOTORI",
        "package.metadata.dotory",
        "package.metadata.dotori-cart",
        "package.Metadata.dotori",
        "package.metdata.dotori",
        "package.dotori",
        "workspace.metadata.dotori",
        "metadata.dotori",
        "dotori",
    ] {
        let cart = Cart::new();
        cart.write("Cargo.toml", format!("[package]\nname = 'moth'\n[{table}]\nid = 'lamp'"));
        let column = table.rfind('.').map_or(2, |dot| dot + 3);
        cart.assert_error(&format!(
            "Cargo.toml:3:{column}: the table [{table}] would be ignored. \
             Call it [package.metadata.dotori]."
        ));
    }
}

#[test]
fn the_tables_of_cargo_and_of_other_tools_are_left_alone() {
    let others = "id = 'lamp'\n[package.metadata.bundle]\nid = 'org.example.moth'\n\
                  [package.metadata.docs.rs]\nall-features = true\n\
                  [dependencies.dotori-sdk]\nversion = '0.1'\n\
                  [profile.dotori]\ninherits = 'release'";
    let package = Cart::new().with_metadata(others).constant("__PACKAGE");
    assert!(package.contains(r#"Package::new("lamp", "lamp")"#), "{package}");
}
