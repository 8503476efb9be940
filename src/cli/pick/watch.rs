//! Noticing that files have changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use indexmap::IndexMap;

/// Files, each with its date and length when last looked at. One that is missing has none.
#[derive(Default)]
pub struct Watch(IndexMap<PathBuf, Option<Stamp>>);

type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    // A pipe cannot be read again.
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    Some((file.modified().ok()?, file.len()))
}

impl Watch {
    /// Watches a file too, from now on.
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    pub fn has_changed(&self) -> bool {
        self.0.iter().any(|(path, last)| stamp(path) != *last)
    }

    /// Takes the files as they are now. Done before reading them, it misses no write meanwhile.
    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(|(path, last)| *last = stamp(path));
    }
}
