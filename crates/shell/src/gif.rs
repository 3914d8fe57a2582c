//! Writes a run's frames as a GIF, holding only the last in memory.
//!
//! Viewers slow down any delay under 2/100 s, so 60 frames a second cannot be shown. It keeps every
//! second frame, with delays of 3/100 and 4/100 s that add up to real time.

use std::io::{self, Write};

use dotori_machine::Frame;
use dotori_sdk::{Color, Rect, Rgb, TICKS_PER_SECOND};
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

/// In hundredths of a second, as all times here are.
const SHORTEST_DELAY: u64 = 2;
/// A still picture is repeated this often, since a delay has only 16 bits.
const LONGEST_DELAY: u64 = 60_000;

/// A GIF that loops for ever. Give it one frame a tick.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    scale: usize,
    ticks: u64,
    /// The frame of an odd tick, which is shown only if it turns out to be the last.
    spare: Option<Frame>,
    /// What a viewer sees once `waiting` is drawn.
    shown: Option<Frame>,
    /// The newest picture and when it appears. Its delay is not known until the next.
    waiting: Option<(gif::Frame<'static>, u64)>,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF in which each pixel is `scale` pixels wide.
    pub fn new(out: W, scale: u32) -> io::Result<Self> {
        let scale = scale.max(1) as usize;
        let side = |pixels: usize| u16::try_from(pixels * scale).map_err(io::Error::other);
        let mut encoder =
            Encoder::new(out, side(Frame::WIDTH)?, side(Frame::HEIGHT)?, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, scale, ticks: 0, spare: None, shown: None, waiting: None })
    }

    /// Adds a sixtieth of a second.
    pub fn push(&mut self, frame: &Frame) -> io::Result<()> {
        self.ticks += 1;
        if self.spare.take().is_some() {
            return self.show(frame, time_of(self.ticks - 2));
        }
        self.spare = Some(frame.clone());
        Ok(())
    }

    /// Ends the GIF on the last frame given, of which there must be one.
    pub fn finish(mut self) -> io::Result<W> {
        if self.ticks == 0 {
            return Err(io::Error::other("a GIF needs at least one frame"));
        }
        let end = time_of(self.ticks);
        if let Some(last) = self.spare.take() {
            self.show(&last, end - SHORTEST_DELAY)?;
        }
        self.write_waiting(end)?;
        self.encoder.into_inner().map_err(as_io)
    }

    fn show(&mut self, frame: &Frame, at: u64) -> io::Result<()> {
        let changed = changed_pixels(self.shown.as_ref(), frame);
        let is_overdue = self.waiting.as_ref().is_some_and(|(_, since)| at - since > LONGEST_DELAY);
        let Some(area) = bounds(&changed).or(is_overdue.then_some(Rect::new(0, 0, 1, 1))) else {
            return Ok(());
        };
        self.write_waiting(at)?;
        // Leaving out what has not changed shrinks a still scene, but can grow a scrolling one.
        let patches = [None, Some(&changed[..])].map(|only| patch(frame, area, only, self.scale));
        let smallest = patches.into_iter().flatten().min_by_key(|patch| patch.buffer.len());
        self.waiting = smallest.map(|patch| (patch, at));
        self.shown = Some(frame.clone());
        Ok(())
    }

    fn write_waiting(&mut self, until: u64) -> io::Result<()> {
        let Some((mut picture, since)) = self.waiting.take() else { return Ok(()) };
        picture.delay = (until - since) as u16;
        self.encoder.write_lzw_pre_encoded_frame(&picture).map_err(as_io)
    }
}

fn time_of(ticks: u64) -> u64 {
    let rate = u64::from(TICKS_PER_SECOND);
    (ticks * 100 + rate / 2) / rate
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn palette(frame: &Frame) -> [Rgb; 256] {
    std::array::from_fn(|index| frame.rgb_of(Color::from_index(index as u8)))
}

/// For each pixel, whether it looks different. A fade changes colours and no index.
fn changed_pixels(before: Option<&Frame>, now: &Frame) -> Vec<bool> {
    let Some(before) = before else { return vec![true; now.indices().len()] };
    let old = palette(before);
    let new = palette(now);
    let pixels = before.indices().iter().zip(now.indices());
    pixels.map(|(&was, &is)| old[usize::from(was)] != new[usize::from(is)]).collect()
}

fn bounds(changed: &[bool]) -> Option<Rect> {
    let rows = changed.chunks(Frame::WIDTH).enumerate().filter_map(|(y, row)| {
        Some((row.iter().position(|&it| it)?, y, row.iter().rposition(|&it| it)?, y))
    });
    let (left, top, right, bottom) = rows.reduce(|a, b| (a.0.min(b.0), a.1, a.2.max(b.2), b.3))?;
    let [x, y, w, h] = [left, top, right - left + 1, bottom - top + 1].map(|n| n as i32);
    Some(Rect::new(x, y, w, h))
}

/// `area` of a frame, compressed, with a palette of just its own colours. Given `only`, other
/// pixels are transparent, unless there is no index to spare for that.
fn patch(
    frame: &Frame,
    area: Rect,
    only: Option<&[bool]>,
    scale: usize,
) -> Option<gif::Frame<'static>> {
    let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|n| n as usize);
    let mut colors = if only.is_some() { vec![[0; 3]] } else { Vec::new() };
    let mut local = [None; 256];
    let mut pixels = Vec::with_capacity(w * h * scale * scale);
    for row in y..y + h {
        let start = pixels.len();
        for at in row * Frame::WIDTH + x..row * Frame::WIDTH + x + w {
            let index = frame.indices()[at];
            let entry = match local[usize::from(index)] {
                _ if only.is_some_and(|changed| !changed[at]) => 0,
                Some(entry) => entry,
                None => {
                    let entry = colors.len();
                    let rgb = frame.rgb_of(Color::from_index(index));
                    colors.push([rgb.r, rgb.g, rgb.b]);
                    *local[usize::from(index)].insert(u8::try_from(entry).ok()?)
                }
            };
            pixels.resize(pixels.len() + scale, entry);
        }
        for _ in 1..scale {
            pixels.extend_from_within(start..start + w * scale);
        }
    }
    let [left, top, width, height] = [x, y, w, h].map(|n| (n * scale) as u16);
    let mut patch = gif::Frame {
        left,
        top,
        width,
        height,
        dispose: DisposalMethod::Keep,
        transparent: only.map(|_| 0),
        palette: Some(colors.into_flattened()),
        buffer: pixels.into(),
        ..gif::Frame::default()
    };
    patch.make_lzw_pre_encoded();
    Some(patch)
}

#[cfg(test)]
mod tests;
