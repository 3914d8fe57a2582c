//! A run of a sandboxed cart, as the machine drives it.

use std::{ops::Range, sync::Arc};

use dotori_machine::{
    Fault, Input,
    program::{Program, State},
};
use dotori_sdk::{
    PointerButton,
    abi::{
        PADS,
        limits::{PANIC_BYTES, SAVE_BYTES},
    },
};
use wasmi::{TypedFunc, WasmParams};

use super::{
    Sandbox,
    instance::{Call, Instance},
    snapshot::Snapshot,
};
use crate::limits;

/// What stays the same for a whole run, and is shared by its snapshots.
struct Origin {
    sandbox: Sandbox,
    /// Memory after `dotori_start`, which snapshots are differences from.
    memory: Box<[u8]>,
    panic: Range<usize>,
}

/// A started cart.
pub(super) struct Running {
    instance: Instance,
    origin: Arc<Origin>,
    last: Call,
}

/// A started cart at one moment.
struct Paused {
    origin: Arc<Origin>,
    snapshot: Snapshot,
}

impl Running {
    pub(super) fn start(sandbox: &Sandbox, seed: u64, save: &[u8]) -> Result<Self, Fault> {
        let mut instance = Instance::new(sandbox).map_err(Fault::trap)?;
        let mut panic = 0..0;
        if let Some(get_address) = instance.panic_address {
            let (address, _) = instance.run(get_address, (), limits::FUEL, &panic)?;
            panic = instance.span("panic buffer", address, PANIC_BYTES)?;
        }
        let mut save_length = 0;
        if let Some(get_address) = instance.save_address {
            let (address, _) = instance.run(get_address, (), limits::FUEL, &panic)?;
            // The whole buffer is checked, so that a mistake shows before there is a save.
            let buffer = instance.span("save buffer", address, SAVE_BYTES)?;
            let buffer = &mut instance.memory.data_mut(&mut instance.store)[buffer];
            for (cell, &byte) in buffer.iter_mut().zip(save) {
                *cell = byte;
            }
            save_length = save.len() as u32;
        }
        let last =
            instance.call(instance.start, (seed, save_length), limits::START_FUEL, &panic)?;
        let origin = Origin { sandbox: sandbox.clone(), memory: instance.bytes().into(), panic };
        Ok(Self { instance, origin: Arc::new(origin), last })
    }

    fn call<P: WasmParams>(&mut self, function: TypedFunc<P, u64>, params: P) -> Result<(), Fault> {
        self.last = self.instance.call(function, params, limits::FUEL, &self.origin.panic)?;
        Ok(())
    }
}

impl Program for Running {
    fn update(&mut self, input: Input) -> Result<(), Fault> {
        let pads = (0..PADS).map(|pad| u64::from(input.pad(pad).bits()) << (16 * pad)).sum();
        let [left, right] = [PointerButton::Left, PointerButton::Right]
            .map(|button| u32::from(input.pointer_held(button)));
        let pointer = input.pointer();
        self.call(self.instance.update, (pads, pointer.x, pointer.y, left | right << 1))
    }

    fn draw(&mut self) -> Result<(), Fault> {
        self.call(self.instance.draw, ())
    }

    fn commands(&self) -> &[u8] {
        &self.instance.bytes()[self.last.commands.clone()]
    }

    fn snapshot(&self) -> Box<dyn State> {
        let snapshot = Snapshot::of(&self.instance, &self.origin.memory);
        Box::new(Paused { origin: self.origin.clone(), snapshot })
    }

    fn fuel_used(&self) -> Option<u64> {
        Some(self.last.fuel)
    }

    fn memory_bytes(&self) -> Option<usize> {
        Some(self.instance.bytes().len())
    }
}

impl State for Paused {
    fn resume(&self) -> Result<Box<dyn Program>, Fault> {
        let origin = self.origin.clone();
        let instance = self
            .snapshot
            .restore(&origin.sandbox, &origin.memory)
            .map_err(|cause| Fault::trap(format!("its state could not be restored: {cause}")))?;
        Ok(Box::new(Running { instance, origin, last: Call::default() }))
    }

    fn size_bytes(&self) -> usize {
        size_of::<Self>() + self.snapshot.heap_bytes()
    }
}
