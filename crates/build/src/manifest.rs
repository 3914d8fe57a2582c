//! `[package.metadata.dotori]`: what a cart says about itself in `Cargo.toml`.

use std::path::{Path, PathBuf};

use dotori_sdk::abi::{is_id, is_unprintable};
use serde::Deserialize;
use toml::{Spanned, de::DeTable};

use crate::{Error, source::TomlFile};

const LONGEST_TEXT: usize = 64;
const TABLE_PATH: [&str; 3] = ["package", "metadata", "dotori"];
/// The keys of a [`Table`].
const KEYS: [&str; 7] = ["id", "title", "author", "players", "pointer", "label", "palette"];

#[derive(Deserialize)]
struct CargoToml {
    package: CargoPackage,
}

#[derive(Deserialize)]
struct CargoPackage {
    name: Spanned<String>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    #[serde(default)]
    dotori: Table,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    id: Option<Spanned<String>>,
    title: Option<Spanned<String>>,
    author: Option<Spanned<String>>,
    players: Option<Spanned<i64>>,
    #[serde(default)]
    pointer: bool,
    label: Option<PathBuf>,
    palette: Option<PathBuf>,
}

/// The table, checked and with its defaults. Paths are from the cart's folder.
#[derive(Debug)]
pub(crate) struct Manifest {
    pub id: String,
    pub title: String,
    pub author: String,
    pub players: u8,
    pub pointer: bool,
    pub label: Option<PathBuf>,
    pub palette: Option<PathBuf>,
}

impl Manifest {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let file = TomlFile::read(path)?;
        let CargoToml { package } = file.parse("Correct it under [package.metadata.dotori]")?;
        refuse_misnamed_table(&file, &file.keys(), &[])?;
        let table = package.metadata.dotori;

        let id = table.id.unwrap_or(package.name);
        if !is_id(id.get_ref()) {
            let fix = "Under [package.metadata.dotori], set `id` to at most 64 lower-case \
                       letters, digits, `-` and `_`, starting with a letter or digit";
            return Err(file.error(id.span(), format!("`{id}` cannot be a cart's id"), fix));
        }
        let text = |key: &str, value: Spanned<String>| {
            let text = value.get_ref();
            if text.chars().count() > LONGEST_TEXT || text.contains(is_unprintable) {
                let cause = format!(
                    "the {key} is not one line of up to {LONGEST_TEXT} printable characters"
                );
                return Err(file.error(value.span(), cause, "Shorten or retype it"));
            }
            Ok(value.into_inner())
        };
        let players = table.players.map_or(Ok(1), |players| match *players.get_ref() {
            count @ 1..=4 => Ok(count as u8),
            count => {
                let cause = format!("a cart cannot have {count} players");
                Err(file.error(players.span(), cause, "Give a number from 1 to 4"))
            }
        })?;
        Ok(Self {
            title: text("title", table.title.unwrap_or_else(|| id.clone()))?,
            author: table.author.map_or(Ok(String::new()), |author| text("author", author))?,
            id: id.into_inner(),
            players,
            pointer: table.pointer,
            label: table.label,
            palette: table.palette,
        })
    }

    /// For `dotori pack`, as JSON.
    pub(crate) fn to_json(&self) -> String {
        let Self { id, title, author, players, pointer, .. } = self;
        let description = serde_json::json!({
            "abi": dotori_sdk::abi::VERSION,
            "id": id, "title": title, "author": author, "players": players, "pointer": pointer,
        });
        description.to_string()
    }

    /// The `Package` constant.
    pub(crate) fn to_code(&self) -> String {
        let Self { id, title, author, players, pointer, .. } = self;
        format!(
            r#"#[doc(hidden)]
pub const __PACKAGE: ::dotori_sdk::abi::Package = ::dotori_sdk::abi::Package {{
    author: {author:?},
    version: env!("CARGO_PKG_VERSION"),
    description: env!("CARGO_PKG_DESCRIPTION"),
    players: {players},
    pointer: {pointer},
    pack: include_bytes!("assets.pack"),
    label: include_bytes!("label.png"),
    demo: include_str!("demo.replay"),
    ..::dotori_sdk::abi::Package::new({id:?}, {title:?})
}};"#
        )
    }
}

/// Refuses a description that is misspelt or misplaced. Cargo would accept it, and the cart would
/// get another id, and with it another save.
fn refuse_misnamed_table(file: &TomlFile, parent: &DeTable, above: &[&str]) -> Result<(), Error> {
    for (key, value) in parent {
        let Some(table) = value.get_ref().as_table() else { continue };
        let path = [above, &[key.get_ref().as_ref()]].concat();
        if path == TABLE_PATH {
            continue;
        }
        let name = key.get_ref().to_lowercase();
        let is_like_ours = name.contains("dotori") || strsim::osa_distance(&name, "dotori") <= 2;
        let describes_cart = table.keys().any(|key| KEYS.contains(&&*key.get_ref().to_lowercase()));
        if is_like_ours && describes_cart {
            let cause = format!("the table [{}] would be ignored", path.join("."));
            return Err(file.error(key.span(), cause, "Call it [package.metadata.dotori]"));
        }
        if path.len() < TABLE_PATH.len() {
            refuse_misnamed_table(file, table, &path)?;
        }
    }
    Ok(())
}
