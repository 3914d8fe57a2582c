//! A cart's palette, sprites and fonts.

use dotori_sdk::{
    Rgb,
    abi::{Bitmap, CONSOLE_PALETTE, FontData, builtin_fonts},
};

use crate::{Fault, frame::Palette};

pub(crate) struct Art {
    pub(super) palette: Palette,
    sprites: Vec<Bitmap>,
    fonts: Vec<FontData>,
}

impl Art {
    pub(crate) fn new(colors: &[Rgb], sprites: Vec<Bitmap>, fonts: Vec<FontData>) -> Self {
        let mut palette = [[0, 0, 0, 255]; 256];
        let colors = CONSOLE_PALETTE.iter().map(|(_, rgb)| rgb).chain(colors);
        for (entry, rgb) in palette.iter_mut().zip(colors) {
            *entry = [rgb.r, rgb.g, rgb.b, 255];
        }
        Self { palette, sprites, fonts: builtin_fonts().into_iter().chain(fonts).collect() }
    }

    pub(super) fn sprite(&self, id: u32) -> Result<&Bitmap, Fault> {
        let missing = || Fault::bad_command(format_args!("there is no sprite {id}"));
        self.sprites.get(id as usize).ok_or_else(missing)
    }

    pub(super) fn font(&self, id: u16) -> Result<&FontData, Fault> {
        let missing = || Fault::bad_command(format_args!("there is no font {id}"));
        self.fonts.get(usize::from(id)).ok_or_else(missing)
    }
}
