//! Plays a replay, and measures its speed and its use of each limit.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use dotori_cartridge::limits::{FUEL, MEMORY_BYTES, START_FUEL};
use dotori_machine::{Crash, Machine, Replay};
use dotori_sdk::abi::limits::{COMMAND_BYTES, FRAME_PIXELS, SAVE_BYTES};

/// The most that the cart used of one limit.
pub struct Peak {
    pub key: &'static str,
    pub name: &'static str,
    pub limit: u64,
    /// How much and on which tick, or `None` for what a linked cart is not metered in.
    pub max: Option<(u64, u32)>,
}

impl Peak {
    fn new(key: &'static str, name: &'static str, limit: u64) -> Self {
        Self { key, name, limit, max: None }
    }

    /// How much of the limit was used.
    pub fn percent(&self) -> f64 {
        self.max.map_or(0.0, |(used, _)| 100.0 * used as f64 / self.limit as f64)
    }

    fn note(&mut self, used: Option<u64>, tick: u32) {
        if used > self.max.map(|(max, _)| max) {
            self.max = used.map(|used| (used, tick));
        }
    }
}

pub struct Report {
    pub ticks: u32,
    pub total: Duration,
    pub slowest: (Duration, u32),
    start_fuel: Peak,
    /// In the order of [`Report::meter`].
    peaks: [Peak; 6],
}

impl Report {
    pub fn measure(mut machine: Machine, replay: &Replay) -> Result<Self, Crash> {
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
            Some(machine.save_data().len() as u64),
        ];
        for (peak, used) in self.peaks.iter_mut().zip(used) {
            peak.note(used, machine.tick());
        }
    }

    pub fn all_peaks(&self) -> impl Iterator<Item = &Peak> {
        [&self.start_fuel].into_iter().chain(&self.peaks)
    }

    pub fn ticks_per_second(&self) -> f64 {
        f64::from(self.ticks) / self.total.max(Duration::from_nanos(1)).as_secs_f64()
    }
}
