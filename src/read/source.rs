//! The surroundings of the file being read: the files it names, and the warnings it earns.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::limits;

/// One model file, while it is read.
pub struct Source<'a> {
    name: &'a Path,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
    bytes_read: u64,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a Path) -> Self {
        Self { name, warnings: Vec::new(), files: Vec::new(), bytes_read: 0 }
    }

    pub fn warn(&mut self, message: impl Display) {
        self.warnings.push(format!("{}: {message}", self.name.display()));
    }

    /// The regular file that the model means by `reference`.
    ///
    /// Models travel: a path may be from Windows, where case does not matter, or lead into a folder
    /// on its author's machine while the file now lies beside the model.
    pub fn find(&self, reference: &str) -> Result<PathBuf> {
        ensure!(!reference.contains("://"), "it is a URL, and only local files are read");
        let folder = self.name.parent().unwrap_or(Path::new(""));
        let reference = reference.replace('\\', "/");
        let reference = Path::new(reference.trim_start_matches("./"));
        let path = Some(folder.join(reference))
            .filter(|path| path.exists())
            .or_else(|| in_any_case(folder, reference))
            .or_else(|| in_any_case(folder, reference.file_name()?.as_ref()))
            .context("there is no such file")?;
        // Asked before opening, which blocks on a pipe and may act on a device.
        ensure!(path.is_file(), "it is not a regular file");
        Ok(path)
    }

    /// The content of a file that [`Self::find`] gave.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        self.bytes_read = self.bytes_read.saturating_add(size);
        limits::FILE_BYTES.check(self.bytes_read)?;
        // The kernel's own files pass for regular and may never end, but their size is zero.
        let bytes = limits::FILE_BYTES.read(file.take(size), size)?;
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
        Ok(bytes)
    }
}

fn in_any_case(folder: &Path, relative: &Path) -> Option<PathBuf> {
    relative.iter().try_fold(folder.to_owned(), |folder, step| {
        let exact = folder.join(step);
        if exact.exists() {
            return Some(exact);
        }
        let names = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
        let name = names.map(|entry| entry.file_name()).filter(|n| n.eq_ignore_ascii_case(step));
        Some(folder.join(name.min()?))
    })
}
