//! A cart written against Dotori 0.1. It sends every command, and draws the results of the SDK's
//! arithmetic, so that a change in either shows in its pictures or its sound.

#![no_std]

mod art;
mod numbers;
mod shapes;
mod sound;
mod words;
mod world;

use dotori_sdk::prelude::*;

dotori_sdk::cart!(Sampler);

/// What is drawn, a page at a time. `start` turns the page.
pub const PAGES: [&str; 5] = ["shapes", "art", "words", "world", "numbers"];

/// A saved type of the cart's own, with one of each kind of value in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diary {
    pub visits: u32,
    pub name: String,
    pub marks: Vec<(i16, i8, bool)>,
    pub best: Option<(f32, u64, [u8; 2], i64)>,
}

impl SaveValue for Diary {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.visits, self.name.clone(), self.marks.clone(), self.best).encode(out);
    }

    fn decode(bytes: &mut &[u8]) -> Option<Self> {
        let (visits, name, marks, best) = SaveValue::decode(bytes)?;
        Some(Self { visits, name, marks, best })
    }
}

#[derive(Clone)]
pub struct Sampler {
    pub diary: Diary,
    pub most_turns: HighScore,
    turns: u32,
    pads: [Pad; 2],
    pointer: Pointer,
    world: world::World,
}

impl Cart for Sampler {
    fn new(ctx: &mut Context) -> Self {
        let diary = Diary {
            visits: ctx.load::<Diary>("diary").map_or(1, |diary| diary.visits + 1),
            name: "도토리".into(),
            marks: vec![(-300, -3, true), (7, 0, false)],
            best: Some((1.5, u64::MAX, [4, 2], i64::MIN)),
        };
        ctx.store("scrap", &(1_u16, 2_i32));
        ctx.store("diary", &diary);
        ctx.erase("scrap");
        ctx.log(format_args!("visit {}", diary.visits));
        Self {
            diary,
            most_turns: HighScore::load(ctx, "turns"),
            turns: 0,
            pads: Default::default(),
            pointer: ctx.pointer(),
            world: world::World::new(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        (self.pads, self.pointer) = ([ctx.pad(0), ctx.pad(1)], ctx.pointer());
        if ctx.pad(0).pressed(Button::Start) {
            self.turns += 1;
            self.most_turns.submit(ctx, self.turns);
        }
        self.world.update(ctx);
        sound::update(ctx);
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(Color::NAVY);
        match PAGES[self.turns as usize % PAGES.len()] {
            "shapes" => shapes::draw(screen),
            "art" => art::draw(screen),
            "words" => words::draw(screen),
            "world" => self.world.draw(screen),
            _ => numbers::draw(screen),
        }
        self.draw_status(screen);
    }
}

impl Sampler {
    /// All that the cart can learn from its save and its players.
    fn draw_status(&self, screen: &mut Screen) {
        let style = TextStyle::new(Color::MIST).font(Font::SMALL);
        screen.fill_rect((0, 158, SCREEN.w, 22), Color::INK);
        for (pad, y) in self.pads.iter().zip([160, 167]) {
            let Point { x: across, y: down } = pad.direction();
            let edges = [Pad::pressed, Pad::released, Pad::repeated];
            let edges = edges.map(|ask| u8::from(ask(pad, Buttons::ALL)));
            let (way, ticks) = (pad.four_way().map(Button::from), pad.held_ticks(Button::A));
            let way = way.map_or("none", Button::name);
            let line = format!("{across},{down} {way} {edges:?} {ticks} {}", pad.buttons());
            screen.text(line, (2, y), style);
        }
        let (visits, turns) = (self.diary.visits, self.most_turns.get());
        screen.text(format_args!("Visit {visits}, most turns {turns}"), (2, 174), style);
        for (button, radius) in [(PointerButton::Left, 2), (PointerButton::Right, 4)] {
            let color = if self.pointer.held(button) { Color::YELLOW } else { Color::GRAY };
            screen.circle(self.pointer.pos(), radius, color);
        }
        if self.pointer.released(PointerButton::Left) {
            screen.log("let go");
        }
    }
}
