//! The `INFO` section: what a cart says about itself, a key and a value a line.

use dotori_machine::Info;
use dotori_sdk::abi::{is_id, is_unprintable};

use crate::Error;

pub(crate) fn write(info: &Info) -> Result<String, Error> {
    check(info)?;
    let players = info.players.to_string();
    let pointer = u8::from(info.pointer).to_string();
    let lines = [
        ("id", &info.id),
        ("title", &info.title),
        ("author", &info.author),
        ("version", &info.version),
        ("description", &info.description),
        ("players", &players),
        ("pointer", &pointer),
    ];
    let given = lines.iter().filter(|(_, value)| !value.is_empty());
    Ok(given.map(|(key, value)| format!("{key} {value}\n")).collect())
}

/// Everything but the label and the demo, which have sections of their own.
pub(crate) fn read(bytes: &[u8]) -> Result<Info, Error> {
    let text = str::from_utf8(bytes).map_err(|_| Error::invalid("its description is not UTF-8"))?;
    let mut info = Info::new("", "");
    for (key, value) in text.lines().filter_map(|line| line.split_once(' ')) {
        match key {
            "id" => info.id = value.into(),
            "title" => info.title = value.into(),
            "author" => info.author = value.into(),
            "version" => info.version = value.into(),
            "description" => info.description = value.into(),
            "players" => info.players = value.parse().unwrap_or(0),
            "pointer" => info.pointer = value == "1",
            _ => {}
        }
    }
    if info.title.is_empty() {
        info.title = info.id.clone();
    }
    check(&info)?;
    Ok(info)
}

fn check(info: &Info) -> Result<(), Error> {
    if !is_id(&info.id) {
        return Err(Error::invalid(
            "its id is not 1 to 64 lower-case letters, digits, `-` and `_` that can name a file",
        ));
    }
    // A version is one word in a replay.
    let in_version = |byte: u8| byte.is_ascii_alphanumeric() || b".+-".contains(&byte);
    if info.version.len() > 64 || !info.version.bytes().all(in_version) {
        return Err(Error::invalid(
            "its version is not up to 64 letters, digits, `.`, `+` and `-`",
        ));
    }
    if !(1..=4).contains(&info.players) {
        return Err(Error::invalid("its number of players is not from 1 to 4"));
    }
    let texts = [
        ("title", &info.title, 64),
        ("author", &info.author, 64),
        ("description", &info.description, 1000),
    ];
    for (key, text, most) in texts {
        if text.chars().count() > most || text.contains(is_unprintable) {
            let cause = format!("its {key} is not one line of up to {most} printable characters");
            return Err(Error::invalid(cause));
        }
    }
    Ok(())
}
