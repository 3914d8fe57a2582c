//! The files of `assets/levels`, with what their headers say.

use dotori_sdk::prelude::*;

use crate::{assets::levels::MAPS, rules::Level};

/// The jumps that the hero starts with, unless the level says otherwise.
const STARTING_JUMPS: u8 = 3;

/// A level's scenery and music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Wood,
    Cave,
    Peak,
}

/// One of the game's levels.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// The level's position in the game, counted from 0.
    pub number: usize,
    /// The name of the level's file.
    pub name: &'static str,
    /// The name that the player sees.
    pub title: &'static str,
    /// The jumps that the hero starts with.
    pub jumps: u8,
    /// The number of spare jumps that wins gold, which is the most that the solver could keep.
    pub gold: u8,
    pub(crate) hint: Option<&'static str>,
    pub(crate) look: Look,
    /// Whether it is seen later in the day, in the look's second palette.
    pub(crate) late: bool,
}

impl Course {
    /// The number of levels.
    pub const COUNT: usize = MAPS.len();

    /// Returns the level at this place in the game.
    pub fn get(number: usize) -> Self {
        let name = MAPS[number].name();
        let header = MAPS[number].properties();
        Self {
            number,
            name,
            title: header.text("title").unwrap_or(name),
            jumps: header.int("jumps").map_or(STARTING_JUMPS, |jumps| jumps as u8),
            gold: header.int("gold").unwrap_or(0) as u8,
            hint: header.text("hint"),
            late: header.bool("late").unwrap_or(false),
            look: match header.text("look") {
                Some("cave") => Look::Cave,
                Some("peak") => Look::Peak,
                _ => Look::Wood,
            },
        }
    }

    /// Returns every level, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::get)
    }

    /// Returns the name that the level's record is saved under. It is the file's name without its
    /// number, so that levels can be added or moved.
    pub fn save_name(&self) -> &'static str {
        let unnumbered = self.name.trim_start_matches(|c: char| c.is_ascii_digit());
        unnumbered.strip_prefix('-').unwrap_or(self.name)
    }

    /// Reads the level's grid.
    pub fn level(&self) -> Level {
        read(&MAPS[self.number])
    }

    /// Returns whether this is the last level.
    pub fn is_last(&self) -> bool {
        self.number + 1 == Self::COUNT
    }
}

pub fn read(map: &Map) -> Level {
    let size = map.size();
    let layer = &map.layers()[0];
    let mut symbols = Vec::new();
    for y in 0..size.h {
        symbols.extend((0..size.w).map(|x| layer.get((x, y)).symbol().unwrap_or('0')));
    }
    Level::new(size, &symbols)
}
