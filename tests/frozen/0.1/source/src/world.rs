//! Maps of each kind, collision, and the effects.

use dotori_sdk::prelude::*;

use crate::assets::{self, named_tiles, object_classes::START, tile_flags::*};

const SPARKS: fx::Burst = fx::Burst::new(&[Color::WHITE, Color::GOLD, Color::RED]);
const SMOKE: fx::Burst =
    SPARKS.count(20).aim(-90, 60).speed(0.5, 2.0).life(20, 50).gravity(0.02).drag(0.01).size(4);

#[derive(Clone)]
pub struct World {
    level: Map,
    body: Rect,
    swarm: Layer,
    particles: fx::Particles,
    popups: fx::Popups,
    shake: fx::Shake,
}

impl World {
    pub fn new() -> Self {
        let mut swarm = Layer::new(assets::moth::SHEET, (4, 3));
        swarm.fill((0, 2, 4, 1), Tile::new(4));
        swarm.fill_with((0, 0, 4, 1), |cell| Tile::new(cell.x as u32).flip_y(cell.x > 1));
        Self {
            level: assets::levels::MAPS[0].clone(),
            body: start(),
            swarm,
            particles: Default::default(),
            popups: Default::default(),
            shake: Default::default(),
        }
    }

    pub fn update(&mut self, ctx: &mut Context) {
        self.particles.update();
        self.popups.update();
        self.shake.update();
        self.body = self.level.slide(self.body, (1, 2), SOLID).rect;
        for (_, coin) in self.level.take(self.body, COIN) {
            self.particles.emit(SPARKS, self.body.center());
            self.popups.add(
                coin.properties().int("worth").unwrap_or(0),
                self.body.pos(),
                Color::LIME,
            );
        }
        if self.level.overlaps(self.body, HURTS | DOOR) {
            (self.level, self.body) = (assets::levels::MEADOW, start());
            self.level.set((ctx.rng().range(0..12), 0), named_tiles::levels::DOOR.turn(1));
            self.particles.emit(SMOKE, (200, 40));
            self.shake.start(3, 12);
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        screen.with_camera(self.shake.offset() - (10, 30), |screen| {
            screen.map(&self.level, (0, 0));
            screen.rect(self.body, Color::WHITE);
            self.particles.draw(screen);
            self.popups.draw(screen);
        });
        screen.map(&assets::POND, (10, 100));
        screen.layer(&self.swarm, (200, 100));
        screen.with_camera((-90, -100), draw_cave);
    }
}

fn start() -> Rect {
    assets::levels::MEADOW.objects_of(START).next().expect("the level has a start").rect()
}

fn draw_cave(screen: &mut Screen) {
    let cave = assets::CAVE;
    screen.map(&cave, (0, 0));
    screen.layer(cave.layer("secret").expect("the cave has it"), (12, 0));
    for object in cave.objects() {
        match (object.sprite(), object.shape()) {
            (Some(sprite), _) => screen.sprite(sprite, object.pos()),
            (_, Shape::Polyline(&[from, to])) => {
                screen.line(object.pos() + from, object.pos() + to, Color::PINK);
            }
            _ => {}
        }
    }
    let dark = cave.properties().table("rules").and_then(|rules| rules.bool("dark"));
    let gravity = cave.properties().float("gravity");
    screen.text(format_args!("{gravity:?} {dark:?}"), (0, 38), Color::WHITE);
}
