//! `dotori inspect`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::ValueHint::{DirPath, FilePath};
use dotori_cartridge::Cartridge;
use dotori_desktop::{
    disk::{cannot_write, write_atomic},
    terminal,
};
use dotori_machine::{Info, Replay};
use dotori_sdk::abi::Pack;
use serde_json::json;

use super::json::describe;

/// Show what a cartridge holds, without running it
#[derive(clap::Args)]
pub struct Args {
    /// The cartridge
    #[arg(value_hint = FilePath)]
    file: PathBuf,
    /// Print JSON, for other programs
    #[arg(long)]
    json: bool,
    /// Also write its parts into this folder
    #[arg(long, value_name = "DIR", value_hint = DirPath)]
    extract: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let read = || {
        let cartridge = Cartridge::open(&args.file)?;
        // What a console would refuse is refused here too.
        cartridge.game()?;
        let pack = Pack::from_bytes(&cartridge.pack()?)?;
        anyhow::Ok((cartridge, pack))
    };
    let (cartridge, pack) = read().with_context(|| args.file.display().to_string())?;
    let json = as_json(&cartridge, &pack);
    if let Some(folder) = &args.extract {
        extract(&cartridge, &json, folder)?;
    }
    terminal::print(if args.json { json } else { as_text(&cartridge, &pack) })
}

fn demo_ticks(info: &Info) -> Option<u32> {
    Replay::from_bytes(info.demo.as_bytes()).ok().map(|demo| demo.ticks())
}

fn as_json(cartridge: &Cartridge, pack: &Pack) -> String {
    let info = cartridge.info();
    let sections = cartridge.sections().iter().map(|section| {
        json!({
            "tag": section.tag(), "required": section.is_required(),
            "stored_bytes": section.stored_bytes(), "unpacked_bytes": section.unpacked_bytes(),
        })
    });
    let mut json = describe(info);
    json["has_label"] = json!(!info.label.is_empty());
    json["demo_ticks"] = json!(demo_ticks(info));
    json["file_bytes"] = json!(cartridge.bytes().len());
    json["container_version"] = json!(cartridge.container_version());
    json["abi_version"] = json!(cartridge.abi_version());
    json["assets"] = json!({
        "colors": pack.colors.len(), "sprites": pack.sprites.len(), "fonts": pack.fonts.len(),
        "effects": pack.sounds.len(), "tunes": pack.music.len(),
    });
    json["sections"] = sections.collect();
    format!("{json:#}")
}

fn as_text(cartridge: &Cartridge, pack: &Pack) -> String {
    let info = cartridge.info();
    let container = cartridge.container_version();
    let abi = cartridge.abi_version();
    let demo = match demo_ticks(info) {
        Some(ticks) => format!("{ticks} ticks"),
        None => if info.demo.is_empty() { "none" } else { "unreadable" }.into(),
    };
    let facts = [
        ("Title", info.title.clone()),
        ("About", info.description.clone()),
        ("Author", info.author.clone()),
        ("Id", info.id.clone()),
        ("Version", info.version.clone()),
        (
            "Players",
            format!("{}{}", info.players, if info.pointer { ", with a pointer" } else { "" }),
        ),
        ("Demo", demo),
        ("Sprites", pack.sprites.len().to_string()),
        ("Colours", format!("{} of its own", pack.colors.len())),
        ("Fonts", pack.fonts.len().to_string()),
        ("Effects", pack.sounds.len().to_string()),
        ("Tunes", pack.music.len().to_string()),
        ("File", format!("{} bytes, container {container}, ABI {abi}", cartridge.bytes().len())),
    ];
    let facts = facts.iter().filter(|(_, value)| !value.is_empty());
    let mut lines: Vec<_> = facts.map(|(name, value)| format!("{name:9}{value}")).collect();
    lines.push(format!("\n{:9}{:>9}{:>10}", "Section", "Stored", "Unpacked"));
    lines.extend(cartridge.sections().iter().map(|section| {
        format!("{:9}{:9}{:10}", section.tag(), section.stored_bytes(), section.unpacked_bytes())
    }));
    lines.join("\n")
}

/// Every name is ours, so a cartridge has no say in where a file goes.
fn extract(cartridge: &Cartridge, json: &str, folder: &Path) -> Result<()> {
    let Info { label, demo, .. } = cartridge.info();
    let parts = [
        ("info.json", json.as_bytes()),
        ("code.wasm", &cartridge.code()?),
        ("assets.pack", &cartridge.pack()?),
        ("label.png", label),
        ("demo.replay", demo.as_bytes()),
        ("bare.cart", cartridge.container()),
    ];
    let parts = parts.iter().filter(|(_, bytes)| !bytes.is_empty());
    let parts: Vec<_> = parts.map(|(name, bytes)| (folder.join(name), *bytes)).collect();
    // A cart's source folder has a label and a demo of its own.
    for (path, bytes) in &parts {
        let is_same = path.is_file() && fs::read(path).is_ok_and(|found| found == *bytes);
        if path.symlink_metadata().is_ok() && !is_same {
            bail!("{} is there already. Extract into an empty folder", path.display());
        }
    }
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))?;
    for (path, bytes) in parts.iter().filter(|(path, _)| !path.exists()) {
        write_atomic(path, bytes)?;
    }
    Ok(())
}
