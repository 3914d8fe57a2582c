//! Sends the console's sound to the sound card, if there is one.
//!
//! `queue` and `watch` decide, and are tested with no device. `card` does as they say.

mod card;
mod feed;
mod filter;
mod queue;
mod watch;

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU8, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use self::{
    card::Card,
    feed::{Feed, Tick},
    watch::{Loss, Watch},
};
use crate::terminal;

/// Ticks that can wait for a card that has stopped asking. Later ones are dropped.
const MAX_WAITING: usize = 32;
const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// Long enough for the last sound to play and fade.
const TAIL: Duration = Duration::from_millis(70);

/// The way to the sound card. No call waits for it, and none fails.
pub struct Speaker(Option<Connection>);

struct Connection {
    ticks: SyncSender<Tick>,
    feed: Arc<Feed>,
    quit: SyncSender<()>,
    /// Closed when the thread has let go of the card.
    done: Receiver<()>,
}

impl Speaker {
    /// Starts looking for a card on another thread, since opening one can take seconds.
    pub fn open() -> Self {
        let (ticks, waiting) = mpsc::sync_channel(MAX_WAITING);
        let (quit, told_to_quit) = mpsc::sync_channel(1);
        let (running, done) = mpsc::sync_channel(0);
        let feed = Arc::new(Feed { ticks: Mutex::new(waiting), percent: AtomicU8::new(100) });
        let connection = Connection { ticks, feed: feed.clone(), quit, done };
        let started = thread::Builder::new().name("sound".into()).spawn(move || {
            keep_playing(&feed, &told_to_quit);
            drop(running);
        });
        Self(started.inspect_err(warn).ok().map(|_| connection))
    }

    /// A speaker that never touches a card.
    pub fn muted() -> Self {
        Self(None)
    }

    /// Queues a tick's sound. When ticks stop coming, as in a pause, the sound fades by itself.
    pub fn push(&self, samples: &Tick) {
        if let Some(connection) = &self.0 {
            _ = connection.ticks.try_send(*samples);
        }
    }

    /// From 0 to 100, in steps that sound about even.
    pub fn set_volume(&self, percent: u8) {
        if let Some(connection) = &self.0 {
            connection.feed.percent.store(percent.min(100), Ordering::Relaxed);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        _ = self.quit.try_send(());
        // A card that hangs must not keep the console from closing.
        _ = self.done.recv_timeout(TAIL * 4);
    }
}

fn warn(cause: &impl std::fmt::Display) {
    terminal::warn(format_args!("{cause}. Playing on with no sound"));
}

/// Opens the card, and opens it again whenever it is lost.
fn keep_playing(feed: &Arc<Feed>, quit: &Receiver<()>) {
    let quits_within = |time| quit.recv_timeout(time) != Err(RecvTimeoutError::Timeout);
    let mut watch = Watch::default();
    loop {
        let loss = match Card::open(feed) {
            Err(cause) => Loss::Absent(cause.to_string()),
            Ok(card) => loop {
                let since = Instant::now();
                if quits_within(CHECK_INTERVAL) {
                    return thread::sleep(TAIL);
                }
                if let Some(loss) = watch.check(since.elapsed(), card.take_status()) {
                    break loss;
                }
            },
        };
        let next = watch.lost(&loss);
        if next.warn {
            warn(&loss);
        }
        if quits_within(next.retry_in) {
            return;
        }
    }
}
