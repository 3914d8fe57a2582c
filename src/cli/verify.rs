//! `dotori verify`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueHint::FilePath;
use dotori_desktop::{library::Library, terminal};
use dotori_machine::Replay;

use super::{cart, usage::CART_HELP};

/// Play a replay with no window, and fail on a crash or a picture that differs
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = CART_HELP)]
    cart: PathBuf,
    /// The replay, with the `check` lines to compare
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    replay: PathBuf,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let replay = Replay::open(&args.replay)?;
    let game = cart::load(library, &args.cart, Some(&replay))?.game;
    let name = args.replay.display();
    let verified = replay
        .verify_with(&game, |machine| terminal::log(&machine.take_log()))
        .with_context(|| name.to_string())?;
    let count = |n, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    let ticks = count(verified.ticks as usize, "tick");
    let checks = count(verified.checks, "check");
    terminal::print(format_args!("{name}: played {ticks} and met {checks}"))
}
