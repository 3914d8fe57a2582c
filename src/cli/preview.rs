//! `dotori preview`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use dotori_build::{Content, Image};
use dotori_machine::{WavWriter, audition};
use dotori_sdk::abi::Pack;
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use super::WrongUsage;
use crate::{storage::Aside, terminal};

/// Write an asset as the console imports it: a picture, a font's specimen or a sound
#[derive(clap::Args)]
pub struct Args {
    /// A PNG, an Aseprite file, a map, a BDF font, effects or music
    asset: PathBuf,
    /// The frame of an Aseprite file, or the page of a font, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: u32,
    /// The file to write: .wav for a sound, and .png for the rest
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let preview = dotori_build::preview(&args.asset, args.frame)?;
    let output = &args.output;
    let real = |path: &Path| fs::canonicalize(path).ok();
    if output.exists() && preview.inputs.iter().any(|input| real(input) == real(output)) {
        let name = output.display();
        bail!(WrongUsage(format!("writing {name} would destroy the asset. Choose another name")));
    }
    preview.warnings.iter().for_each(terminal::warn);
    match preview.content {
        Content::Image(image) => write_png(&image, create(output, "png")?),
        Content::Sound(pack) => write_wav(pack, output),
        _ => bail!("{} is of a kind that cannot be previewed", args.asset.display()),
    }
}

fn create(output: &Path, ending: &str) -> Result<Aside> {
    if output.extension().is_some_and(|given| !given.eq_ignore_ascii_case(ending)) {
        let name = output.display();
        bail!(WrongUsage(format!("cannot write this asset to {name}. End the name in .{ending}")));
    }
    Aside::create(output)
}

fn write_png(image: &Image, file: Aside) -> Result<()> {
    let (mut bytes, color) = (Vec::new(), ExtendedColorType::Rgba8);
    PngEncoder::new(&mut bytes).write_image(&image.rgba, image.width, image.height, color)?;
    file.finish_with(&bytes)
}

fn write_wav(pack: Pack, output: &Path) -> Result<()> {
    let mut file = create(output, "wav")?;
    let written = WavWriter::new(&mut file).and_then(|mut wav| {
        audition(pack, |samples| wav.write(samples))?;
        wav.finish()
    });
    written.with_context(|| format!("cannot write {}", output.display()))?;
    file.finish()
}
