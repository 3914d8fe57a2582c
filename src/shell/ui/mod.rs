//! How the shell looks. Nothing here changes what it does.
//!
//! Every picture has a palette of its own, so a screen is built up in full colour: a game or the
//! room, then layers that the console draws, with labels pasted between them.

mod boot;
mod filters;
mod hint;
mod launcher;
mod menu;
mod notices;
mod pages;
mod pictures;
mod prompts;
mod status;
mod trouble;
mod widgets;

use dotori_machine::{Canvas, Game, Image};
use dotori_sdk::prelude::*;

use self::filters::FlashGuard;
pub use self::{boot::BOOT_TICKS, launcher::shelf_label, pages::state_picture};
use super::{
    Console, Scene, chimes::assets, input::Controls, menu::Menu, play::Session, rebuilds::Rebuilds,
};

/// All that can be seen of the shell.
pub(super) struct View<'a> {
    pub console: &'a Console,
    pub controls: &'a Controls,
    pub scene: &'a Scene,
    pub menu: Option<&'a Menu>,
    pub rebuilds: &'a Rebuilds,
    pub hint_ticks: u32,
    pub shows_usage: bool,
    pub is_away: bool,
}

/// The window's icon: its side, and its RGBA pixels.
pub fn icon() -> (u32, Vec<u8>) {
    let sheet = image::load_from_memory(include_bytes!("../../../assets/shell/mascot.png"));
    let side = assets::mascot::STILL.size().w as u32;
    (
        side,
        sheet
            .map(|sheet| sheet.crop_imm(0, 0, side, side).into_rgba8().into_raw())
            .unwrap_or_default(),
    )
}

/// Keeps the buffers that every frame uses.
pub struct Painter {
    canvas: Canvas,
    image: Image,
    /// The demo at half size.
    television: Image,
    flash_guard: Option<FlashGuard>,
}

impl Painter {
    pub fn new(firmware: &Game) -> Self {
        let image = |size: Size| Image::new(size.w as u32, size.h as u32, Rgb::default());
        Self {
            canvas: Canvas::for_game(firmware),
            image: image(SCREEN.size()),
            television: image(launcher::TELEVISION.size()),
            flash_guard: None,
        }
    }

    pub(super) fn paint(&mut self, view: &View<'_>) -> &Image {
        match view.scene {
            Scene::Boot(ticks) => self.background(|screen| boot::draw(screen, *ticks)),
            Scene::Launcher(launcher) => self.launcher(launcher, view),
            Scene::Building(_) => self.background(trouble::draw_building),
            Scene::Playing(session) => self.game(session, view),
        }
        if let Some(error) = &view.rebuilds.error {
            self.layer(|screen| trouble::draw_build_error(screen, error));
        }
        if let Some(menu) = view.menu {
            self.menu(menu, view);
        }
        let shown = view.console.notices.shown();
        if !shown.is_empty() {
            self.layer(|screen| notices::draw(screen, shown));
        }

        let settings = view.console.settings();
        filters::aid_colors(&mut self.image, settings.color_aid);
        if settings.reduce_flashing {
            self.flash_guard.get_or_insert_with(FlashGuard::new).soften(&mut self.image);
        } else {
            self.flash_guard = None;
        }
        &self.image
    }

    /// Whether the same view would look different if it were painted again.
    pub fn is_fading(&self) -> bool {
        self.flash_guard.as_ref().is_some_and(FlashGuard::is_fading)
    }

    fn game(&mut self, session: &Session, view: &View<'_>) {
        match session.timeline().frame() {
            Some(frame) => frame.write_rgba(self.image.rgba_mut()),
            None => self.background(|_| {}),
        }
        if view.menu.is_some() {
            return;
        }
        if let Some((what, share)) = session.progress() {
            self.layer(|screen| status::draw_progress(screen, what, share));
        } else if let Some(crash) = session.timeline().crash() {
            pictures::dim(&mut self.image);
            self.layer(|screen| trouble::draw_crash(screen, crash, session, view));
        } else if view.hint_ticks > 0 {
            self.layer(|screen| hint::draw(screen, view));
        }
        if let Some(badge) = status::badge(session, view) {
            self.layer(|screen| status::draw_badge(screen, &badge));
        }
        if view.shows_usage {
            self.layer(|screen| {
                status::draw_usage(screen, session.cost(), session.timeline().history_bytes())
            });
        }
    }

    /// Draws a whole new picture. The console's own drawing is far inside every limit.
    fn background(&mut self, draw: impl FnOnce(&mut Screen)) {
        if let Ok(frame) = self.canvas.draw_on(Color::INK, 0, draw) {
            frame.write_rgba(self.image.rgba_mut());
        }
    }

    /// Draws over the picture.
    fn layer(&mut self, draw: impl FnOnce(&mut Screen)) {
        if let Ok(frame) = self.canvas.draw_on(Color::TRANSPARENT, 0, draw) {
            self.image.overlay(frame);
        }
    }
}
