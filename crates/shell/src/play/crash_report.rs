//! Tells the terminal of a crash, and asks for a replay that brings it about again.

use anyhow::Result;
use dotori_machine::Crash;

use crate::{
    capture::Capture,
    request::{Message, Outbox, Request, Ticket},
    timeline::Timeline,
};

pub enum CrashReport {
    Writing(Ticket),
    /// With where it went.
    Written(String),
    /// With the cause.
    Failed(String),
}

impl CrashReport {
    pub fn start(crash: &Crash, timeline: &Timeline, outbox: &mut Outbox) -> Self {
        outbox.print(Message::Note(format!("error: {crash}")));
        match Capture::of_crash(crash, timeline) {
            Ok(capture) => Self::Writing(outbox.send(Request::SaveCapture(capture))),
            Err(error) => Self::finished(Err(error), outbox),
        }
    }

    pub fn finished(saved: Result<String>, outbox: &mut Outbox) -> Self {
        saved.map(Self::Written).unwrap_or_else(|error| {
            outbox.print(Message::Warning(format!("{error:#}")));
            Self::Failed(format!("{error:#}"))
        })
    }
}
