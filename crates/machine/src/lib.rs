//! Runs Dotori carts with no window: blitter, synth, replays and snapshot tests.
