//! Finds how many jumps a level can spare, and a route that proves it.
//!
//! `cargo run -p dotori-platformer --example solve -- [--sharp] [--write] LEVEL.txt...`

mod search;

use std::{env, fs, path::Path, process::ExitCode};

use dotori_platformer::Course;
use dotori_sdk::prelude::*;
use search::{Route, Skill, search};

const USAGE: &str = "usage: solve [--sharp] [--write] LEVEL.txt...
  --sharp  play with every trick, to look for a way to beat gold
  --write  keep the best route in tests/routes";

fn main() -> ExitCode {
    let (flags, files): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|a| a.starts_with('-'));
    if files.is_empty() || flags.iter().any(|flag| flag != "--sharp" && flag != "--write") {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let skill = if has("--sharp") { Skill::SHARP } else { Skill::STEADY };
    let mut code = ExitCode::SUCCESS;
    for file in &files {
        if let Err(problem) = solve(Path::new(file), skill, has("--write")) {
            eprintln!("{file}: {problem}.");
            code = ExitCode::FAILURE;
        }
    }
    code
}

fn solve(file: &Path, skill: Skill, write: bool) -> Result<(), String> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let course = Course::all().find(|course| course.name == name);
    let course = course.ok_or("this is not a file of assets/levels. Put it there")?;
    let level = course.level();
    let routes = search(&level, course.jumps, skill);
    let best = routes.last().ok_or("no way to the door was found. Add jumps or acorns")?;
    for route in &routes {
        let Route { spare, spent, ticks } = route;
        let seconds = ticks.len() as f32 / TICKS_PER_SECOND as f32;
        println!("{name}: {spare} spare, {spent} spent, {seconds:.1} s");
    }
    if write {
        let path = format!("{}/tests/routes/{name}.replay", env!("CARGO_MANIFEST_DIR"));
        fs::write(&path, script(best)).map_err(|error| format!("cannot write {path}: {error}"))?;
    }
    // The sharp search is only a hunt for short cuts: it can miss a route that needs timing.
    match best.spare == course.gold || skill == Skill::SHARP && best.spare < course.gold {
        true => Ok(()),
        false => Err(format!("gold is {}. Set `gold = {}`", course.gold, best.spare)),
    }
}

/// A route as lines of a replay, from the level's first tick.
fn script(route: &Route) -> String {
    let mut text = format!("dotori-replay 1\n# From the level's start, {} spare.\n", route.spare);
    for (index, run) in route.ticks.chunk_by(|a, b| a == b).enumerate() {
        let direction = [Some(Button::Left), None, Some(Button::Right)][(run[0].run + 1) as usize];
        match Buttons::from(direction) | run[0].jump.then_some(Button::A) {
            // A level stands still until the first input, and `down` does nothing else.
            Buttons::NONE if index == 0 => text += &format!("{} down\n", run.len()),
            Buttons::NONE => text += &format!("{}\n", run.len()),
            buttons => text += &format!("{} {buttons}\n", run.len()),
        }
    }
    text
}
