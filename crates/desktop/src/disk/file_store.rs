//! The home folder as the shell's storage.

use std::{
    any::Any,
    fs::{self, File},
    io::{self, Read},
};

use anyhow::{Context, Result};
use dotori_shell::{Edit, FileEntry, FileStore};

use super::{AtomicFile, Home, files_in, folder::lock_folder_of, make_folder_for};

impl FileStore for Home {
    fn display(&self, path: &str) -> String {
        self.path(path).display().to_string()
    }

    fn read(&self, path: &str, max_bytes: usize) -> Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let read = || -> io::Result<Vec<u8>> {
            let file = File::open(self.path(path))?;
            let mut bytes =
                Vec::with_capacity(file.metadata()?.len().min(max_bytes as u64) as usize);
            file.take(max_bytes as u64).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        match read() {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {}", self.display(path))),
        }
    }

    fn list(&self, folder: &str) -> Vec<FileEntry> {
        let entries = files_in(&self.path(folder)).into_iter().filter_map(|path| {
            let modified = path.metadata().and_then(|found| found.modified()).ok()?;
            let name = path.file_name()?.to_str()?.into();
            Some(FileEntry { name, age: modified.elapsed().unwrap_or_default() })
        });
        entries.collect()
    }

    fn apply(&self, edits: &[Edit]) -> Result<()> {
        let staged: Vec<_> =
            edits.iter().rev().map(|edit| self.stage(edit)).collect::<Result<_>>()?;
        for (edit, file) in edits.iter().zip(staged.into_iter().rev()) {
            if let Some(file) = file {
                file.finish()?;
            } else if let Edit::Remove { path } = edit {
                let _ = fs::remove_file(self.path(path));
            }
        }
        Ok(())
    }

    fn lock(&self, path: &str) -> Result<Box<dyn Any>> {
        Ok(Box::new(lock_folder_of(&self.path(path))?))
    }
}

impl Home {
    /// Writes an edit's new file beside its place. A removal has none.
    fn stage(&self, edit: &Edit) -> Result<Option<AtomicFile>> {
        let (path, contents): (_, &mut dyn Read) = match edit {
            Edit::Write { path, bytes } => (path, &mut &bytes[..]),
            Edit::Copy { from, to } => {
                let cannot_read = || format!("cannot read {}", self.display(from));
                (to, &mut File::open(self.path(from)).with_context(cannot_read)?)
            }
            Edit::Remove { .. } => return Ok(None),
        };
        let path = self.path(path);
        make_folder_for(&path)?;
        AtomicFile::staged(&path, contents).map(Some)
    }
}
