//! The command line. Each subcommand has a file, with its `Args` and its `run`.

mod bench;
mod inspect;
mod list;
mod new;
mod pack;
mod preview;
mod render;
mod run;
mod usage;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use self::usage::WrongUsage;
use crate::{Bundled, storage::Library, terminal};

/// The help for every `CART` argument.
const CART_HELP: &str = "A cart's id, a cartridge file, or a cart's source folder";

/// A 320×180 fantasy console for games written in Rust.
#[derive(Parser)]
#[command(name = "dotori", bin_name = "dotori", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    List(list::Args),
    Preview(preview::Args),
    Render(render::Args),
    Verify(verify::Args),
    Bench(bench::Args),
    New(new::Args),
    Pack(pack::Args),
    Inspect(inspect::Args),
}

impl Command {
    fn run(self, library: &Library) -> Result<()> {
        match self {
            Self::Run(args) => run::run(args, library),
            Self::List(args) => list::run(args, library),
            Self::Preview(args) => preview::run(args),
            Self::Render(args) => render::run(args, library),
            Self::Verify(args) => verify::run(args, library),
            Self::Bench(args) => bench::run(args, library),
            Self::New(args) => new::run(args),
            Self::Pack(args) => pack::run(args),
            Self::Inspect(args) => inspect::run(args),
        }
    }
}

/// Runs the console with these carts. The exit code is 0 if done, 1 if failed, 2 for wrong usage.
pub fn main(bundled: &'static [Bundled]) -> ExitCode {
    let cli = Cli::parse();
    match cli.command.run(&Library::new(bundled)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<terminal::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
    }
}
