//! `dotori bench`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueHint::FilePath;
use dotori_desktop::{library::Library, terminal};
use dotori_machine::Replay;
use dotori_sdk::TICKS_PER_SECOND;
use serde_json::json;

use super::{
    cart,
    meter::{Peak, Report},
    usage::CART_HELP,
};

/// Time a replay with no window, and show how near the cart comes to each limit
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = CART_HELP)]
    cart: PathBuf,
    /// The replay to play. Its `check` lines are not compared
    #[arg(long, value_name = "FILE", value_hint = FilePath)]
    replay: PathBuf,
    /// Print JSON, for other programs
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let replay = Replay::open(&args.replay)?;
    let name = args.replay.display();
    ensure!(replay.ticks() > 0, "{name} has no ticks to time. Add a line such as `600`");
    let game = cart::load(library, &args.cart, Some(&replay))?.game;
    let measure = || anyhow::Ok(Report::measure(replay.start(&game)?, &replay)?);
    let report = measure().with_context(|| name.to_string())?;
    terminal::print(if args.json { as_json(&report) } else { as_text(&report) })
}

fn as_json(report: &Report) -> String {
    let peaks = report.all_peaks().map(|&Peak { key, limit, max, .. }| {
        let (used, tick) = max.unzip();
        (key.to_owned(), json!({ "used": used, "tick": tick, "limit": limit }))
    });
    let json = json!({
        "ticks": report.ticks,
        "seconds": report.total.as_secs_f64(),
        "ticks_per_second": report.ticks_per_second(),
        "slowest_tick": { "tick": report.slowest.1, "seconds": report.slowest.0.as_secs_f64() },
        "peaks": peaks.collect::<serde_json::Map<_, _>>(),
    });
    format!("{json:#}")
}

fn as_text(report: &Report) -> String {
    let Report { ticks, total, slowest: (longest, slowest), .. } = report;
    let rate = report.ticks_per_second();
    let times = rate / f64::from(TICKS_PER_SECOND);
    let mut lines = vec![
        format!("{ticks} ticks in {total:.2?}: {rate:.0} a second, {times:.1} times real time"),
        format!("The slowest was tick {slowest}, at {longest:.2?}\n"),
        format!("{:18}{:>10}{:>11}{:>8}{:>9}", "", "Peak", "Limit", "Share", "On tick"),
    ];
    lines.extend(report.all_peaks().filter_map(|peak @ &Peak { name, limit, max, .. }| {
        let (used, tick) = max?;
        let percent = peak.percent();
        Some(format!("{name:18}{used:10}{limit:11}{percent:7.1}%{tick:9}"))
    }));
    if report.all_peaks().any(|peak| peak.max.is_none()) {
        lines.push("\nFuel and memory are metered only in a cartridge or a source folder.".into());
    }
    lines.join("\n")
}
