//! The window, kept as the shell wishes it.

use std::sync::Arc;

use anyhow::{Context, Result};
use dotori_machine::Image;
use dotori_sdk::SCREEN;
use winit::{
    dpi::PhysicalSize,
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::{Fullscreen, Icon},
};

use super::{presenter::Presenter, viewport::Viewport};
use crate::shell::{self, Look};

pub struct Window {
    presenter: Presenter,
    window: Arc<winit::window::Window>,
    look: Look,
    /// The scale that it was last sized for. A change made in fullscreen waits for its end.
    scale: u32,
    title: String,
}

impl Window {
    pub fn open(desktop: &ActiveEventLoop, look: Look, title: &str) -> Result<Self> {
        let monitor = desktop.primary_monitor().or_else(|| desktop.available_monitors().next());
        let (side, icon) = shell::icon();
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_window_icon(Icon::from_rgba(icon, side, side).ok())
            .with_inner_size(size(look.scale, monitor))
            .with_min_inner_size(size(1, None))
            .with_fullscreen(fullscreen(look));
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "dotori", "dotori");
        let window = Arc::new(desktop.create_window(attributes).context("cannot open a window")?);
        // An input method would swallow the keys.
        window.set_ime_allowed(false);
        window.set_cursor_visible(look.cursor);
        Ok(Self {
            presenter: Presenter::new(window.clone())?,
            window,
            look,
            scale: look.scale,
            title: title.into(),
        })
    }

    pub fn follow(&mut self, look: Look, title: &str) {
        let was = std::mem::replace(&mut self.look, look);
        if look.fullscreen != was.fullscreen {
            self.window.set_fullscreen(fullscreen(look));
        }
        if look.scale != self.scale && !look.fullscreen {
            self.scale = look.scale;
            self.window.set_maximized(false);
            let _ = self.window.request_inner_size(size(look.scale, self.window.current_monitor()));
        }
        if look.cursor != was.cursor {
            self.window.set_cursor_visible(look.cursor);
        }
        if title != self.title {
            self.window.set_title(title);
            title.clone_into(&mut self.title);
        }
    }

    /// Asks the system, since not every change of size sends an event.
    pub fn viewport(&self) -> Option<Viewport> {
        let size = self.window.inner_size();
        Viewport::new(size.width, size.height)
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn present(&mut self, image: &Image, viewport: Viewport) -> Result<()> {
        self.presenter.present(image, viewport, self.look.scanlines)
    }
}

fn fullscreen(look: Look) -> Option<Fullscreen> {
    look.fullscreen.then_some(Fullscreen::Borderless(None))
}

fn size(scale: u32, monitor: Option<MonitorHandle>) -> PhysicalSize<u32> {
    let monitor = monitor.map(|monitor| monitor.size()).unwrap_or_default();
    let scale =
        if scale > 0 { scale } else { Viewport::scale_for_monitor(monitor.width, monitor.height) };
    PhysicalSize::new(SCREEN.w as u32 * scale, SCREEN.h as u32 * scale)
}
