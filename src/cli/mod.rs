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

use std::{env, ffi::OsString, path::Path, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::usage::WrongUsage;
use crate::{
    Bundled,
    storage::{Home, Library},
    terminal,
};

/// The help for every `CART` argument.
const CART_HELP: &str = "A cart's id, a cartridge file, or a cart's source folder";

const EXAMPLES: &str = "\
Examples:
  dotori                          Open the launcher
  dotori run snake                Play a bundled game
  dotori moth.cart                Play a cartridge
  dotori new my-game              Start a game of your own
  dotori run my-game --watch      Play it, and see each change as you save

Settings, saves and captures go in the usual folders, or all under DOTORI_HOME if that is set.";

/// A 320×180 fantasy console for games written in Rust.
#[derive(Parser)]
#[command(name = "dotori", bin_name = "dotori", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: run::WindowArgs,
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
    let cli = Cli::parse_from(with_implied_run(env::args_os().collect(), bundled));
    let library = Library::new(bundled, Home::find().ok().as_ref());
    let done = match cli.command {
        Some(command) => command.run(&library),
        None => run::launcher(cli.window, &library),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<terminal::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
    }
}

/// Reads `dotori FILE` as `dotori run FILE`. Any other word is left for clap, which may know what
/// subcommand it is a slip for.
fn with_implied_run(mut arguments: Vec<OsString>, bundled: &[Bundled]) -> Vec<OsString> {
    let is_cart = |first: &OsString| {
        let (text, path) = (first.to_string_lossy(), Path::new(first));
        let is_taken = text.starts_with('-')
            || text == "help"
            || Cli::command().find_subcommand(first).is_some();
        let is_path = path.exists() || text.contains(['.', '/', '\\']);
        !is_taken && (is_path || bundled.iter().any(|cart| cart.id() == text))
    };
    if arguments.get(1).is_some_and(is_cart) {
        arguments.insert(1, "run".into());
    }
    arguments
}
