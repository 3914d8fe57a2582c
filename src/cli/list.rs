//! `dotori list`.

use anyhow::Result;
use dotori_machine::Info;
use serde_json::json;

use crate::{Bundled, storage::Library, terminal};

/// List the bundled and installed carts
#[derive(clap::Args)]
pub struct Args {
    /// Print an array of objects, for other programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let carts: Vec<Info> = library.bundled().iter().map(Bundled::info).collect();
    if args.json {
        let carts = carts.iter().map(|info| {
            let Info { id, title, author, version, description, players, .. } = info;
            json!({
                "id": id, "title": title, "author": author, "version": version,
                "description": description, "players": players,
            })
        });
        return terminal::print(format_args!("{:#}", carts.collect::<serde_json::Value>()));
    }
    let id_width = carts.iter().map(|info| info.id.len()).max().unwrap_or(0);
    let title_width = carts.iter().map(|info| info.title.chars().count()).max().unwrap_or(0);
    carts.iter().try_for_each(|Info { id, title, description, .. }| {
        terminal::print(format!("{id:id_width$}  {title:title_width$}  {description}").trim_end())
    })
}
