//! `dotori list`.

use anyhow::Result;
use dotori_desktop::{
    library::{Installed, Library},
    terminal,
};
use dotori_machine::Info;
use serde_json::{Value, json};

use super::{ids, json::describe};

/// List the bundled and installed carts
#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, for other programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let mut installed = Vec::new();
    for path in library.installed() {
        match Installed::open(&path) {
            Ok(found) => installed.push(found),
            Err(error) => terminal::warn(format_args!("{}: {error}", path.display())),
        }
    }
    for warning in ids::of_installed(&installed, library) {
        terminal::warn(warning);
    }
    let mut carts: Vec<_> = library.bundled().iter().map(|cart| (cart.info(), None)).collect();
    carts.extend(installed.into_iter().map(|it| (it.info, Some(it.path.display().to_string()))));
    if args.json {
        let carts = carts.iter().map(|(info, file)| {
            let mut cart = describe(info);
            cart["file"] = json!(file);
            cart
        });
        return terminal::print(format_args!("{:#}", carts.collect::<Value>()));
    }
    let width = |field: fn(&Info) -> &str| {
        carts.iter().map(|(info, _)| field(info).chars().count()).max().unwrap_or(0)
    };
    let id_width = width(|info| &info.id);
    let version_width = width(|info| &info.version);
    let title_width = width(|info| &info.title);
    for (Info { id, version, title, description, .. }, _) in &carts {
        let line = format!(
            "{id:id_width$}  {version:version_width$}  {title:title_width$}  {description}"
        );
        terminal::print(line.trim_end())?;
    }
    Ok(())
}
