//! Drawing with no cart, for menus and for tests of one drawing function.

use std::{fmt, sync::Arc};

use dotori_sdk::{Color, Screen, abi::Pack};

use crate::{
    Fault, Frame, Game,
    assets::Assets,
    blit::{Blitter, levels},
    log::Log,
};

/// A screen that any closure can draw on.
///
/// ```
/// # use dotori_machine::Canvas;
/// # use dotori_sdk::Color;
/// let mut canvas = Canvas::new();
/// let frame = canvas.draw(0, |screen| screen.pixel((3, 4), Color::RED))?;
/// assert_eq!(frame.color((3, 4)), Some(Color::RED));
/// # Ok::<(), dotori_machine::Fault>(())
/// ```
pub struct Canvas {
    assets: Arc<Assets>,
    screen: Screen,
    blitter: Blitter,
}

impl Canvas {
    /// Creates a canvas with the console's palette and fonts.
    pub fn new() -> Self {
        Self::from_pack(Pack::default())
    }

    /// Creates a canvas that also has a cart's art.
    pub fn for_game(game: &Game) -> Self {
        Self::with_assets(game.assets.clone())
    }

    #[doc(hidden)]
    pub fn from_pack(pack: Pack) -> Self {
        Self::with_assets(Arc::new(Assets::new(pack)))
    }

    /// Returns a copy of the canvas for each SIMD level that this CPU has, best first.
    #[doc(hidden)]
    pub fn at_each_level(&self) -> Vec<(&'static str, Self)> {
        let canvas = |level| Self {
            blitter: Blitter::with_level(level),
            ..Self::with_assets(self.assets.clone())
        };
        levels().into_iter().map(|(name, level)| (name, canvas(level))).collect()
    }

    /// Returns the frame that was drawn last.
    pub fn frame(&self) -> &Frame {
        self.blitter.frame()
    }

    fn with_assets(assets: Arc<Assets>) -> Self {
        Self { assets, screen: Screen::__new(), blitter: Blitter::new() }
    }

    /// Draws a frame on a black screen. Inside `draw`, [`Screen::tick`] returns `tick`.
    pub fn draw(&mut self, tick: u32, draw: impl FnOnce(&mut Screen)) -> Result<&Frame, Fault> {
        self.draw_on(Color::BLACK, tick, draw)
    }

    /// Draws a frame on `background`. On [`Color::TRANSPARENT`] it makes a layer for
    /// [`Image::overlay`](crate::Image::overlay).
    #[doc(hidden)]
    pub fn draw_on(
        &mut self,
        background: Color,
        tick: u32,
        draw: impl FnOnce(&mut Screen),
    ) -> Result<&Frame, Fault> {
        let commands = self.screen.__record(tick, draw);
        self.blitter.draw(commands, &self.assets.art, background.index(), &mut Log::default())?;
        Ok(self.blitter.frame())
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Canvas").field(self.frame()).finish()
    }
}
