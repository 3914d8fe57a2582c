//! Ends a test whose cart never returns, since a native build has no fuel to run out of.

use std::{
    io::{self, Write},
    process,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use crate::Phase;

/// The watchdog counts polls instead of time, so that a pause in a debugger counts as only one.
const MAX_POLLS: u32 = 30;
const POLL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Call {
    phase: Phase,
    tick: u32,
    polls: u32,
}

/// A thread that polls the call in progress, for as long as this value lives.
#[derive(Debug)]
pub(super) struct Watchdog {
    call: Arc<Mutex<Option<Call>>>,
    _alive: Sender<()>,
}

impl Watchdog {
    pub fn new() -> Self {
        let test = thread::current().name().unwrap_or("a test").to_owned();
        Self::start(POLL_INTERVAL, move |Call { phase, tick, .. }| {
            // A thread cannot be stopped alone, and `eprintln!` would be captured and lost.
            _ = writeln!(
                io::stderr(),
                "\nerror: {test}: the cart has been in `{phase}` on tick {tick} for {MAX_POLLS} \
                 seconds. Look for a loop that never ends"
            );
            process::exit(101);
        })
    }

    fn start(period: Duration, alarm: impl FnOnce(Call) + Send + 'static) -> Self {
        let call = Arc::default();
        let (_alive, dropped) = mpsc::channel();
        let watched = Arc::clone(&call);
        thread::spawn(move || {
            while dropped.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                if let Some(call) = lock(&watched).as_mut() {
                    call.polls += 1;
                    if call.polls > MAX_POLLS {
                        return alarm(*call);
                    }
                }
            }
        });
        Self { call, _alive }
    }

    pub fn watch<T>(&self, phase: Phase, tick: u32, call: impl FnOnce() -> T) -> T {
        *lock(&self.call) = Some(Call { phase, tick, polls: 0 });
        let result = call();
        *lock(&self.call) = None;
        result
    }
}

fn lock(call: &Mutex<Option<Call>>) -> MutexGuard<'_, Option<Call>> {
    call.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_call_that_does_not_return_raises_the_alarm() {
        let (alarm, raised) = mpsc::channel();
        let period = Duration::from_millis(2);
        let watchdog = Watchdog::start(period, move |call| alarm.send(call).unwrap());
        watchdog.watch(Phase::Update, 1, || {});
        assert_eq!(raised.recv_timeout(period * MAX_POLLS * 3), Err(RecvTimeoutError::Timeout));

        let stuck = watchdog.watch(Phase::Draw, 2, || raised.recv_timeout(Duration::from_secs(20)));
        assert_eq!(stuck, Ok(Call { phase: Phase::Draw, tick: 2, polls: MAX_POLLS + 1 }));
    }
}
