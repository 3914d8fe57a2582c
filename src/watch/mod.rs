//! Rebuilds a cart in the background whenever its folder changes.

mod survey;
#[cfg(test)]
mod tests;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::Result;

use self::survey::Survey;
use crate::{
    pack::{self, CompileError, Mode},
    storage::Loaded,
};

/// How often the folder is looked at. It must also be still for this long before a build.
const INTERVAL: Duration = Duration::from_millis(80);

/// What has become of the cart.
#[derive(Debug)]
pub enum Rebuild<T = Loaded> {
    /// A build has begun. One of the other two follows.
    Building,
    /// The cart as its files now describe it.
    Built(T),
    /// Why it does not build, as lines of plain text.
    Failed(String),
}

/// A watch on a cart's folder. Dropping it stops any build.
#[derive(Debug)]
pub struct Watcher<T = Loaded> {
    news: Receiver<Rebuild<T>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    /// Builds the cart at once, and again after each change.
    pub fn start(folder: &Path) -> Self {
        Self::with_builder(folder, |folder, stop| {
            Loaded::from_cartridge(pack::build(folder, Mode::Quick, stop)?)
        })
    }
}

impl<T: Send + 'static> Watcher<T> {
    fn with_builder(
        folder: &Path,
        build: impl FnMut(&Path, &AtomicBool) -> Result<T> + Send + 'static,
    ) -> Self {
        let (tell, news) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (folder, stopped) = (folder.to_path_buf(), stop.clone());
        let thread = thread::spawn(move || _ = watch(&folder, build, &stopped, &tell));
        Self { news, stop, thread: Some(thread) }
    }

    /// The oldest news that has not been taken. It never waits.
    pub fn poll(&self) -> Option<Rebuild<T>> {
        self.news.try_recv().ok()
    }

    /// The same, waiting up to `timeout` for some.
    pub fn wait(&self, timeout: Duration) -> Option<Rebuild<T>> {
        self.news.recv_timeout(timeout).ok()
    }
}

impl<T> Drop for Watcher<T> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            // A panic there has been printed already.
            _ = thread.join();
        }
    }
}

/// Runs until it is stopped or nobody is listening.
fn watch<T>(
    folder: &Path,
    mut build: impl FnMut(&Path, &AtomicBool) -> Result<T>,
    stop: &AtomicBool,
    tell: &Sender<Rebuild<T>>,
) -> Option<()> {
    let (mut last, mut is_stale) = (Survey::of(folder), true);
    while !stop.load(Ordering::Relaxed) {
        let began = Instant::now();
        let now = Survey::of(folder);
        // A huge folder is looked at less often, so that watching stays cheap.
        let rest = INTERVAL.max(began.elapsed() * 20);
        if now != last {
            (last, is_stale) = (now, true);
        } else if std::mem::take(&mut is_stale) {
            tell.send(Rebuild::Building).ok()?;
            let built = build(folder, stop);
            tell.send(built.map_or_else(|error| Rebuild::Failed(plain(&error)), Rebuild::Built))
                .ok()?;
        }
        thread::park_timeout(rest);
    }
    Some(())
}

fn plain(error: &anyhow::Error) -> String {
    let compiler = error.downcast_ref::<CompileError>().map(CompileError::to_string);
    compiler.unwrap_or_else(|| format!("error: {error:#}"))
}
