//! `dotori list`.

use anyhow::Result;
use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use serde_json::{Value, json};

use super::json::describe;
use crate::{storage::Library, terminal};

/// List the bundled and installed carts
#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, for other programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let mut carts: Vec<_> = library.bundled().iter().map(|cart| (cart.info(), None)).collect();
    for path in library.installed() {
        match Cartridge::open(&path) {
            Ok(found) => carts.push((found.info().clone(), Some(path.display().to_string()))),
            Err(error) => terminal::warn(format_args!("{}: {error}", path.display())),
        }
    }
    if args.json {
        let carts = carts.iter().map(|(info, file)| {
            let mut cart = describe(info);
            cart["file"] = json!(file);
            cart
        });
        return terminal::print(format_args!("{:#}", carts.collect::<Value>()));
    }
    let id_width = carts.iter().map(|(info, _)| info.id.len()).max().unwrap_or(0);
    let title_width = carts.iter().map(|(info, _)| info.title.chars().count()).max().unwrap_or(0);
    carts.iter().try_for_each(|(Info { id, title, description, .. }, _)| {
        terminal::print(format!("{id:id_width$}  {title:title_width$}  {description}").trim_end())
    })
}
