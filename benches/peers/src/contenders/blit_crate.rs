//! The `blit` crate, which copies 32-bit pictures and has no palette.

use blit::{Blit, BlitBuffer, BlitOptions, geom::Size};
use dotori_sdk::{SCREEN, abi::Bitmap};

use super::{AREA, Work, job};
use crate::scene::{KEY, Scene};

pub fn work(scene: &Scene) -> Option<Box<dyn Work + '_>> {
    let (art, stamps) = scene.baked().filter(|_| !scene.needs_palette())?;
    let buffer = |bitmap: &Bitmap| {
        let argb = |&index: &u8| if index == KEY { 0 } else { 0xff00_0000 | u32::from(index) };
        BlitBuffer::from_iter(bitmap.pixels.iter().map(argb), bitmap.w, 128)
    };
    let buffers: Vec<_> = art.iter().map(buffer).collect();
    let indices = |screen: &Vec<u32>| Some(screen.iter().map(|&argb| argb as u8).collect());
    Some(job(vec![0; AREA], indices, move |screen| {
        for &(picture, at) in &stamps {
            let options = BlitOptions::new_position(at.x, at.y);
            buffers[picture].blit(screen, Size::new(SCREEN.w, SCREEN.h), &options);
        }
    }))
}
