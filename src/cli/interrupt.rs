//! Lets Ctrl-C end a long job in good order, so that its unfinished file is removed.

use std::{
    process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use dotori_desktop::terminal::Interrupted;

/// How long a job has to notice. One that is blocked on a pipe never will.
const GRACE: Duration = Duration::from_secs(2);

pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Self {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = flag.clone();
        // This fails where a signal is being ignored, as under `nohup`, and that should stay so.
        _ = ctrlc::try_set_handler(move || {
            raised.store(true, Ordering::Relaxed);
            thread::sleep(GRACE);
            process::exit(Interrupted::CODE.into());
        });
        Self(flag)
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        if self.0.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}
