//! The surroundings of the file being read: the files it names, and the warnings it earns.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Resolver, limits};

/// One model file, while it is read.
pub struct Source<'a> {
    name: &'a Path,
    resolver: &'a dyn Resolver,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
    bytes_read: u64,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a Path, resolver: &'a dyn Resolver) -> Self {
        Self {
            name,
            resolver,
            warnings: Vec::new(),
            files: Vec::new(),
            missing: Vec::new(),
            bytes_read: 0,
        }
    }

    pub fn warn(&mut self, message: impl Display) {
        self.warnings.push(format!("{}: {message}", self.name.display()));
    }

    /// The file that the model means by `reference`.
    ///
    /// Models travel: a path may be from Windows, where case does not matter, or lead into a folder
    /// on its author's machine while the file now lies beside the model.
    pub fn find(&self, reference: &str) -> Result<PathBuf> {
        ensure!(!reference.contains("://"), "it is a URL, and only local files are read");
        let (folder, reference) = self.locate(reference);
        let reference = reference.as_path();
        Some(folder.join(reference))
            .filter(|path| self.resolver.exists(path))
            .or_else(|| self.in_any_case(folder, reference))
            .or_else(|| self.in_any_case(folder, reference.file_name()?.as_ref()))
            .context("there is no such file")
    }

    /// The content of a file that [`Self::find`] gave.
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        limits::FILE_BYTES.check(self.bytes_read)?;
        let bytes = self.resolver.read(path)?;
        self.bytes_read += bytes.len() as u64;
        limits::FILE_BYTES.check(self.bytes_read)?;
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
        Ok(bytes)
    }

    /// Notes that [`Self::find`] found no file, and where one would be found.
    pub fn miss(&mut self, reference: &str) {
        let (folder, relative) = self.locate(reference);
        let Some(name) = relative.file_name().filter(|_| !reference.contains("://")) else {
            return;
        };
        // A folder on another machine will not appear here.
        let is_abroad = relative.is_absolute() || reference.get(1..2) == Some(":");
        self.missing.push(if is_abroad { folder.join(name) } else { folder.join(&relative) });
    }

    /// The model's folder, and the path from there.
    fn locate(&self, reference: &str) -> (&'a Path, PathBuf) {
        let relative = reference.replace('\\', "/").trim_start_matches("./").into();
        (self.name.parent().unwrap_or(Path::new("")), relative)
    }

    fn in_any_case(&self, folder: &Path, relative: &Path) -> Option<PathBuf> {
        let path = relative.iter().fold(folder.to_owned(), |folder, step| {
            let exact = folder.join(step);
            if self.resolver.exists(&exact) {
                return exact;
            }
            let names = self.resolver.list(&folder).into_iter();
            let name = names.filter(|name| name.eq_ignore_ascii_case(step)).min();
            name.map_or(exact, |name| folder.join(name))
        });
        self.resolver.exists(&path).then_some(path)
    }
}
