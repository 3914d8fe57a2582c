//! A replay's text. One that is accepted must read back from its own text unchanged.
#![no_main]

use dotori_fuzz::{check_message, seeds};
use dotori_machine::Replay;

fn write_corpus() {
    seeds::write_corpus("replay", seeds::all("replay"));
}

libfuzzer_sys::fuzz_target!(init: write_corpus(), |input: &[u8]| {
    if let Ok(replay) = Replay::from_bytes(input).map_err(check_message) {
        check(replay);
    }
});

fn check(mut replay: Replay) {
    assert_eq!(replay.to_string().parse().as_ref(), Ok(&replay));
    replay.truncate(replay.ticks() / 2);
    assert_eq!(replay.to_string().parse(), Ok(replay));
}
