//! Slow work, done in order on a thread of its own so that no frame waits for it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

type Job = Box<dyn FnOnce() + Send>;

/// A queue of jobs. Its thread starts with the first one.
#[derive(Default)]
pub struct Worker(Option<Sender<Job>>);

impl Worker {
    pub fn submit(&mut self, job: impl FnOnce() + Send + 'static) {
        let jobs = self.0.get_or_insert_with(|| {
            let (jobs, queue) = mpsc::channel::<Job>();
            thread::spawn(move || {
                for job in queue {
                    // A panic has been printed, and must not cost the saves that come after it.
                    let _ = panic::catch_unwind(AssertUnwindSafe(job));
                }
            });
            jobs
        });
        // The thread outlives this sender.
        let _ = jobs.send(Box::new(job));
    }

    /// Waits until every job so far is done. Returns false if that takes longer than `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        if self.0.is_none() {
            return true;
        }
        let (done, is_done) = mpsc::channel();
        self.submit(move || _ = done.send(()));
        is_done.recv_timeout(timeout).is_ok()
    }
}
