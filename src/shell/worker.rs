//! Slow work, done in order on a thread of its own so that no frame waits for it.

use std::{
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
};

type Job<T> = Box<dyn FnOnce() -> T + Send>;

/// A queue of jobs that each give a `T`. Its thread starts with the first job.
pub struct Worker<T> {
    thread: Option<(Sender<Job<T>>, Receiver<T>)>,
    unfinished: usize,
}

impl<T> Default for Worker<T> {
    fn default() -> Self {
        Self { thread: None, unfinished: 0 }
    }
}

impl<T: Send + 'static> Worker<T> {
    pub fn submit(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        let (jobs, _) = self.thread.get_or_insert_with(|| {
            let ((jobs, queue), (done, results)) = (mpsc::channel::<Job<T>>(), mpsc::channel());
            thread::spawn(move || queue.iter().try_for_each(|job| done.send(job())));
            (jobs, results)
        });
        self.unfinished += usize::from(jobs.send(Box::new(job)).is_ok());
    }

    pub fn is_busy(&self) -> bool {
        self.unfinished > 0
    }

    /// The next result, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        self.take(Receiver::try_recv)
    }

    /// The next result, once it is ready, or `None` if there is no job.
    pub fn wait(&mut self) -> Option<T> {
        self.take(|results| results.recv().map_err(|_| TryRecvError::Disconnected))
    }

    fn take(&mut self, receive: impl Fn(&Receiver<T>) -> Result<T, TryRecvError>) -> Option<T> {
        let (_, results) = self.thread.as_ref().filter(|_| self.is_busy())?;
        let result = receive(results);
        match result {
            Ok(_) => self.unfinished -= 1,
            Err(TryRecvError::Empty) => {}
            // A job panicked, and has said so. The next one gets a new thread.
            Err(TryRecvError::Disconnected) => *self = Self::default(),
        }
        result.ok()
    }
}
