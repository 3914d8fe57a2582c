//! GIFs, played back as a viewer would.

use dotori_machine::{Canvas, Image};
use dotori_sdk::{Point, Screen};

use super::*;

fn frames(ticks: u32, draw: impl Fn(&mut Screen, i32)) -> Vec<Frame> {
    let mut canvas = Canvas::new();
    let frame = |tick| canvas.draw(tick, |screen| draw(screen, tick as i32)).unwrap().clone();
    (0..ticks).map(frame).collect()
}

fn encode<'a>(frames: impl IntoIterator<Item = &'a Frame>, scale: u32) -> Vec<u8> {
    let mut gif = GifWriter::new(Vec::new(), scale).unwrap();
    for frame in frames {
        gif.push(frame).unwrap();
    }
    gif.finish().unwrap()
}

struct Shown {
    picture: Image,
    area: Rect,
    delay: u32,
}

fn play(bytes: &[u8]) -> Vec<Shown> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(bytes).unwrap();
    let mut picture =
        Image::new(decoder.width().into(), decoder.height().into(), Rgb::hex(0xabcdef));
    let show = |patch: gif::Frame| {
        let [x, y, w, h] = [patch.left, patch.top, patch.width, patch.height].map(i32::from);
        let area = Rect::new(x, y, w, h);
        for (at, &[r, g, b, alpha]) in area.points().zip(patch.buffer.as_chunks().0) {
            if alpha > 0 {
                picture.set(at, Rgb::new(r, g, b));
            }
        }
        Shown { picture: picture.clone(), area, delay: patch.delay.into() }
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

fn walker(screen: &mut Screen, tick: i32) {
    screen.gradient(dotori_sdk::SCREEN, &[Color::NAVY, Color::PINK, Color::GOLD]);
    screen.fill_rect((10 + tick, 20, 4, 6), Color::WHITE);
}

#[test]
fn delays_are_never_under_two_hundredths_and_add_up_to_real_time() {
    let frames = frames(60, walker);
    for (ticks, hundredths) in [(1, 2), (2, 3), (3, 5), (4, 7), (5, 8), (7, 12), (9, 15), (60, 100)]
    {
        let shown = play(&encode(&frames[..ticks], 1));
        assert!(shown.iter().all(|shown| shown.delay >= 2), "{ticks} ticks");
        let total: u32 = shown.iter().map(|shown| shown.delay).sum();
        assert_eq!(total, hundredths, "{ticks} ticks");
        assert_eq!(shown.last().unwrap().picture, frames[ticks - 1].to_image());
    }
}

#[test]
fn only_the_changed_area_is_stored() {
    let shown = play(&encode(&frames(6, walker), 1));
    let areas: Vec<_> = shown.iter().map(|shown| shown.area).collect();
    assert_eq!(areas, [dotori_sdk::SCREEN, Rect::new(11, 20, 6, 6), Rect::new(13, 20, 6, 6)]);
}

#[test]
fn two_small_things_far_apart_cost_little() {
    let frames = frames(22, |screen, tick| {
        let mut rng = dotori_sdk::Rng::new(1);
        for _ in 0..4000 {
            screen.pixel(rng.point_in(dotori_sdk::SCREEN), Color::SKY);
        }
        screen.pixel((tick, 0), Color::RED);
        screen.pixel((319 - tick, 179), Color::RED);
    });
    let one = encode(&frames[..2], 1).len();
    let eleven = encode(&frames, 1).len();
    assert!(eleven < 3 * one, "one picture takes {one} bytes and eleven take {eleven}");
}

#[test]
fn a_still_picture_is_one_frame() {
    let frame = &frames(1, walker)[0];
    let shown = play(&encode([frame; 120], 1));
    assert_eq!(shown.iter().map(|shown| shown.delay).collect::<Vec<_>>(), [200]);
}

#[test]
fn a_still_longer_than_a_delay_can_hold_keeps_its_length() {
    let frame = &frames(1, walker)[0];
    let mut gif = GifWriter::new(Vec::new(), 1).unwrap();
    for _ in 0..3 {
        for _ in 0..2 {
            gif.push(frame).unwrap();
        }
        // The same as pushing the frame for 601 s, less the time that would take.
        gif.ticks += 601 * 60 - 2;
    }
    let shown = play(&gif.finish().unwrap());
    assert_eq!(shown.iter().map(|shown| shown.delay).sum::<u32>(), 3 * 60_100);
}

#[test]
fn fades_full_palettes_and_scaling_keep_every_colour() {
    let frames = frames(8, |screen, tick| {
        for index in 0..=254 {
            let color = Color::from_index(index);
            screen.set_rgb(color, Rgb::new(index, 255 - index, (tick / 4) as u8));
            screen.pixel(Point::new(index.into(), tick / 2), color);
        }
    });
    let shown = play(&encode(&frames, 2));
    let expected = [1, 3, 5, 7].map(|tick| frames[tick].to_image().scaled(2));
    assert!(shown.iter().map(|shown| &shown.picture).eq(&expected));
}

#[test]
fn a_full_disk_is_an_error() {
    let mut disk = [0; 100];
    let mut gif = GifWriter::new(&mut disk[..], 1).unwrap();
    gif.push(&frames(1, walker)[0]).unwrap();
    assert_eq!(gif.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
