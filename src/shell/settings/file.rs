//! `settings.toml`. It belongs to the player, so changes are edits to whatever it holds by then.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::UTF_8;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::{Settings, entries};
use crate::storage::{make_folder_for, write_aside};

/// The start of a new file. The bindings are added to it.
const TEMPLATE: &str = include_str!("template.toml");

/// Goes up only if a setting changes its meaning. A new setting or value needs no new version.
const VERSION: i64 = 1;

/// Reads the settings, or `None` if there is no file. With them comes a sentence for each entry
/// that was passed over, which may be a slip or a newer console's.
pub fn load(path: &Path) -> Result<Option<(Settings, Vec<String>)>> {
    Ok(read(path)?.map(|document| {
        let (settings, faults) = entries::read(document.as_table());
        let at = |(offset, cause)| format!("{}: {cause}", place(path, document.raw(), offset));
        (settings, faults.into_iter().map(at).collect())
    }))
}

/// Writes the values that differ between `old` and `new`, and keeps every other line. A file that
/// cannot be read is left as it is.
pub fn update(path: &Path, old: &Settings, new: &Settings) -> Result<()> {
    let (mut document, mut changes) = match read(path)? {
        Some(document) => (document.into_mut(), Vec::new()),
        None => (TEMPLATE.parse()?, entries::of(&Settings::default())),
    };
    let pairs = entries::of(new).into_iter().zip(entries::of(old));
    changes
        .extend(pairs.filter(|(new, old)| new.2.to_string() != old.2.to_string()).map(|it| it.0));
    for (tables, key, value) in changes {
        set(&mut document, &tables, key, value).context("a table in the settings is a value")?;
    }
    make_folder_for(path)?;
    write_aside(path, document.to_string().as_bytes())
}

fn read(path: &Path) -> Result<Option<Document<String>>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let name = path.display();
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        Err(error) => return Err(error).with_context(|| format!("cannot read {name}")),
    };
    let (text, _, had_errors) = UTF_8.decode(&bytes);
    if had_errors {
        bail!("{name} is not text. Save it as UTF-8");
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let document = Document::parse(text.clone()).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        anyhow!(
            "{}: {}. Retype that line, or remove it",
            place(path, &text, offset),
            error.message()
        )
    })?;
    match document.get("version").map_or(Some(VERSION), Item::as_integer) {
        Some(1..=VERSION) => Ok(Some(document)),
        Some(newer) if newer > VERSION => bail!(
            "{name} is in format {newer}, and this console reads up to {VERSION}. Update Dotori"
        ),
        _ => bail!("{name} has a `version` that does not exist. Write `version = {VERSION}`"),
    }
}

fn place(path: &Path, text: &str, offset: usize) -> String {
    let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    format!("{}, line {line}", path.display())
}

fn set(document: &mut DocumentMut, tables: &[String], key: &str, mut value: Value) -> Option<()> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for name in tables {
        let mut new = Table::new();
        new.set_implicit(true);
        if !table.contains_key(name) {
            table.insert(name, Item::Table(new));
        }
        table = table.get_mut(name)?.as_table_like_mut()?;
    }
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::{super::ColorAid, *};

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn a_new_file_holds_every_setting() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("도토리").join("settings.toml");
        let mut settings = Settings {
            volume: 30,
            fullscreen: true,
            scale: 2,
            scanlines: true,
            speed: 75,
            reduce_flashing: true,
            color_aid: ColorAid::Tritanopia,
            dead_zone: 15,
            ..Settings::default()
        };
        Settings::default().bindings.iter().for_each(|(slot, _)| settings.bindings.unbind(slot, 0));
        update(&path, &Settings::default(), &settings).unwrap();
        assert_eq!(load(&path).unwrap(), Some((settings, Vec::new())));
    }

    #[test]
    fn a_name_may_be_in_any_letter_case() {
        let (_folder, path) = file_with("color_aid = 'Tritanopia'");
        assert_eq!(load(&path).unwrap().unwrap().0.color_aid, ColorAid::Tritanopia);
    }

    #[test]
    fn a_change_keeps_comments_and_what_was_edited_meanwhile() {
        let (_folder, path) = file_with("# Mine\nvolume = 50 # quiet\nspeed = 75\n");
        let old = Settings { volume: 50, ..Settings::default() };
        update(&path, &old, &Settings { volume: 60, ..old.clone() }).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "# Mine\nvolume = 60 # quiet\nspeed = 75\n");
    }

    #[test]
    fn a_binding_can_be_changed_however_its_table_was_written() {
        for text in ["", "keys.solo.a = 'q'", "keys = { solo = { a = ['Q'] } }", "[pads.console]"] {
            let (_folder, path) = file_with(text);
            let old = load(&path).unwrap().unwrap().0;
            let mut new = old.clone();
            old.bindings.iter().for_each(|(slot, _)| new.bindings.unbind(slot, 0));
            update(&path, &old, &new).unwrap();
            assert_eq!(load(&path).unwrap(), Some((new, Vec::new())), "{text}");
        }
    }

    #[test]
    fn an_entry_that_is_wrong_or_unknown_is_reported_and_kept_and_the_rest_apply() {
        for (entry, expected) in [
            ("\nvolume = 300", "line 3: `volume` must be a whole number from 0 to 100"),
            ("volum = 3", "line 2: there is no setting `volum`. Did you mean `volume`?"),
            ("scanlines = 1", "line 2: `scanlines` must be true or false"),
            ("color_aid = 'grey'", "line 2: `color_aid` must be one of"),
            ("[keys.solo]\na = ['Spcae']", "line 3: `Spcae` is not a key. Did you mean `Space`?"),
            ("[keys.solo]\na = [3]", "line 3: `keys.solo.a` must be a list of names in quotes"),
            ("[pads.player5]\na = []", "line 3: there is no setting `pads.player5.a`"),
            ("[netplay]\ndelay = 2", "line 2: there is no setting `netplay`. Remove it, or"),
        ] {
            let (_folder, path) = file_with(&format!("speed = 50\n{entry}\n"));
            let (old, remarks) = load(&path).unwrap().unwrap();
            assert_eq!(old, Settings { speed: 50, ..Settings::default() });
            assert!(
                remarks.concat().contains(&format!("settings.toml, {expected}")),
                "{remarks:?}"
            );
            update(&path, &old, &Settings { speed: 75, ..old.clone() }).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), format!("speed = 75\n{entry}\n"));
        }
    }

    #[test]
    fn a_broken_or_newer_file_is_reported_and_never_overwritten() {
        for (text, expected) in [
            ("\n\nspeed = = 3", "settings.toml, line 3: "),
            ("```toml", "Retype that line, or remove it"),
            ("version = 2", "settings.toml is in format 2, and this console reads up to 1"),
            ("version = 'one'", "Write `version = 1`"),
        ] {
            let (_folder, path) = file_with(text);
            let error = load(&path).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
            let louder = Settings { volume: 1, ..Settings::default() };
            assert!(update(&path, &Settings::default(), &louder).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
