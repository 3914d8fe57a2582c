//! `dotori bench`.

use std::{
    hint::black_box,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use dotori_cartridge::limits::{FUEL, MEMORY_BYTES, START_FUEL};
use dotori_machine::{Crash, Machine, Replay};
use dotori_sdk::{
    TICKS_PER_SECOND,
    abi::limits::{COMMAND_BYTES, FRAME_PIXELS, SAVE_BYTES},
};
use serde_json::json;

use super::CART_HELP;
use crate::{storage::Library, terminal};

/// Time a replay with no window, and show how near the cart comes to each limit
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = CART_HELP)]
    cart: PathBuf,
    /// The replay to play. Its `check` lines are not compared
    #[arg(long, value_name = "FILE")]
    replay: PathBuf,
    /// Print an object, for other programs
    #[arg(long)]
    json: bool,
}

/// The most that the cart used of one limit.
struct Peak {
    key: &'static str,
    name: &'static str,
    limit: u64,
    /// How much and on which tick, or `None` for what a linked cart is not metered in.
    most: Option<(u64, u32)>,
}

impl Peak {
    fn new(key: &'static str, name: &'static str, limit: u64) -> Self {
        Self { key, name, limit, most: None }
    }

    fn note(&mut self, used: Option<u64>, tick: u32) {
        if used > self.most.map(|(most, _)| most) {
            self.most = used.map(|used| (used, tick));
        }
    }
}

struct Report {
    ticks: u32,
    total: Duration,
    slowest: (Duration, u32),
    start_fuel: Peak,
    /// In the order of [`Report::meter`].
    peaks: [Peak; 6],
}

pub fn run(args: Args, library: &Library) -> Result<()> {
    let (replay, name) = (Replay::load(&args.replay)?, args.replay.display());
    ensure!(replay.ticks() > 0, "{name} has no ticks to time. Add a line such as `600`");
    let game = library.load(&args.cart)?.game;
    let measure = || anyhow::Ok(Report::measure(replay.start(&game)?, &replay)?);
    let report = measure().with_context(|| name.to_string())?;
    terminal::print(if args.json { report.as_json() } else { report.as_text() })
}

impl Report {
    fn measure(mut machine: Machine, replay: &Replay) -> Result<Self, Crash> {
        let mut report = Self {
            ticks: replay.ticks(),
            total: Duration::ZERO,
            slowest: (Duration::ZERO, 0),
            start_fuel: Peak::new("start_fuel", "Fuel in new", START_FUEL),
            peaks: [
                Peak::new("update_fuel", "Fuel in update", FUEL),
                Peak::new("draw_fuel", "Fuel in draw", FUEL),
                Peak::new("memory_bytes", "Bytes of memory", MEMORY_BYTES as u64),
                Peak::new("command_bytes", "Bytes of commands", COMMAND_BYTES as u64),
                Peak::new("pixels", "Pixels touched", FRAME_PIXELS),
                Peak::new("save_bytes", "Bytes of save", SAVE_BYTES as u64),
            ],
        };
        report.start_fuel.note(machine.usage().fuel, 0);
        report.meter(&machine, None, None);
        for input in replay.inputs() {
            let began = Instant::now();
            machine.update(input)?;
            report.meter(&machine, machine.usage().fuel, None);
            black_box(machine.draw()?);
            black_box(machine.samples());
            let took = began.elapsed();
            report.meter(&machine, None, machine.usage().fuel);
            report.total += took;
            report.slowest = report.slowest.max((took, machine.tick()));
        }
        Ok(report)
    }

    fn meter(&mut self, machine: &Machine, update_fuel: Option<u64>, draw_fuel: Option<u64>) {
        let usage = machine.usage();
        let used = [
            update_fuel,
            draw_fuel,
            usage.memory_bytes.map(|bytes| bytes as u64),
            Some(usage.command_bytes as u64),
            Some(usage.pixels),
            Some(machine.save().len() as u64),
        ];
        self.peaks.iter_mut().zip(used).for_each(|(peak, used)| peak.note(used, machine.tick()));
    }

    fn all_peaks(&self) -> impl Iterator<Item = &Peak> {
        [&self.start_fuel].into_iter().chain(&self.peaks)
    }

    fn ticks_per_second(&self) -> f64 {
        f64::from(self.ticks) / self.total.max(Duration::from_nanos(1)).as_secs_f64()
    }

    fn as_json(&self) -> String {
        let peaks = self.all_peaks().map(|&Peak { key, limit, most, .. }| {
            let (used, tick) = most.unzip();
            (key.to_owned(), json!({ "used": used, "tick": tick, "limit": limit }))
        });
        let json = json!({
            "ticks": self.ticks,
            "seconds": self.total.as_secs_f64(),
            "ticks_per_second": self.ticks_per_second(),
            "slowest_tick": { "tick": self.slowest.1, "seconds": self.slowest.0.as_secs_f64() },
            "peaks": peaks.collect::<serde_json::Map<_, _>>(),
        });
        format!("{json:#}")
    }

    fn as_text(&self) -> String {
        let Self { ticks, total, slowest: (longest, slowest), .. } = self;
        let rate = self.ticks_per_second();
        let times = rate / f64::from(TICKS_PER_SECOND);
        let mut lines = vec![
            format!("{ticks} ticks in {total:.2?}: {rate:.0} a second, {times:.1} times real time"),
            format!("The slowest was tick {slowest}, at {longest:.2?}\n"),
            format!("{:18}{:>10}{:>11}{:>8}{:>9}", "", "Peak", "Limit", "Share", "On tick"),
        ];
        lines.extend(self.all_peaks().filter_map(|&Peak { name, limit, most, .. }| {
            let (used, tick) = most?;
            let percent = 100.0 * used as f64 / limit as f64;
            Some(format!("{name:18}{used:10}{limit:11}{percent:7.1}%{tick:9}"))
        }));
        if self.start_fuel.most.is_none() {
            lines.push(
                "\nFuel and memory are metered only in a cartridge or a source folder.".into(),
            );
        }
        lines.join("\n")
    }
}
