//! Sixty ticks a second from a clock, however often it is asked.

use std::time::{Duration, Instant};

use dotori_sdk::TICKS_PER_SECOND;

/// After a longer stall the rest is dropped, so that the game never races to catch up.
const MAX_AT_ONCE: u32 = 6;

/// Counts ticks from one moment, so that no rounding adds up.
#[derive(Debug)]
pub struct Pacer {
    start: Instant,
    ticks: u64,
}

impl Pacer {
    /// A pacer whose first tick is due at `now`.
    pub fn new(now: Instant) -> Self {
        Self { start: now, ticks: 0 }
    }

    /// How many ticks to run now.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let nanos = now.saturating_duration_since(self.start).as_nanos();
        let reached = (nanos * u128::from(TICKS_PER_SECOND) / 1_000_000_000) as u64 + 1;
        let due = reached.saturating_sub(self.ticks);
        self.ticks += due;
        due.min(MAX_AT_ONCE.into()) as u32
    }

    /// When the next tick is due.
    pub fn next(&self) -> Instant {
        let nanos = (u128::from(self.ticks) * 1_000_000_000).div_ceil(TICKS_PER_SECOND.into());
        self.start + Duration::from_nanos(nanos as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_is_the_same_number_of_ticks_on_any_monitor() {
        for hertz in [24, 48, 59, 60, 75, 144] {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            let wakes =
                (0..=3600 * hertz).map(|frame| start + Duration::from_secs(frame) / hertz as u32);
            assert_eq!(wakes.map(|now| pacer.take_due(now)).sum::<u32>(), 216_001, "{hertz} Hz");
        }
    }

    #[test]
    fn waking_when_it_asks_gives_one_tick_each_time() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        for _ in 0..600 {
            let now = pacer.next();
            assert_eq!((pacer.take_due(now), pacer.take_due(now)), (1, 0));
        }
        assert_eq!(pacer.next() - start, Duration::from_secs(10));
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        assert_eq!(pacer.take_due(start + Duration::from_secs(600)), MAX_AT_ONCE);
        assert_eq!(pacer.take_due(pacer.next()), 1);
    }
}
