//! `settings.toml`. It belongs to the player, so changes are edits to whatever it holds by then.

use std::{fs, io, ops::RangeInclusive, path::Path};

use anyhow::{Context, Result, anyhow};
use dotori_sdk::abi::decode_text;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

use super::{ColorAid, Settings};
use crate::{
    shell::input::{Control, Slot},
    storage::{make_folder_for, write_aside},
};

/// The start of a new file. The bindings are added to it.
const TEMPLATE: &str = include_str!("template.toml");

/// Reads the settings, or `None` if there is no file.
pub fn load(path: &Path) -> Result<Option<Settings>> {
    Ok(read(path)?.map(|(settings, _)| settings))
}

/// Writes the values that differ between `old` and `new`. A broken file is left as it is.
pub fn update(path: &Path, old: &Settings, new: &Settings) -> Result<()> {
    let (mut document, mut changes) = match read(path)? {
        Some((_, document)) => (document, Vec::new()),
        None => (TEMPLATE.parse()?, entries(&Settings::default())),
    };
    let pairs = entries(new).into_iter().zip(entries(old));
    changes
        .extend(pairs.filter(|(new, old)| new.2.to_string() != old.2.to_string()).map(|it| it.0));
    for (tables, key, value) in changes {
        set(&mut document, &tables, key, value).context("a table in the settings is a value")?;
    }
    make_folder_for(path)?;
    write_aside(path, document.to_string().as_bytes())
}

fn read(path: &Path) -> Result<Option<(Settings, DocumentMut)>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let name = path.display();
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        Err(error) => return Err(error).with_context(|| format!("cannot read {name}")),
    };
    let text = decode_text(&bytes).map_err(|_| anyhow!("{name} is not text. Save it as UTF-8"))?;
    let parsed = Document::parse(&*text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))
        .and_then(|document| {
            let mut settings = Settings::default();
            settings.take_table(&mut Vec::new(), document.as_table())?;
            Ok(Some((settings, document.into_mut())))
        });
    parsed.map_err(|(offset, cause)| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("{name}, line {line}: {cause}")
    })
}

/// Every value, with the tables that it is in and its key.
fn entries(settings: &Settings) -> Vec<(Vec<String>, &'static str, Value)> {
    let number = |value: u32| Value::from(i64::from(value));
    let plain = [
        ("volume", number(settings.volume)),
        ("fullscreen", settings.fullscreen.into()),
        ("scale", number(settings.scale)),
        ("scanlines", settings.scanlines.into()),
        ("speed", number(settings.speed)),
        ("reduce_flashing", settings.reduce_flashing.into()),
        ("color_aid", settings.color_aid.name().into()),
        ("dead_zone", number(settings.dead_zone)),
    ];
    let bindings = settings.bindings.iter().map(|(slot, controls)| {
        (slot.table().into(), slot.action.name(), controls.iter().map(Control::to_string).collect())
    });
    plain.into_iter().map(|(key, value)| (Vec::new(), key, value)).chain(bindings).collect()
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

impl Settings {
    /// Takes every value in a table. An error comes with its offset in the file.
    fn take_table<'a>(
        &mut self,
        path: &mut Vec<&'a str>,
        table: &'a dyn TableLike,
    ) -> Result<(), (usize, String)> {
        for (key, item) in table.iter() {
            let offset = table.key(key).and_then(|key| key.span()).map_or(0, |span| span.start);
            path.push(key);
            match item.as_table_like() {
                Some(inner) if path.len() < 3 && ["keys", "pads"].contains(&path[0]) => {
                    self.take_table(path, inner)?;
                }
                _ => self.take(path, item).map_err(|cause| (offset, cause))?,
            }
            path.pop();
        }
        Ok(())
    }

    fn take(&mut self, path: &[&str], item: &Item) -> Result<(), String> {
        let name = path.join(".");
        let flag = || item.as_bool().ok_or_else(|| format!("`{name}` must be true or false"));
        let number = |range: RangeInclusive<u32>| {
            let (low, high) = (range.start(), range.end());
            let value = item.as_integer().and_then(|value| u32::try_from(value).ok());
            (value.filter(|value| range.contains(value)))
                .ok_or_else(|| format!("`{name}` must be a whole number from {low} to {high}"))
        };
        match path {
            ["volume"] => self.volume = number(Self::VOLUMES)?,
            ["fullscreen"] => self.fullscreen = flag()?,
            ["scale"] => self.scale = number(Self::SCALES)?,
            ["scanlines"] => self.scanlines = flag()?,
            ["speed"] => self.speed = number(Self::SPEEDS)?,
            ["reduce_flashing"] => self.reduce_flashing = flag()?,
            ["dead_zone"] => self.dead_zone = number(Self::DEAD_ZONES)?,
            ["color_aid"] => {
                let aid = ColorAid::ALL.into_iter().find(|aid| item.as_str() == Some(aid.name()));
                let names = ColorAid::ALL.map(ColorAid::name);
                self.color_aid = aid.ok_or_else(|| format!("`{name}` must be one of {names:?}"))?;
            }
            _ => {
                let slot = self.slot_at(path).ok_or_else(|| self.unknown(&name))?;
                self.bindings.set(slot, controls(&name, slot, item)?);
            }
        }
        Ok(())
    }

    fn slot_at(&self, path: &[&str]) -> Option<Slot> {
        let (key, tables) = path.split_last()?;
        let mut slots = self.bindings.iter().map(|(slot, _)| slot);
        slots.find(|slot| slot.action.name() == *key && slot.table() == *tables)
    }

    fn unknown(&self, name: &str) -> String {
        let known = entries(self).into_iter().map(|(tables, key, _)| {
            tables.iter().map(String::as_str).chain([key]).collect::<Vec<_>>().join(".")
        });
        let nearest = known.min_by_key(|known| strsim::levenshtein(known, name));
        format!("there is no setting `{name}`. Did you mean `{}`?", nearest.unwrap_or_default())
    }
}

/// Reads a name, or a list of them.
fn controls(name: &str, slot: Slot, item: &Item) -> Result<Vec<Control>, String> {
    let names = match item.as_array() {
        Some(list) => list.iter().map(Value::as_str).collect(),
        None => vec![item.as_str()],
    };
    let wrong = || format!("`{name}` must be a list of names in quotes");
    names.into_iter().map(|text| Control::parse(slot.device, text.ok_or_else(wrong)?)).collect()
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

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
        assert_eq!(load(&path).unwrap(), Some(settings));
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
            let old = load(&path).unwrap().unwrap();
            let mut new = old.clone();
            old.bindings.iter().for_each(|(slot, _)| new.bindings.unbind(slot, 0));
            update(&path, &old, &new).unwrap();
            assert_eq!(load(&path).unwrap(), Some(new), "{text}");
        }
    }

    #[test]
    fn a_broken_file_is_reported_by_line_and_never_overwritten() {
        for (text, expected) in [
            ("\nvolume = 300", "line 2: `volume` must be a whole number from 0 to 100"),
            ("volum = 3", "line 1: there is no setting `volum`. Did you mean `volume`?"),
            ("scanlines = 1", "line 1: `scanlines` must be true or false"),
            ("[keys.solo]\na = ['Spcae']", "line 2: `Spcae` is not a key. Did you mean `Space`?"),
            ("[keys.solo]\na = [3]", "line 2: `keys.solo.a` must be a list of names in quotes"),
            ("[pads.player5]\na = []", "line 2: there is no setting `pads.player5.a`"),
            ("\n\nspeed = = 3", "line 3: "),
        ] {
            let (_folder, path) = file_with(text);
            let error = load(&path).unwrap_err().to_string();
            assert!(error.contains(&format!("settings.toml, {expected}")), "{error}");
            let louder = Settings { volume: 1, ..Settings::default() };
            assert!(update(&path, &Settings::default(), &louder).is_err());
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
