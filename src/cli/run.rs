//! `dotori run`, and the launcher.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueHint::FilePath;
use dotori_machine::{Replay, VerifyError};

use super::{
    cart,
    output::spare_other_kinds,
    usage::{self, CART_HELP, WrongUsage},
};
use crate::{
    desktop::Desktop,
    pack,
    shell::{Console, Options, Shell},
    storage::{Aside, FileKind, Home, Library},
    terminal,
    watch::Watcher,
};

/// Play a cart in a window
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = CART_HELP)]
    cart: PathBuf,
    /// The seed of the cart's random numbers [default: the replay's, else a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the run to a replay when it ends. An earlier one is kept beside it
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    record: Option<PathBuf>,
    /// Play a replay, and then take over from it. Your save is left alone
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    replay: Option<PathBuf>,
    /// Exit after N ticks
    #[arg(long, value_name = "N", value_parser = usage::frames())]
    frames: Option<u32>,
    /// Rebuild a source folder when it changes, and carry on from the same moment
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    window: WindowArgs,
}

/// These last for one run, and are not written to the settings.
#[derive(clap::Args)]
pub struct WindowArgs {
    /// Open the window at N times 320×180, from 1 to 24
    #[arg(long, value_name = "N", value_parser = usage::scale())]
    scale: Option<u32>,
    /// Fill the monitor
    #[arg(long)]
    fullscreen: bool,
    /// Play no sound
    #[arg(long)]
    mute: bool,
}

/// `dotori CART`, which is also what a file manager runs. It never builds a folder.
pub fn implied(args: Args, library: &Library) -> Result<()> {
    if args.watch && args.cart.is_dir() {
        bail!(pack::not_built(&args.cart, "run --watch"));
    }
    if library.is_folder(&args.cart) {
        bail!(pack::not_built(&args.cart, "run"));
    }
    run(args, library)
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let mut replay = args.replay.as_ref().map(Replay::open).transpose()?;
    if let Some(seed) = args.seed {
        replay = replay.map(|replay| replay.with_seed(seed));
    }
    if let Some(record) = &args.record {
        cart::spare_file(library, &args.cart, record)?;
        spare_other_kinds(record, FileKind::Replay)?;
        // Finding a bad path only at the end would lose the run.
        Aside::create(record)?;
    }
    let Args { seed, record, frames, watch, .. } = args;
    let options = Options { seed, replay, record, frames, watch };

    if watch {
        if !args.cart.join("Cargo.toml").is_file() {
            let name = args.cart.display();
            bail!(WrongUsage(format!(
                "cannot watch {name}. Give the folder that holds a cart's Cargo.toml"
            )));
        }
        pack::check_name(&args.cart)?;
        let shell = |console| Shell::watching(console, Watcher::start(&args.cart), options);
        return show(args.window, library, shell);
    }
    let cart = cart::load(library, &args.cart, options.replay.as_ref())?;
    if let (Some(replay), Some(path)) = (&options.replay, &args.replay)
        && let Err(error @ VerifyError::WrongCart { .. }) = replay.start(&cart.game)
    {
        return Err(error).with_context(|| path.display().to_string());
    }
    show(args.window, library, |console| Shell::playing(console, cart, options))
}

pub fn launcher(args: WindowArgs, library: &Library) -> Result<()> {
    show(args, library, Shell::launching)
}

fn show(args: WindowArgs, library: &Library, shell: impl FnOnce(Console) -> Shell) -> Result<()> {
    let desktop = Desktop::connect()?;
    terminal::stop_blocking();
    let mut console = Console::new(library.clone(), Home::find()?);
    let settings = console.override_settings();
    settings.scale = args.scale.unwrap_or(settings.scale);
    settings.fullscreen = args.fullscreen || settings.fullscreen && args.scale.is_none();
    desktop.run(shell(console), args.mute)
}
