//! The other files that maps refer to: finding them, watching them, and cutting up pictures.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use dotori_sdk::Rgb;

use super::model::TileImage;
use crate::{Error, bundle::Bundle, sheet, source::quoted};

/// The limit for pictures and tiles together. A pixel takes four bytes here, so this is 384 MiB.
const MAX_PIXELS: u64 = 96 << 20;

/// A file, an area of it, and its colour key.
type CropKey = (Arc<Path>, [u32; 4], Option<Rgb>);

/// What the maps of one cart share while they are read.
pub(super) struct FileCache<'a> {
    pub bundle: &'a mut Bundle,
    /// The cart's `assets` folder, all of which is watched anyway.
    root: Option<PathBuf>,
    watched: HashSet<PathBuf>,
    /// Pictures are keyed by each path that has led to them, and by their real paths.
    pictures: HashMap<PathBuf, Arc<TileImage>>,
    tiles: HashMap<CropKey, Arc<TileImage>>,
    pixels: u64,
}

impl<'a> FileCache<'a> {
    pub(super) fn new(root: Option<&Path>, bundle: &'a mut Bundle) -> Self {
        let root = root.and_then(|root| root.canonicalize().ok());
        Self {
            bundle,
            root,
            watched: HashSet::new(),
            pictures: HashMap::new(),
            tiles: HashMap::new(),
            pixels: 0,
        }
    }

    /// Returns the path that `from` means by `name`. Changing that file will now rebuild the cart.
    pub(super) fn watch(&mut self, from: &Path, name: &str) -> PathBuf {
        let path = resolve(from, name);
        // Claiming a folder would watch all of it.
        if self.watched.insert(path.clone()) && !path.is_dir() {
            self.bundle.claim(&path);
        }
        path
    }

    /// Works as [`watch`](Self::watch) does, for a picture that stays a sprite of its own if it is
    /// an asset.
    pub(super) fn share(&mut self, from: &Path, name: &str) {
        let path = resolve(from, name);
        if let Some(root) = &self.root
            && path.canonicalize().is_ok_and(|real| real.starts_with(root))
        {
            self.watched.insert(path);
        } else {
            self.watch(from, name);
        }
    }

    /// Works as [`watch`](Self::watch) does, for a file that must exist. On failure it returns the
    /// cause, for the caller to place in the file.
    pub(super) fn find(&mut self, from: &Path, name: &str) -> Result<PathBuf, String> {
        let path = self.watch(from, name);
        if self.pictures.contains_key(&path) || path.is_file() {
            return Ok(path);
        }
        if name.is_empty() {
            return Err("the file's name is empty".into());
        }
        if path.exists() {
            return Err(format!("{} is not a file", quoted(name)));
        }
        // A long path is cut at its start, since the file's own name is what helps.
        let start = name.char_indices().rev().nth(199).map_or(0, |(start, _)| start);
        let mut cause = format!("the file `{}` does not exist", &name[start..]);
        let beside = path.parent().and_then(|parent| parent.read_dir().ok()).into_iter().flatten();
        let wanted = path.file_name().unwrap_or_default();
        if let Some(near) = beside.flatten().find(|at| at.file_name().eq_ignore_ascii_case(wanted))
        {
            cause += &format!(", though {} does", quoted(&near.file_name().to_string_lossy()));
        }
        Err(cause)
    }

    /// Loads a whole PNG file, which is decoded once however many maps use it.
    pub(super) fn picture(&mut self, path: &Path) -> Result<Arc<TileImage>, Error> {
        if let Some(image) = self.pictures.get(path) {
            return Ok(image.clone());
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(image) = self.pictures.get(&real).cloned() {
            self.pictures.insert(path.into(), image.clone());
            return Ok(image);
        }
        let decoded = sheet::png::read(path)?;
        self.spend(path, decoded.picture.w, decoded.picture.h)?;
        if let Some(warning) = decoded.warning {
            self.bundle.warn(warning);
        }
        let image = Arc::new(TileImage { file: path.into(), picture: decoded.picture });
        self.pictures.extend([real, path.into()].map(|key| (key, image.clone())));
        Ok(image)
    }

    /// Cuts out a part of `whole`, in which the colour `key` is transparent.
    pub(super) fn cut(
        &mut self,
        whole: &TileImage,
        area @ [x, y, w, h]: [u32; 4],
        key: Option<Rgb>,
    ) -> Result<Arc<TileImage>, Error> {
        let id = (whole.file.clone(), area, key);
        if let Some(image) = self.tiles.get(&id) {
            return Ok(image.clone());
        }
        self.spend(&whole.file, w, h)?;
        let mut picture = whole.picture.crop(x, y, w, h);
        if let Some(key) = key {
            picture.clear_color(key);
        }
        let image = Arc::new(TileImage { file: whole.file.clone(), picture });
        self.tiles.insert(id, image.clone());
        Ok(image)
    }

    fn spend(&mut self, path: &Path, w: u32, h: u32) -> Result<(), Error> {
        self.pixels += u64::from(w) * u64::from(h);
        if self.pixels > MAX_PIXELS {
            let cause =
                format!("with this file the tilesets pass the limit of {MAX_PIXELS} pixels");
            return Err(Error::new(path, cause, "Use fewer or smaller tilesets"));
        }
        Ok(())
    }
}

/// Paths are relative to the file that holds them, and may have been written on Windows.
fn resolve(from: &Path, name: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}
