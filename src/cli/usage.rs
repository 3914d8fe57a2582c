//! Help and checks for arguments that several subcommands share.

use clap::builder::RangedI64ValueParser;
use dotori_machine::Replay;

/// The help for every `CART` argument.
pub const CART_HELP: &str = "A cart's id, a cartridge file, or a cart's source folder";

/// A mistake in the arguments that clap cannot see. The console exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongUsage(pub String);

/// Parses `--frames`, which is as long as a replay at most.
pub fn frames() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(0..=i64::from(Replay::MOST_TICKS))
}

/// Parses `--scale`. 24 fills an 8K screen.
pub fn scale() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=24)
}
