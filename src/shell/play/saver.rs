//! Keeps a running cart's save on disk, without making the game wait.

use anyhow::Result;

use crate::{
    shell::{notices::Notices, worker::Worker},
    storage::SaveFile,
};

/// Ticks between writes, for a cart that saves all the time.
const REST: u32 = 30;
/// Ticks before another try at a disk that failed.
const REST_AFTER_FAILURE: u32 = 300;

/// What was to be written, and whether it displaced another console's save.
type Written = (Vec<u8>, Result<bool>);

pub struct Saver {
    file: SaveFile,
    /// What this console last read or wrote.
    known: Vec<u8>,
    worker: Worker<Written>,
    rest: u32,
    failing: bool,
}

impl Saver {
    /// Reads the save. If that fails the cart starts with none, and the file is left alone.
    pub fn open(file: SaveFile, notices: &mut Notices) -> Self {
        let (known, remark) = file.load().unwrap_or_else(|error| {
            (Vec::new(), Some(format!("{error:#}. Playing on without the save")))
        });
        remark.into_iter().for_each(|remark| notices.problem(remark));
        Self { file, known, worker: Worker::default(), rest: 0, failing: false }
    }

    pub fn known(&self) -> &[u8] {
        &self.known
    }

    pub fn file(&self) -> &SaveFile {
        &self.file
    }

    /// Call this on every tick with the cart's save.
    pub fn keep(&mut self, save: &[u8], notices: &mut Notices) {
        if let Some(written) = self.worker.poll() {
            self.note(written, notices);
        }
        self.rest = self.rest.saturating_sub(1);
        if self.rest == 0 && !self.worker.is_busy() && save != self.known {
            let (file, known, save) = (self.file.clone(), self.known.clone(), save.to_vec());
            self.worker.submit(move || {
                let stored = file.store(&known, &save);
                (save, stored)
            });
        }
    }

    /// Writes the save now, and waits for the disk.
    pub fn flush(&mut self, save: &[u8], notices: &mut Notices) {
        if let Some(written) = self.worker.wait() {
            self.note(written, notices);
        }
        if save != self.known {
            self.note((save.into(), self.file.store(&self.known, save)), notices);
        }
    }

    /// Whether more ticks would achieve nothing.
    pub fn is_settled(&self, save: &[u8]) -> bool {
        !self.worker.is_busy() && (self.failing || save == self.known)
    }

    fn note(&mut self, (save, stored): Written, notices: &mut Notices) {
        match &stored {
            Ok(true) => {
                notices.problem("another console changed this save. Its version is a backup")
            }
            Ok(false) if self.failing => notices.say("Saving works again"),
            Err(error) if !self.failing => {
                notices.problem(format_args!("{error:#}. Playing on without saving"));
            }
            _ => {}
        }
        self.failing = stored.is_err();
        self.rest = if self.failing { REST_AFTER_FAILURE } else { REST };
        if !self.failing {
            self.known = save;
        }
    }
}
