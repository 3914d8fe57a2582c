//! A sandboxed cart's state: its globals, and the parts of memory that differ from its start.

use std::{ops::Range, sync::Arc};

use dotori_machine::{
    Fault,
    program::{Program, State},
};
use wasmi::Val;

use super::instance::{Instance, Origin, Running};

const PAGE_BYTES: usize = 1 << 16;
/// Memory is compared in blocks, and a block that differs is compared again in lines.
const BLOCK_BYTES: usize = 2048;
const LINE_BYTES: usize = 32;

pub(super) struct Snapshot {
    origin: Arc<Origin>,
    globals: Box<[Val]>,
    memory_bytes: usize,
    /// Where memory differs from the origin's, which counts as zeros past its end.
    changed: Box<[Range<u32>]>,
    /// What is in those places, one after another.
    bytes: Box<[u8]>,
}

impl Snapshot {
    pub(super) fn of(running: &Running) -> Self {
        let Running { instance, origin, .. } = running;
        let memory = instance.bytes();
        let changed = changes(&origin.memory, memory);
        let parts: Vec<_> = changed.iter().map(|part| &memory[widen(part)]).collect();
        Self {
            origin: origin.clone(),
            globals: instance.globals.iter().map(|global| global.get(&instance.store)).collect(),
            memory_bytes: memory.len(),
            bytes: parts.concat().into(),
            changed: changed.into(),
        }
    }
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn changes(before: &[u8], now: &[u8]) -> Vec<Range<u32>> {
    let before = before.as_chunks().0.iter().chain(std::iter::repeat(&[0; BLOCK_BYTES]));
    let blocks = now.as_chunks::<BLOCK_BYTES>().0.iter().zip(before);
    let mut changed: Vec<Range<u32>> = Vec::new();
    for (start, (now, before)) in (0..).step_by(BLOCK_BYTES).zip(blocks) {
        if now == before {
            continue;
        }
        let lines = now.chunks(LINE_BYTES).zip(before.chunks(LINE_BYTES));
        for (start, _) in (start..).step_by(LINE_BYTES).zip(lines).filter(|(_, (a, b))| a != b) {
            let end = start + LINE_BYTES as u32;
            match changed.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => changed.push(start..end),
            }
        }
    }
    changed
}

impl State for Snapshot {
    /// Memory cannot shrink, so this takes a fresh instance.
    fn resume(&self) -> Result<Box<dyn Program>, Fault> {
        let failed = |cause: &dyn std::fmt::Display| {
            Fault::trap(format!("its state could not be restored: {cause}"))
        };
        let mut instance = Instance::new(&self.origin.sandbox).map_err(|cause| failed(&cause))?;
        let pages = (self.memory_bytes - instance.bytes().len()) / PAGE_BYTES;
        let Instance { store, memory, globals, .. } = &mut instance;
        memory.grow(&mut *store, pages as u64).map_err(|cause| failed(&cause))?;
        for (global, value) in globals.iter().zip(&self.globals) {
            global.set(&mut *store, value.clone()).map_err(|cause| failed(&cause))?;
        }

        let memory = memory.data_mut(store);
        memory[..self.origin.memory.len()].copy_from_slice(&self.origin.memory);
        let mut rest = &self.bytes[..];
        for part in &self.changed {
            let bytes;
            (bytes, rest) = rest.split_at(part.len());
            memory[widen(part)].copy_from_slice(bytes);
        }
        Ok(Box::new(Running::resumed(instance, self.origin.clone())))
    }

    fn size_bytes(&self) -> usize {
        let lists = size_of_val(&*self.globals) + size_of_val(&*self.changed);
        size_of::<Self>() + lists + self.bytes.len()
    }
}
