//! A way to make the console itself panic.

use std::sync::atomic::{AtomicBool, Ordering};

use dotori_sdk::prelude::*;

static IS_ARMED: AtomicBool = AtomicBool::new(false);

/// Stores its tick. After `a` it panics once when it is dropped, which no guard around carts sees.
#[derive(Clone)]
pub struct Fragile;
dotori_sdk::cart!(Fragile, id = "fragile");

impl Cart for Fragile {
    fn new(ctx: &mut Context) -> Self {
        let ticks: u32 = ctx.load("ticks").unwrap_or(0);
        ctx.log(format_args!("started with {ticks}"));
        Self
    }

    fn update(&mut self, ctx: &mut Context) {
        let tick = ctx.tick();
        ctx.store("ticks", &tick);
        if ctx.pad(0).pressed(Button::A) {
            static WAS_ARMED: AtomicBool = AtomicBool::new(false);
            IS_ARMED.store(!WAS_ARMED.swap(true, Ordering::Relaxed), Ordering::Relaxed);
            ctx.log(format_args!("armed on {tick}"));
        }
    }

    fn draw(&self, _: &mut Screen) {}
}

impl Drop for Fragile {
    fn drop(&mut self) {
        assert!(!IS_ARMED.swap(false, Ordering::Relaxed), "the fragile cart was dropped");
    }
}
