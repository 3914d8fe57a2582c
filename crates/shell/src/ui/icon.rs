//! The window's icon.

use crate::firmware::assets::mascot;

/// Its side, and its RGBA pixels.
pub fn icon() -> (u32, Vec<u8>) {
    let sheet = image::load_from_memory(include_bytes!("../../assets/mascot.png"));
    let side = mascot::STILL.size().w as u32;
    let pixels = sheet.map(|sheet| sheet.crop_imm(0, 0, side, side).into_rgba8().into_raw());
    (side, pixels.unwrap_or_default())
}
