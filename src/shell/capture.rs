//! Screenshots, GIFs and replays of the game alone, written in the background.

use std::io::Write;

use anyhow::Result;
use dotori_machine::{Game, Machine, Replay, Snapshot};
use dotori_sdk::TICKS_PER_SECOND;

use super::{Console, chimes::Chime, gif::GifWriter, play::Timeline};
use crate::{
    storage::{Aside, abbreviated, write_numbered},
    terminal,
};

const GIF_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Large enough that a viewer which smooths its pictures leaves the pixels crisp.
const SCREENSHOT_SCALE: u32 = 3;
const GIF_SCALE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Screenshot,
    Gif,
    Replay,
}

type Writer = Box<dyn FnOnce(&mut Aside) -> Result<()> + Send>;

impl Capture {
    /// Takes what is needed from the run as it is now. The rest happens on another thread.
    pub fn start(self, timeline: &Timeline, console: &mut Console) {
        let Some((ending, write)) = self.writer(timeline) else {
            return console.chimes.play(Chime::Refuse);
        };
        console.chimes.play(Chime::Shutter);
        let (folder, id) = (console.home.captures(), timeline.cart().game.info().id.clone());
        console.captures.submit(move || {
            let path = write_numbered(&folder, &id, ending, write)?;
            terminal::note(format_args!("Saved {}", path.display()));
            Ok(Some(format!("Saved {}", abbreviated(&path))))
        });
    }

    fn writer(self, timeline: &Timeline) -> Option<(&'static str, Writer)> {
        Some(match self {
            Self::Screenshot => {
                let frame = timeline.frame()?.clone();
                let png = move || frame.to_image().scaled(SCREENSHOT_SCALE).to_png();
                ("png", Box::new(move |file| Ok(file.write_all(&png()?)?)))
            }
            Self::Replay => {
                let replay = timeline.recording();
                ("replay", Box::new(move |file| Ok(write!(file, "{replay}")?)))
            }
            Self::Gif => {
                timeline.ensure_recorded().ok()?;
                let (game, mut replay) = (timeline.cart().game.clone(), timeline.recording());
                replay.truncate(timeline.tick().saturating_sub(timeline.crash().is_some().into()));
                let start = timeline.keyframe_before(replay.ticks().saturating_sub(GIF_TICKS))?;
                ("gif", Box::new(move |file| write_gif(&game, &start, &replay, file)))
            }
        })
    }
}

/// Plays the last seconds again, so that no frame has to be kept in case of a GIF.
fn write_gif(game: &Game, start: &Snapshot, replay: &Replay, out: impl Write) -> Result<()> {
    let mut machine = Machine::new(game, replay.seed(), replay.save_data())?;
    machine.restore(start)?;
    let mut gif = GifWriter::new(out, GIF_SCALE)?;
    if replay.ticks() == 0 {
        gif.push(machine.draw()?)?;
    }
    for tick in start.tick()..replay.ticks() {
        machine.update(replay.input(tick))?;
        if replay.ticks() - tick <= GIF_TICKS {
            gif.push(machine.draw()?)?;
        }
    }
    gif.finish()?;
    Ok(())
}
