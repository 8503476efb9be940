//! Model files to [`Model`]s.

mod assembly;
mod gltf;
mod images;
mod limits;
mod obj;
mod off;
mod ply;
mod polygons;
mod resolver;
mod source;
mod statements;
mod stl;
mod text;
mod threemf;
mod units;
mod unread;
mod values;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use rayon::prelude::*;

use crate::error::Remedy;
use crate::model::Model;
pub use resolver::{FileSystem, Resolver};
use source::Source;
use text::LineError;
pub use values::values;

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Wavefront OBJ, with its MTL files
    Obj,
    /// STL, text or binary
    Stl,
    /// PLY, text or binary
    Ply,
    /// glTF 2, text or binary (GLB)
    #[cfg_attr(feature = "cli", value(alias = "glb"))]
    Gltf,
    /// 3MF
    #[cfg_attr(feature = "cli", value(name = "3mf"))]
    ThreeMf,
    /// OFF, text or binary
    Off,
}

impl Format {
    /// The format that the extension of `path` stands for, in upper or lower case.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "obj" => Some(Self::Obj),
            "stl" => Some(Self::Stl),
            "ply" => Some(Self::Ply),
            "gltf" | "glb" => Some(Self::Gltf),
            "3mf" => Some(Self::ThreeMf),
            "off" => Some(Self::Off),
            _ => None,
        }
    }
}

/// A model, and what was learnt in reading it.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The model, which has at least one face, line or point.
    pub model: Model,
    /// What was missing or left out. Each begins with the file's name.
    pub warnings: Vec<String>,
    /// Every file that was read, the model's own first.
    pub files: Vec<PathBuf>,
    /// Where the files that the model names and does without were sought.
    pub missing: Vec<PathBuf>,
}

/// Reads the model at `path`, as `format` or else as its extension says.
///
/// An error reads `file: cause`, or `file:line: cause` where the format has lines.
pub fn file(path: &Path, format: Option<Format>) -> Result<Loaded> {
    let open = || {
        let (file, size) = resolver::open(path)?;
        let Some(format) = format.or(Format::of(path)) else {
            unread::check_extension(path)?;
            let cause = "the extension is none of .obj, .stl, .ply, .gltf, .glb, .3mf and .off";
            bail!(Remedy::NameFormat.because(cause));
        };
        Ok((content(file, size, format)?, format))
    };
    let (content, format) = open().map_err(|error| named(path, error))?;
    let mut loaded = bytes(&content, format, path)?;
    loaded.files.insert(0, path.to_owned());
    Ok(loaded)
}

/// Reads a model from a stream such as standard input. `name` is as in [`bytes`].
pub fn stream(reader: impl Read, format: Format, name: &Path) -> Result<Loaded> {
    let content = content(reader, 0, format).map_err(|error| named(name, error))?;
    bytes(&content, format, name)
}

/// Reads a model from memory. Messages call it `name`, and files it names are sought beside that.
pub fn bytes(bytes: &[u8], format: Format, name: &Path) -> Result<Loaded> {
    resolved(bytes, format, name, &FileSystem)
}

/// As [`bytes`], but the files that the model names come from `resolver`.
pub fn resolved(
    bytes: &[u8],
    format: Format,
    name: &Path,
    resolver: &dyn Resolver,
) -> Result<Loaded> {
    let mut source = Source::new(name, resolver);
    let mut model = parse(bytes, format, &mut source).map_err(|error| named(name, error))?;
    model.name = name.display().to_string();
    Ok(Loaded { model, warnings: source.warnings, files: source.files, missing: source.missing })
}

/// All the bytes of a file of at least `size`, unless its first ones show that it is past a limit.
fn content(mut reader: impl Read, size: u64, format: Format) -> Result<Vec<u8>> {
    const START_BYTES: u64 = 1 << 16;
    limits::FILE_BYTES.check(size)?;
    let mut start = Vec::new();
    reader.by_ref().take(START_BYTES).read_to_end(&mut start)?;
    if start.len() as u64 == START_BYTES {
        match format {
            Format::Stl => stl::check_start(&start, size)?,
            Format::Ply => ply::check_start(&start)?,
            Format::Off => off::check_start(&start)?,
            Format::Obj | Format::Gltf | Format::ThreeMf => {}
        }
    }
    limits::FILE_BYTES.read(start.chain(reader), size)
}

fn parse(bytes: &[u8], format: Format, source: &mut Source) -> Result<Model> {
    ensure!(!bytes.is_empty(), "the file is empty");
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "this is a Git LFS pointer, not the model; `git lfs pull` fetches that"
    );
    let model = match format {
        Format::Obj => obj::read(bytes, source),
        Format::Stl => stl::read(bytes, source),
        Format::Ply => ply::read(bytes, source),
        Format::Off => off::read(bytes),
        Format::Gltf => gltf::read(bytes, source),
        Format::ThreeMf => threemf::read(bytes, source),
    };
    // Only now, since a binary STL file may begin with anything.
    let model = model.or_else(|error| unread::check_content(bytes).and(Err(error)))?;
    ensure!(!model.is_empty(), "the file has no faces, lines or points");
    limits::VERTICES.check(model.positions.len())?;
    limits::FACES.check(model.faces.tags.len())?;
    debug_assert_eq!(model.validate().map_err(|fault| fault.to_string()), Ok(()));
    Ok(model)
}

fn named(name: &Path, error: anyhow::Error) -> anyhow::Error {
    if let Some(crate::error::Error { remedy, .. }) = error.downcast_ref() {
        return remedy.clone().because(format!("{}: {error:#}", name.display())).into();
    }
    match error.downcast_ref::<LineError>() {
        Some(error) => anyhow!("{}:{error}", name.display()),
        None => anyhow!("{}: {error:#}", name.display()),
    }
}

/// All the values, or the error that comes first in the file.
fn in_order<T: Send>(results: impl ParallelIterator<Item = Result<T>>) -> Result<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}
