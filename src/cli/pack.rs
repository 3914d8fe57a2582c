//! `dotori pack`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dotori_machine::{Game, Machine, Replay};
use indicatif::BinaryBytes;

use crate::{
    pack,
    storage::{Aside, Loaded},
    terminal,
};

/// Build a cart's source folder into one file that anyone can play
#[derive(clap::Args)]
pub struct Args {
    /// The folder with the cart's Cargo.toml
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The cartridge to write [default: the folder's name, with .cart]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let output = args.output.unwrap_or_else(|| usual_name(&args.dir));
    // A bad path is reported before the build. The file is not kept open, lest Ctrl+C leave it.
    drop(Aside::create(&output)?);
    let cartridge = pack::pack(&args.dir)?;
    let game = Loaded::from_cartridge(cartridge.clone())
        .with_context(|| format!("cannot pack {}", args.dir.display()))?
        .game;
    if let Err(problem) = try_out(&game, &args.dir) {
        terminal::warn(problem);
    }
    Aside::create(&output)?.finish_with(cartridge.bytes())?;
    let (title, size) = (&cartridge.info().title, BinaryBytes(cartridge.bytes().len() as u64));
    terminal::print(format_args!("Packed {title} into {} ({size})", output.display()))
}

fn usual_name(folder: &Path) -> PathBuf {
    let folder = folder.canonicalize().unwrap_or_default();
    Path::new(folder.file_name().unwrap_or("game".as_ref())).with_added_extension("cart")
}

/// Starts the cart and plays its demo, as a player's launcher will.
fn try_out(game: &Game, folder: &Path) -> Result<()> {
    Machine::new(game, 0, &[])?;
    let demo = &game.info().demo;
    if demo.is_empty() {
        return Ok(());
    }
    let play = || anyhow::Ok(Replay::from_bytes(demo.as_bytes())?.verify(game).map(drop)?);
    play().with_context(|| {
        format!("{} does not play as it was recorded", folder.join("demo.replay").display())
    })
}
