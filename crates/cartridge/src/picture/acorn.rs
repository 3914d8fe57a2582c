//! The console's emblem.

use dotori_sdk::{Color, Point, Screen};

const ROWS: [&str; 21] = [
    "..........##.....",
    ".........#b#.....",
    "........#b#......",
    ".....####b###....",
    "...##aaabbbbb##..",
    "..#aatabababbbb#.",
    ".#atababababbb#b#",
    ".#aababababb#bbb#",
    ".#babbbbbbbbb#b##",
    "..##############.",
    "..#ooooooooooaa#.",
    "..#gcygggggggoa#.",
    "..#gcygggggggoa#.",
    "..#gcgggggggooa#.",
    "..#gyggggggggoa#.",
    "...#ggggggggoa#..",
    "...#ggyggggooa#..",
    "....#gggggooa#...",
    ".....##oooa##....",
    ".......#oa#......",
    "........##.......",
];

/// Draws the acorn around `center`, with each of its pixels `scale` wide.
pub(super) fn draw(screen: &mut Screen, center: Point, scale: i32) {
    let corner = center - Point::new(18 * scale / 2, ROWS.len() as i32 * scale / 2);
    for (y, row) in (0..).zip(ROWS) {
        for (x, letter) in (0..).zip(row.bytes()) {
            let color = match letter {
                b'#' => Color::BARK,
                b'b' => Color::BROWN,
                b'a' => Color::ACORN,
                b't' => Color::TAN,
                b'o' => Color::ORANGE,
                b'g' => Color::GOLD,
                b'y' => Color::YELLOW,
                b'c' => Color::WHITE,
                _ => continue,
            };
            screen.fill_rect((corner.x + x * scale, corner.y + y * scale, scale, scale), color);
        }
    }
}
