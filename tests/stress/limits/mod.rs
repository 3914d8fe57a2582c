//! Each limit, met exactly and passed by one. The numbers are the manual's, not the code's.

mod assets;
mod cartridges;
mod replays;
mod running;
