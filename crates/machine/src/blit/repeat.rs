//! A sprite over and over.

use fearless_simd::Simd;

use super::{
    area::{Area, Spot},
    art::Source,
    lanes::WIDEST,
    posed::Pose,
    target::Target,
    tint::BLOCK,
};

/// The most pixels of copies that are joined into one sprite.
const JOINED: usize = 2048;

impl<S: Simd> Target<'_, S> {
    pub(super) fn repeat(&mut self, pose: &Pose, area: Area, scroll: Spot) {
        let shown = area.within(self.clip);
        if pose.is_empty() || shown.is_empty() {
            return;
        }
        let mut pose = Pose { degrees: 0, ..*pose };
        let (w, h) = pose.size;
        let left = shown.left - (shown.left - area.left + scroll.0).rem_euclid(w);
        let top = shown.top - (shown.top - area.top + scroll.1).rem_euclid(h);

        // The middle of a panel may be one pixel, which is far too little to draw at a time.
        let mut room;
        let copies = ((shown.right - left + w - 1) / w).min(JOINED as i64 / (w * h));
        if copies >= 4 && pose.is_upright() {
            room = [0; WIDEST + JOINED + BLOCK];
            pose.source = side_by_side(pose.source, copies, &mut room);
            pose.size.0 = pose.source.w;
        }

        let outer = std::mem::replace(&mut self.clip, shown);
        for y in (top..shown.bottom).step_by(h as usize) {
            for x in (left..shown.right).step_by(pose.size.0 as usize) {
                self.posed(&pose, (x, y));
            }
        }
        self.clip = outer;
    }
}

fn side_by_side<'a>(source: Source, copies: i64, room: &'a mut [u8]) -> Source<'a> {
    let width = source.w as usize;
    let pitch = (source.w * copies) as usize;
    let rows = source.texels[source.start..].chunks(source.pitch).take(source.h as usize);
    for (row, from) in room[WIDEST..].chunks_exact_mut(pitch).zip(rows) {
        row[..width].copy_from_slice(&from[..width]);
        let mut filled = width;
        while filled < pitch {
            let more = filled.min(pitch - filled);
            row.copy_within(..more, filled);
            filled += more;
        }
    }
    Source { texels: room, start: WIDEST, pitch, w: pitch as i64, h: source.h }
}
