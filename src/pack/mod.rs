//! Builds a cart's source folder into a cartridge.

mod compile;
mod consent;
mod flags;
mod inputs;
mod profile;
mod project;
pub mod tools;

use std::{fs, path::Path, sync::atomic::AtomicBool};

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use dotori_cartridge::Cartridge;
use dotori_machine::Info;
use dotori_sdk::abi;
use serde::Deserialize;

pub use self::{
    compile::CompileError,
    consent::{check_name, is_named_like_cartridge, not_built},
    flags::Mode,
    inputs::Inputs,
};
use self::{project::Project, tools::Rustc};

/// What `dotori-build` leaves in `cart.json`.
#[derive(Deserialize)]
struct Description {
    abi: u16,
    id: String,
    title: String,
    author: String,
    players: u8,
    pointer: bool,
}

/// A cartridge, and what it was made from.
pub struct Packed {
    pub cartridge: Cartridge,
    pub inputs: Inputs,
}

/// Builds the cart in `folder` as it would be shared.
pub fn pack(folder: &Path) -> Result<Packed> {
    build(folder, Mode::Full, &AtomicBool::new(false))
}

/// Builds the cart in `folder`, unless `stop` is set first.
pub fn build(folder: &Path, mode: Mode, stop: &AtomicBool) -> Result<Packed> {
    // Even asking Cargo about a folder can run a program of the folder's choosing.
    check_name(folder)?;
    let build = || {
        let project = Project::find(folder)?;
        let rustc = Rustc::find(folder)?;
        let compile = |remaps: &[String]| {
            compile::run(flags::command(&project, remaps, mode), &project.package.id, mode, stop)
        };
        let remaps = flags::remaps(&project, &rustc);
        let mut built = compile(&remaps)?;
        // A machine's first build makes the registry's folder, which had no name to hide till then.
        let now = flags::remaps(&project, &rustc);
        if now != remaps {
            built = compile(&now)?;
        }
        let cartridge = assemble(&project.package, &built)?;
        anyhow::Ok(Packed { cartridge, inputs: Inputs::of(&built.module, &project) })
    };
    build().with_context(|| format!("cannot pack {}", folder.display()))
}

fn assemble(package: &Package, built: &compile::Built) -> Result<Cartridge> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let Some(out) = built.out_dir.as_ref().filter(|out| out.join("cart.json").is_file()) else {
        bail!("it imports no assets. Give it a build.rs whose `main` calls dotori_build::assets()");
    };
    let description: Description = serde_json::from_slice(&read(&out.join("cart.json"))?)
        .context("its dotori-build is from another release. Use this console's")?;
    if description.abi > abi::VERSION {
        let its = description.abi;
        let ours = abi::VERSION;
        bail!("its SDK has ABI version {its} and this console has {ours}. Update Dotori");
    }

    let mut info = Info::new(description.id, description.title);
    info.author = description.author;
    info.players = description.players;
    info.pointer = description.pointer;
    info.version = package.version.to_string();
    let words = package.description.as_deref().unwrap_or_default().split_whitespace();
    info.description = words.collect::<Vec<_>>().join(" ");
    info.label = read(&out.join("label.png"))?;
    info.demo = String::from_utf8(read(&out.join("demo.replay"))?)?;

    let code = read(&built.module)?;
    if !code.windows(12).any(|name| name == b"dotori_start") {
        bail!("it has no cart. Write `dotori_sdk::cart!(MyGame);` in its lib.rs");
    }
    Ok(Cartridge::new(&info, &code, &read(&out.join("assets.pack"))?)?)
}
