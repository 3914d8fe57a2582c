//! Acorn Hop's rules, levels, screens and sound.

mod budget;
mod flow;
mod level_check;
mod levels;
mod movement;
mod pictures;
mod sound;
mod support;
mod tiles;
