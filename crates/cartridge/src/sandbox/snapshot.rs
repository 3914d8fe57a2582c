//! A sandboxed cart's state: its globals, and the parts of memory that differ from its start.

use std::ops::Range;

use wasmi::Val;

use super::{PAGE_BYTES, Sandbox, instance::Instance};

/// Memory is compared in blocks, and a block that differs is compared again in lines.
const BLOCK_BYTES: usize = 2048;
const LINE_BYTES: usize = 32;

pub(super) struct Snapshot {
    globals: Box<[Val]>,
    memory_bytes: usize,
    /// Where memory differs from the origin's, which counts as zeros past its end.
    changed: Box<[Range<u32>]>,
    /// What is in those places, one after another.
    bytes: Box<[u8]>,
}

impl Snapshot {
    /// Takes a snapshot that keeps only the parts of memory that differ from `origin`.
    pub(super) fn of(instance: &Instance, origin: &[u8]) -> Self {
        let memory = instance.bytes();
        let changed = changed_ranges(origin, memory);
        let parts: Vec<_> = changed.iter().map(|part| &memory[widen(part)]).collect();
        Self {
            globals: instance.globals.iter().map(|global| global.get(&instance.store)).collect(),
            memory_bytes: memory.len(),
            bytes: parts.concat().into(),
            changed: changed.into(),
        }
    }

    /// Memory cannot shrink, so this makes a fresh instance. An error says why that failed.
    pub(super) fn restore(&self, sandbox: &Sandbox, origin: &[u8]) -> Result<Instance, String> {
        let mut instance = Instance::new(sandbox)?;
        let pages = (self.memory_bytes - instance.bytes().len()) as u64 / PAGE_BYTES;
        let Instance { store, memory, globals, .. } = &mut instance;
        memory.grow(&mut *store, pages).map_err(|cause| cause.to_string())?;
        for (global, value) in globals.iter().zip(&self.globals) {
            global.set(&mut *store, value.clone()).map_err(|cause| cause.to_string())?;
        }

        let memory = memory.data_mut(store);
        memory[..origin.len()].copy_from_slice(origin);
        let mut rest = &self.bytes[..];
        for part in &self.changed {
            let (bytes, after) = rest.split_at(part.len());
            memory[widen(part)].copy_from_slice(bytes);
            rest = after;
        }
        Ok(instance)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.globals) + size_of_val(&*self.changed) + self.bytes.len()
    }
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn changed_ranges(before: &[u8], now: &[u8]) -> Vec<Range<u32>> {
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
