//! `dotori run`, and the launcher.

use std::path::PathBuf;

use anyhow::{Context, Result};
use dotori_machine::{Replay, VerifyError};

use super::{CART_HELP, usage};
use crate::{
    desktop::Desktop,
    shell::{Console, Options, Shell},
    storage::{Aside, Home, Library},
};

/// Play a cart in a window
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = CART_HELP)]
    cart: PathBuf,
    /// The seed of the cart's random numbers [default: the replay's, else a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the run to a replay when it ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a replay, and then take over from it. Your save is left alone
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Exit after N ticks
    #[arg(long, value_name = "N", value_parser = usage::frames())]
    frames: Option<u32>,
    #[command(flatten)]
    window: WindowArgs,
}

/// These last for one run, and are not written to the settings.
#[derive(clap::Args)]
pub struct WindowArgs {
    /// Open the window at N times 320×180
    #[arg(long, value_name = "N", value_parser = usage::scale())]
    scale: Option<u32>,
    /// Fill the monitor
    #[arg(long)]
    fullscreen: bool,
    /// Play no sound
    #[arg(long)]
    mute: bool,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let mut replay = args.replay.as_ref().map(Replay::load).transpose()?;
    if let Some(seed) = args.seed {
        replay = replay.map(|replay| replay.with_seed(seed));
    }
    let cart = library.load(&args.cart)?;
    if let (Some(replay), Some(path)) = (&replay, &args.replay)
        && let Err(error @ VerifyError::WrongCart { .. }) = replay.start(&cart.game)
    {
        return Err(error).with_context(|| path.display().to_string());
    }
    // Finding a bad path only at the end would lose the run.
    args.record.as_deref().map(Aside::create).transpose()?;

    let options =
        Options { seed: args.seed, replay, record: args.record, frames: args.frames, watch: false };
    show(args.window, library, |console| Shell::playing(console, cart, options))
}

fn show(args: WindowArgs, library: &Library, shell: impl FnOnce(Console) -> Shell) -> Result<()> {
    let desktop = Desktop::connect()?;
    let mut console = Console::new(library.clone(), Home::find()?);
    let settings = console.override_settings();
    settings.scale = args.scale.unwrap_or(settings.scale);
    settings.fullscreen = args.fullscreen || settings.fullscreen && args.scale.is_none();
    let mut shell = shell(console);
    let shown = desktop.run(&mut shell, args.mute);
    shown.and(shell.finish())
}
