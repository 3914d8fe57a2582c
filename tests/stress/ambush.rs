//! Kills a console at a random moment of a write.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    mem::MaybeUninit,
    os::fd::OwnedFd,
    path::Path,
    process::Child,
    thread,
    time::Duration,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    fs::inotify::{self, CreateFlags, WatchFlags},
};

/// A watch on a folder. The kernel wakes it as a file changes, so that it is in time even on a
/// busy machine, and it assumes nothing about how files are written.
pub struct Ambush(OwnedFd);

impl Ambush {
    pub fn lay(folder: &Path) -> Self {
        fs::create_dir_all(folder).unwrap();
        let watch = inotify::init(CreateFlags::CLOEXEC).unwrap();
        let changes = WatchFlags::CREATE | WatchFlags::MODIFY | WatchFlags::MOVED_TO;
        inotify::add_watch(&watch, folder, changes | WatchFlags::DELETE).unwrap();
        Self(watch)
    }

    /// Sends `SIGKILL` up to a millisecond after one of the first `changes` changes to the folder.
    pub fn spring(self, changes: u64, console: &mut Child) {
        assert!(self.stirs_within(Duration::from_secs(60)), "the console did not write");
        let mut buffer = [MaybeUninit::uninit(); 1024];
        let mut reader = inotify::Reader::new(&self.0, &mut buffer);
        for _ in 0..=below(changes) {
            if reader.is_buffer_empty() && !self.stirs_within(Duration::from_millis(50)) {
                break;
            }
            reader.next().unwrap();
        }
        // Half of them come at once, since the gap between two system calls is that short.
        if below(2) == 0 {
            thread::sleep(Duration::from_micros(below(1000)));
        }
        console.kill().unwrap();
        console.wait().unwrap();
    }

    fn stirs_within(&self, time: Duration) -> bool {
        let watch = PollFd::new(&self.0, PollFlags::IN);
        poll(&mut [watch], Some(&time.try_into().unwrap())).unwrap() > 0
    }
}

fn below(limit: u64) -> u64 {
    RandomState::new().hash_one(0) % limit
}

/// The hidden files in a folder, which are writes that were cut short.
pub fn partial_files(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().display().to_string());
    names.filter(|name| name.starts_with('.')).collect()
}
