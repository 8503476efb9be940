//! Where files come from. Nothing else in the library touches the file system.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use super::limits;

/// Supplies the files that a model names, such as MTL files and glTF buffers.
///
/// A path is the model's folder joined with what the model says, so it may hold `..` or be
/// absolute. A resolver for models from strangers should refuse what they must not see.
pub trait Resolver: Sync {
    /// Whether anything has this path.
    fn exists(&self, path: &Path) -> bool;

    /// The content of a file that exists.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// The names in a folder, by which a path in the wrong case is put right.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// The usual [`Resolver`]: regular local files, never a device or a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Resolver for FileSystem {
    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        // Asked before opening, which blocks on a pipe and may act on a device.
        ensure!(path.is_file(), "it is not a regular file");
        let (file, size) = open(path)?;
        // The kernel's own files pass for regular and may never end, but their size is zero.
        limits::FILE_BYTES.read(file.take(size), size)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }
}

/// A file, which may be a pipe, and how many bytes it has at least.
pub(super) fn open(path: &Path) -> Result<(impl Read, u64)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    ensure!(!metadata.is_dir(), "this is a folder, not a model file");
    Ok((file, metadata.len()))
}
