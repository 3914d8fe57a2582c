//! The fields that more than one `--json` prints.

use dotori_machine::Info;
use serde_json::{Value, json};

/// An object that describes a cart, for a command to add its own fields to.
pub fn describe(info: &Info) -> Value {
    let Info { id, title, author, version, description, players, pointer, .. } = info;
    json!({
        "id": id, "title": title, "author": author, "version": version,
        "description": description, "players": players, "pointer": pointer,
    })
}
