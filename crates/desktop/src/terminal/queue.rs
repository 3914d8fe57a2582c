//! Writes lines from a thread, so that a reader that has stopped holds nobody up.

use std::{
    io::Write,
    mem,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

/// How much of a cart's log may wait for the reader.
const MAX_LOG_BYTES: usize = 1 << 20;
/// The console's own messages have room beyond that, so a flood does not hide an error.
const MAX_BYTES: usize = 2 * MAX_LOG_BYTES;
/// Writes are small, so that even a slow reader is seen to make progress.
const CHUNK_BYTES: usize = 512;
/// A reader that takes nothing for this long is not waited for at exit.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub(super) enum Priority {
    Log,
    Message,
}

pub(super) struct WriteQueue(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: String,
    /// Lines that were dropped since the writer last took `waiting`.
    dropped_lines: usize,
    /// Bytes that the writer has taken and not yet written.
    unwritten_bytes: usize,
    chunks_written: u64,
}

impl State {
    fn has_work(&self) -> bool {
        !self.waiting.is_empty() || self.dropped_lines > 0
    }
}

impl WriteQueue {
    /// Starts the thread, which lasts as long as the process.
    pub(super) fn start(mut out: impl Write + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let queue = Self(shared.clone());
        thread::spawn(move || {
            loop {
                for chunk in shared.take().as_bytes().chunks(CHUNK_BYTES) {
                    // There is nowhere left to report a failure of stderr.
                    _ = out.write_all(chunk);
                    let mut state = shared.lock();
                    state.unwritten_bytes -= chunk.len();
                    state.chunks_written += 1;
                    shared.changed.notify_all();
                }
            }
        });
        queue
    }

    /// Adds whole lines, or counts them as dropped. It never waits for the reader.
    pub(super) fn push(&self, lines: &str, priority: Priority) {
        let mut state = self.0.lock();
        let has_room = match priority {
            // The log stays dropped until the gap is marked, so that the mark is in its place.
            Priority::Log => state.waiting.len() < MAX_LOG_BYTES && state.dropped_lines == 0,
            Priority::Message => state.waiting.len() < MAX_BYTES,
        };
        if has_room {
            state.waiting += lines;
        } else {
            state.dropped_lines += lines.lines().count();
        }
        self.0.changed.notify_all();
    }

    /// Waits until all is written, or the reader has stalled.
    pub(super) fn flush(&self) {
        let mut state = self.0.lock();
        while state.has_work() || state.unwritten_bytes > 0 {
            let before = state.chunks_written;
            let is_stalled = |state: &mut State| state.chunks_written == before;
            let waited = self.0.changed.wait_timeout_while(state, STALL_TIMEOUT, is_stalled);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            if state.chunks_written == before {
                return;
            }
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for something to write, and takes all that there is.
    fn take(&self) -> String {
        let waited = self.changed.wait_while(self.lock(), |state| !state.has_work());
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let mut text = mem::take(&mut state.waiting);
        let dropped = mem::take(&mut state.dropped_lines);
        if dropped > 0 {
            text += &format!("warning: stderr was not being read. Lines dropped: {dropped}\n");
        }
        state.unwritten_bytes = text.len();
        text
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader};

    use super::*;

    const MARK: &str = "warning: stderr was not being read. Lines dropped: ";

    fn numbered(number: usize) -> String {
        format!("{number:099}\n")
    }

    #[test]
    fn every_line_is_either_written_in_order_or_counted_and_an_error_survives() {
        let (reader, writer) = io::pipe().unwrap();
        let queue = WriteQueue::start(writer);
        for number in 0..50_000 {
            queue.push(&numbered(number), Priority::Log);
        }
        queue.push("error: the end\n", Priority::Message);
        // With no reader, this gives up.
        queue.flush();

        let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
        let mut next = 0;
        let mut dropped = 0;
        let mut saw_error = false;
        while next < 50_000 {
            let line = lines.next().unwrap();
            if let Some(count) = line.strip_prefix(MARK) {
                let count: usize = count.parse().unwrap();
                dropped += count;
                next += count;
            } else if line == "error: the end" {
                saw_error = true;
            } else {
                assert_eq!(line + "\n", numbered(next));
                next += 1;
            }
        }
        assert!(next == 50_000 && dropped > 25_000 && saw_error, "{next} {dropped} {saw_error}");
        queue.push("afresh\n", Priority::Log);
        assert_eq!(lines.next().unwrap(), "afresh");
    }

    #[test]
    fn a_flush_waits_for_all_that_is_queued() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let queue = WriteQueue::start(file.reopen().unwrap());
        let text: String = (0..10_000).map(numbered).collect();
        queue.push(&text, Priority::Log);
        queue.flush();
        assert!(std::fs::read_to_string(file.path()).unwrap() == text);
    }
}
