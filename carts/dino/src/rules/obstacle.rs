//! Cacti and birds: their shapes, and the speed from which each appears.

use dotori_sdk::prelude::*;

use super::FEET;

/// The hit boxes of one cactus or bird, measured from its bottom-left corner. They lie a little
/// inside its picture.
const SMALL_CACTUS: [Rect; 2] = [Rect::new(5, -22, 5, 22), Rect::new(2, -17, 11, 8)];
const TALL_CACTUS: [Rect; 2] = [Rect::new(6, -34, 7, 34), Rect::new(2, -26, 15, 11)];
const BIRD: [Rect; 2] = [Rect::new(3, -7, 11, 6), Rect::new(14, -8, 14, 8)];

/// How high a bird flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    /// It must be jumped.
    Low,
    /// It can be ducked or jumped.
    Middle,
    /// It hits only a dinosaur that jumps.
    High,
}

/// The simplest way to get past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dodge {
    /// Jump over it.
    Jump,
    /// Duck under it.
    Duck,
    /// Run under it without doing anything.
    RunOn,
}

/// The kind of an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A row of this many small cacti.
    Small(u8),
    /// A row of this many tall cacti.
    Tall(u8),
    /// A pterosaur.
    Bird(Flight),
}

impl Kind {
    /// Every kind, with the speed from which it appears and its weight in the random choice. A jump
    /// grows longer with speed, so a wide group appears only when it is as easy to time as a narrow
    /// one was.
    pub const ALL: [(Self, u32, i32); 9] = [
        (Self::Small(1), 0, 3),
        (Self::Tall(1), 0, 3),
        (Self::Small(2), 6500, 2),
        (Self::Small(3), 7500, 2),
        (Self::Tall(2), 8000, 2),
        (Self::Bird(Flight::Low), 8500, 2),
        (Self::Bird(Flight::Middle), 8500, 3),
        (Self::Bird(Flight::High), 8500, 1),
        (Self::Tall(3), 10_500, 2),
    ];

    pub(super) fn random(speed: u32, rng: &mut Rng) -> Self {
        let allowed = || Self::ALL.into_iter().filter(|&(_, from, _)| speed >= from);
        let mut roll = rng.range(0..allowed().map(|(.., weight)| weight).sum());
        let chosen = allowed().find(|(.., weight)| {
            roll -= weight;
            roll < 0
        });
        chosen.map_or(Self::Small(1), |(kind, ..)| kind)
    }

    /// Returns the dodge that gets past this kind.
    pub const fn dodge(self) -> Dodge {
        match self {
            Self::Small(_) | Self::Tall(_) | Self::Bird(Flight::Low) => Dodge::Jump,
            Self::Bird(Flight::Middle) => Dodge::Duck,
            Self::Bird(Flight::High) => Dodge::RunOn,
        }
    }

    /// Returns how many stand side by side, the width of each, and its hit boxes.
    const fn shape(self) -> (i32, i32, [Rect; 2]) {
        match self {
            Self::Small(count) => (count as i32, 15, SMALL_CACTUS),
            Self::Tall(count) => (count as i32, 19, TALL_CACTUS),
            Self::Bird(_) => (1, 36, BIRD),
        }
    }

    /// Returns the height above the ground, in pixels.
    const fn altitude(self) -> i32 {
        match self {
            Self::Small(_) | Self::Tall(_) => 0,
            Self::Bird(Flight::Low) => 10,
            Self::Bird(Flight::Middle) => 26,
            Self::Bird(Flight::High) => 48,
        }
    }
}

/// A group of cacti, or a bird.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// What it is.
    pub kind: Kind,
    /// Its left edge on the screen.
    pub x: i32,
    /// Which pictures it is drawn with.
    pub look: u8,
}

impl Obstacle {
    /// Returns the first column to the right of the obstacle.
    pub fn right(self) -> i32 {
        let (count, width, _) = self.kind.shape();
        self.x + count * width
    }

    /// Returns the bottom-left corner of each cactus or bird in the obstacle.
    pub fn members(self) -> impl Iterator<Item = Point> {
        let (count, width, _) = self.kind.shape();
        (0..count).map(move |n| Point::new(self.x + n * width, FEET.y - self.kind.altitude()))
    }

    /// Returns the areas of the screen in which the obstacle hurts.
    pub fn hit_boxes(self) -> impl Iterator<Item = Rect> {
        let (.., boxes) = self.kind.shape();
        self.members().flat_map(move |at| boxes.map(|area| area.offset(at)))
    }
}
