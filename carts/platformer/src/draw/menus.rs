//! The title, the map and the ending.

use dotori_sdk::prelude::*;

use super::{
    Scenery, backdrop, evening, things,
    widgets::{self, Time, centered, footer, panel},
};
use crate::{
    Course, Medal, Progress, Trail,
    assets::{self, hero, things::*},
    ending::Ending,
    rules::{Cell, Level, Stage, TILE},
    trail::{HOP_TICKS, PAGE},
};

/// Pixels between signposts.
const POST_GAP: i32 = 62;
/// The hero's relatives wear other coats.
const GREY: Recolor = Recolor::new(&[
    (color!(0xad4429), Color::GRAY),
    (color!(0xdf6f2e), Color::SILVER),
    (color!(0xf9a04c), Color::MIST),
    (Color::TEAL, Color::RED),
    (Color::AQUA, Color::PINK),
]);
const BROWN: Recolor = Recolor::new(&[
    (color!(0xad4429), Color::BROWN),
    (color!(0xdf6f2e), Color::ACORN),
    (color!(0xf9a04c), Color::TAN),
    (Color::TEAL, Color::PURPLE),
    (Color::AQUA, Color::ORCHID),
]);

/// A level with nobody in it.
fn stage(screen: &mut Screen, scenery: &Scenery, door_frame: u32) {
    scenery.draw_props(screen);
    things::doors(screen, scenery, door_frame);
    scenery.draw_ground(screen);
    things::cells(screen, scenery, &Stage::default(), &[]);
    things::water(screen, scenery);
}

fn full_hoard() -> u32 {
    Course::all().map(|course| u32::from(course.gold)).sum()
}

pub fn title(screen: &mut Screen, scenery: &Scenery, progress: &Progress) {
    let tick = screen.tick();
    backdrop::behind(screen, scenery.look, Point::new(228, 0));
    stage(screen, scenery, 0);
    screen.sprite(
        hero::IDLE.at(tick).anchor(Anchor::Bottom),
        scenery.level.start + Point::new(10, 21),
    );
    backdrop::weather(screen, scenery.look, Point::ZERO);

    let bob = math::round(1.5 * math::wave(tick, 160)) as i32;
    screen.sprite(assets::LOGO.anchor(Anchor::Top), (SCREEN.w / 2, 6 + bob));
    panel(screen, (92, 62, 136, 32));
    screen.text("Every jump costs an acorn", (SCREEN.w / 2, 68), centered(Color::TAN));
    let blink = if tick % 60 < 30 { Color::YELLOW } else { Color::WHITE };
    screen.text("Ⓐ Play", (SCREEN.w / 2, 80), centered(blink));

    panel(screen, (232, 142, 84, 23));
    screen.sprite(ACORN, (239, 147));
    screen.text(
        format_args!("Best {}/{}", progress.hoard(), full_hoard()),
        (254, 150),
        Color::CREAM,
    );
    footer(screen, "← → Run     Ⓐ Jump     Ⓑ Restart     Ⓧ Look");
}

/// The foot of the signpost at this place on the page, or of one just off either end.
fn post(level: &Level, place: i32) -> Point {
    let x = SCREEN.w / 2 + (place - PAGE as i32 / 2) * POST_GAP;
    let column = (x / TILE).clamp(0, level.size().w - 1);
    Point::new(x, (0..).take_while(|&y| level.cell(column, y) != Cell::Block).count() as i32 * TILE)
}

pub fn trail(screen: &mut Screen, trail: &Trail, progress: &Progress) {
    let (scenery, first) = (&trail.scenery, trail.chosen / PAGE * PAGE);
    let place = |number: usize| post(&scenery.level, number as i32 - first as i32);
    let hopped = math::progress(trail.hop, HOP_TICKS);
    let feet = Vec2::from(place(trail.from)).lerp(place(trail.chosen).into(), hopped).round();
    backdrop::behind(screen, scenery.look, Point::new(feet.x / 4 + 100, 0));
    scenery.draw_props(screen);
    scenery.draw_ground(screen);
    for course in Course::all().skip(first).take(PAGE) {
        if !course.is_last() {
            let open = progress.is_open(course.number + 1);
            dots(screen, place(course.number), place(course.number + 1), open);
        }
        signpost(screen, &course, place(course.number), progress);
    }

    let sprite = if trail.hop < HOP_TICKS { hero::APEX } else { hero::IDLE.at(screen.tick()) };
    let lift = assets::SIGNPOST.size().h - 2 + (16.0 * math::arc(hopped)) as i32;
    let sprite = sprite.flip_x(trail.chosen < trail.from).anchor(Anchor::Bottom);
    screen.sprite(sprite, feet - Point::new(0, lift));
    backdrop::weather(screen, scenery.look, Point::ZERO);

    let course = Course::get(trail.chosen);
    if course.late {
        evening::fall(screen, course.look);
    }
    panel(screen, (2, 2, 316, 42));
    screen.text(backdrop::art(scenery.look).name, (12, 9), Color::TAN);
    screen.text(course.title, (12, 19), TextStyle::new(Color::YELLOW).scale(2).shadow(Color::INK));
    screen.sprite(GOLD, (240, 20));
    screen.text(format_args!("Spare {}", course.gold), (260, 25), Color::CREAM);
    overview(screen, trail.chosen, progress);
    footer(screen, "← → Choose     Ⓐ Play     Ⓑ Title");
}

/// The hop from one signpost to the next.
fn dots(screen: &mut Screen, from: Point, to: Point, open: bool) {
    for dot in 2..=6 {
        let along = math::progress(dot, 8);
        let lift = Point::new(0, 20 + (14.0 * math::arc(along)) as i32);
        let at = Vec2::from(from).lerp(to.into(), along).round() - lift;
        screen.fill_circle(at, 1 + i32::from(open), Color::BARK);
        screen.fill_circle(at, i32::from(open), Color::YELLOW);
    }
}

fn signpost(screen: &mut Screen, course: &Course, foot: Point, progress: &Progress) {
    screen.sprite(assets::SIGNPOST.anchor(Anchor::Bottom), foot);
    if !progress.is_open(course.number) {
        return screen.sprite(LOCK.anchor(Anchor::Center), foot - Point::new(0, 18));
    }
    screen.text(course.number + 1, foot - Point::new(0, 21), centered(Color::BARK));
    let Some(record) = progress.record(course.number) else { return };
    let x = foot.x - 30;
    panel(screen, (x, 134, 60, 31));
    screen.sprite(widgets::medal(Medal::won(course, record.spare)), (x + 4, 141));
    screen.text(
        format_args!("{}/{}", record.spare, course.gold),
        (x + 37, 141),
        centered(Color::CREAM),
    );
    screen.text(Time(record.ticks), (x + 37, 152), centered(Color::TAN).font(Font::SMALL));
}

/// Every level as a dot: hollow until it is finished, and larger for gold.
fn overview(screen: &mut Screen, chosen: usize, progress: &Progress) {
    let offset = |number: usize| (number * 8 + number / PAGE * 5) as i32;
    for course in Course::all() {
        let at = Point::new(304 - offset(Course::COUNT - 1) + offset(course.number), 12);
        match progress.medal(&course) {
            Some(Medal::Gold) => screen.fill_circle(at, 3, Color::GOLD),
            Some(Medal::Silver) => screen.fill_circle(at, 2, Color::MIST),
            Some(Medal::Bronze) => screen.fill_circle(at, 1, Color::TAN),
            None => screen.circle(at, 2, Color::BROWN),
        }
        if course.number == chosen {
            screen.fill_rect((at.x - 2, at.y + 5, 5, 1), Color::WHITE);
        }
    }
}

pub fn ending(screen: &mut Screen, ending: &Ending, progress: &Progress, age: u32) {
    let (scenery, tick) = (&ending.scenery, screen.tick());
    backdrop::behind(screen, scenery.look, Point::new(900, 0));
    evening::fall(screen, scenery.look);
    ending.sparks.draw(screen);
    stage(screen, scenery, 2);
    let ground = scenery.doors[0].y + 1;
    for (guest, (x, coat)) in
        (0..).zip([(22, GREY), (58, Recolor::NONE), (134, BROWN), (168, GREY)])
    {
        let beat = tick % 20 + guest * 7;
        let hop = 8.0 * math::arc(math::progress(beat % 20, 20));
        let sprite = hero::CHEER.at(beat + 5).recolor(coat).flip_x(x > scenery.doors[0].x);
        screen.sprite(sprite.anchor(Anchor::Bottom), (x, ground - hop as i32));
    }
    backdrop::weather(screen, scenery.look, Point::ZERO);

    let (hoard, full) = (progress.hoard(), full_hoard());
    panel(screen, (194, 14, 120, 126));
    screen.text(
        "Home for\nwinter!",
        (254, 24),
        centered(Color::YELLOW).scale(2).shadow(Color::INK),
    );
    let golds = Course::all().filter(|course| progress.medal(course) == Some(Medal::Gold)).count();
    let rows = [
        (ACORN, format!("{hoard} of {full} stored")),
        (GOLD, format!("{golds} of {} gold", Course::COUNT)),
        (CLOCK, format!("{}", Time(progress.ticks()))),
    ];
    for (y, (icon, text)) in (76..).step_by(17).zip(rows) {
        screen.sprite(icon.anchor(Anchor::Center), (211, y));
        screen.text(text, (224, y - 4), Color::CREAM);
    }
    let verdict = if hoard >= full { "A feast for all!" } else { "Room for more…" };
    screen.text(verdict, (254, 123), centered(Color::LIME));
    if age >= Ending::LOCK_TICKS {
        footer(screen, "Thank you for playing     Ⓐ Title");
    }
}
