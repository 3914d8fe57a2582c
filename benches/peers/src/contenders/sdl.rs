//! SDL2's software surfaces: 8 bits a pixel, one surface a picture, with run-length coding and without.

use dotori_sdk::{SCREEN, abi::Bitmap};
use sdl2::{
    pixels::{Color, Palette, PixelFormatEnum},
    rect::Rect,
    surface::Surface,
};

use super::{Work, job};
use crate::scene::{KEY, Scene};

fn gray(index: u8) -> Color {
    Color::RGB(index, index, index)
}

/// Surfaces with one palette are blitted with no lookup.
fn surface(w: usize, pixels: &[u8], colors: &[Color]) -> Result<Surface<'static>, String> {
    let mut surface = Surface::new(w as u32, (pixels.len() / w) as u32, PixelFormatEnum::Index8)?;
    surface.set_palette(&Palette::with_colors(colors)?)?;
    let pitch = surface.pitch() as usize;
    surface.with_lock_mut(|bytes| {
        for (to, from) in bytes.chunks_mut(pitch).zip(pixels.chunks(w)) {
            to[..w].copy_from_slice(from);
        }
    });
    Ok(surface)
}

fn read(surface: &Surface) -> Option<Vec<u8>> {
    Some(surface.with_lock(<[u8]>::to_vec))
}

pub fn setups(scene: &Scene) -> Result<Vec<Box<dyn Work + '_>>, String> {
    let grays: Vec<_> = (0..=255).map(gray).collect();
    let screen = || surface(super::WIDTH, &[0; super::AREA], &grays);
    if let Some((art, stamps)) = scene.baked() {
        let setup = |run_length: bool| {
            let keyed = |bitmap: &Bitmap| {
                let mut picture = surface(bitmap.w.into(), &bitmap.pixels, &grays)?;
                picture.set_color_key(bitmap.pixels.contains(&KEY), gray(KEY))?;
                if run_length {
                    picture.enable_RLE();
                }
                Ok(picture)
            };
            let pictures = art.iter().map(keyed).collect::<Result<Vec<_>, String>>()?;
            let stamps: Vec<_> =
                stamps.iter().map(|&(n, at)| (n, Rect::new(at.x, at.y, 1, 1))).collect();
            Ok(job(screen()?, read, move |screen| {
                for &(picture, at) in &stamps {
                    pictures[picture].blit(None, screen, at).expect("the surfaces are valid");
                }
            }))
        };
        return [true, false].into_iter().map(setup).collect();
    }
    Ok(match scene {
        Scene::Rects(rects) => vec![job(screen()?, read, move |screen| {
            for &(area, color) in rects {
                let area = Rect::new(area.x, area.y, area.w as u32, area.h as u32);
                screen.fill_rect(area, gray(color)).expect("the surface is valid");
            }
        })],
        Scene::Present { indices, palette } => {
            let colors: Vec<_> =
                palette.iter().map(|rgb| Color::RGB(rgb.r, rgb.g, rgb.b)).collect();
            let frame = surface(super::WIDTH, indices, &colors)?;
            let rgba = Surface::new(SCREEN.w as u32, SCREEN.h as u32, PixelFormatEnum::RGBA32)?;
            vec![job(rgba, read, move |rgba| {
                for _ in 0..scene.operations() {
                    frame.blit(None, rgba, None).expect("the surfaces are valid");
                }
            })]
        }
        _ => Vec::new(),
    })
}
