//! Maps, along the bottom of the screen: a level to walk through, and one of each other kind.

use dotori_sdk::prelude::*;

use crate::assets::{self, object_classes::START, tile_flags::*};

/// A box that walks to the right and picks up coins.
#[derive(Clone)]
pub struct Walk {
    level: Map,
    body: Rect,
    score: i32,
}

impl Walk {
    pub fn new() -> Self {
        let level = assets::levels::MEADOW;
        let start = level.objects_of(START).next().expect("build.rs checks that there is one");
        Self { level, body: start.rect(), score: 0 }
    }

    pub fn update(&mut self) {
        self.body = self.level.slide(self.body, (1, 2), SOLID).rect;
        for (_, coin) in self.level.take(self.body, COIN) {
            self.score += coin.properties().int("worth").unwrap_or(1);
        }
        if self.level.overlaps(self.body, HURTS | DOOR) {
            *self = Self::new();
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        screen.map(&self.level, (0, 0));
        screen.rect(self.body, Color::WHITE);
        screen.text(self.score, (0, 0), Color::WHITE);
    }
}

/// Draws the maps that nothing walks through.
pub fn draw_others(screen: &mut Screen) {
    screen.map(&assets::POND, (112, 148));
    screen.map(&assets::CAVE, (160, 140));

    let mut swarm = Layer::new(assets::moth::SHEET, (4, 2));
    swarm.fill((0, 1, 4, 1), Tile::new(4));
    swarm.set((1, 0), Tile::new(1).flip_y(true));
    screen.layer(&swarm, (232, 148));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walker_takes_the_coin_and_starts_again_at_the_spikes() {
        let mut walk = Walk::new();
        for _ in 0..32 {
            walk.update();
        }
        assert_eq!((walk.body.pos(), walk.score), (Point::new(40, 16), 5));
        assert!(walk.level.get((3, 2)).is_empty());
        walk.update();
        assert_eq!(
            (walk.body.pos(), walk.level.get((3, 2)).symbol()),
            (Point::new(8, 16), Some('o'))
        );
    }

    #[test]
    fn a_folder_lists_its_maps_and_a_legend_names_its_tiles() {
        let level = &assets::levels::MAPS[0];
        assert_eq!((level.name(), level.properties().text("title")), ("meadow", Some("Meadow")));
        assert_eq!(level.get((11, 2)), assets::named_tiles::levels::DOOR);
    }
}
