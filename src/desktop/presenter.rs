//! Puts the picture in the window: on the GPU if there is one that works, or else on the CPU.

use std::{env, num::NonZeroU32, path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, bail};
use dotori_machine::Image;
use winit::window::Window;

use super::{gpu::Gpu, viewport::Viewport};
use crate::terminal;

/// A frame can fail while the window is resized. This many in a row mean that it will not mend.
const MOST_FAILURES: u32 = 30;

type Cpu = softbuffer::Surface<Arc<Window>, Arc<Window>>;

enum Way {
    Gpu(Box<Gpu>),
    Cpu(Cpu),
}

pub struct Presenter {
    window: Arc<Window>,
    /// `None` only while one way gives the window up to the other.
    way: Option<Way>,
    failures: u32,
}

impl Presenter {
    pub fn new(window: Arc<Window>) -> Result<Self> {
        let gpu = || Gpu::new(window.clone()).map(Box::new);
        let way = match env::var("DOTORI_PRESENTER").unwrap_or_default().as_str() {
            "" if !has_session() => cpu(&window)?,
            // A simulated GPU takes several times the work of scaling the picture here.
            "" => match gpu().ok().filter(|gpu| !gpu.is_software()) {
                Some(gpu) => Way::Gpu(gpu),
                None => cpu(&window)?,
            },
            "gpu" => Way::Gpu(gpu().context("DOTORI_PRESENTER asks for a GPU, and none works")?),
            "cpu" => cpu(&window)?,
            other => bail!("DOTORI_PRESENTER is `{other}`. Set it to `gpu` or `cpu`, or unset it"),
        };
        Ok(Self { window, way: Some(way), failures: 0 })
    }

    pub fn present(&mut self, image: &Image, viewport: Viewport, scanlines: bool) -> Result<()> {
        self.window.pre_present_notify();
        let presented = match &mut self.way {
            Some(Way::Gpu(gpu)) => gpu.present(image.rgba(), viewport, scanlines),
            Some(Way::Cpu(surface)) => present_on_cpu(surface, image, viewport, scanlines),
            None => Ok(()),
        };
        let Err(error) = presented else {
            self.failures = 0;
            return Ok(());
        };
        self.failures += 1;
        if self.failures == MOST_FAILURES {
            if !matches!(self.way.take(), Some(Way::Gpu(_))) {
                return Err(error);
            }
            terminal::warn(format_args!("the GPU has failed, so the CPU takes over: {error}"));
            (self.way, self.failures) = (Some(cpu(&self.window)?), 0);
        }
        self.window.request_redraw();
        Ok(())
    }
}

/// Without a session's folder, as in a container, GPU drivers print errors as they try Wayland.
fn has_session() -> bool {
    let folder = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    !cfg!(target_os = "linux") || Path::new(&folder).is_absolute()
}

fn cpu(window: &Arc<Window>) -> Result<Way> {
    let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
    Cpu::new(&context, window.clone()).map(Way::Cpu).map_err(cannot_draw)
}

fn present_on_cpu(surface: &mut Cpu, image: &Image, viewport: Viewport, lines: bool) -> Result<()> {
    let side = |length: i32| NonZeroU32::new(length as u32).unwrap_or(NonZeroU32::MIN);
    surface.resize(side(viewport.window.w), side(viewport.window.h)).map_err(cannot_draw)?;
    let mut buffer = surface.buffer_mut().map_err(cannot_draw)?;
    viewport.paint(image.rgba(), lines, &mut buffer);
    buffer.present().map_err(cannot_draw)
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window ({error}). `dotori render` needs no window")
}
