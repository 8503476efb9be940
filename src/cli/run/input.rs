//! A model as the command line names it: a file, or `-` for standard input.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use meshink::read::{self, Loaded};
use meshink::{Model, Renderer};

use crate::cli::flags::{Flags, Pictures, field_file};
use crate::cli::output::report::Report;

pub fn is_stdin(model: &Path) -> bool {
    model == "-"
}

/// What `{model}` stands for.
pub fn stem(model: &Path) -> &OsStr {
    if is_stdin(model) { "stdin".as_ref() } else { model.file_stem().unwrap_or_default() }
}

/// Gives a model the field in the file that `name` names, unless it has a field of that name.
fn add_field(Loaded { model, files, .. }: &mut Loaded, name: &str) -> Result<()> {
    if let Some(path) = field_file(name).filter(|_| !model.has_field(name)) {
        let added = model.set_field(name, read::values(path)?);
        added.with_context(|| format!("{}: {name}", model.name))?;
        files.push(path.into());
    }
    Ok(())
}

/// Reads a model, and reports its warnings.
pub fn load(model: &Path, flags: &Flags, report: &Report) -> Result<Loaded> {
    let loaded = read(model, flags)?;
    loaded.warnings.iter().for_each(|warning| report.warning(warning));
    Ok(loaded)
}

pub fn read(model: &Path, flags: &Flags) -> Result<Loaded> {
    let format = flags.files.from;
    let mut loaded = if is_stdin(model) {
        read::stream(io::stdin().lock(), format.unwrap_or(read::Format::Obj), stem(model).as_ref())
    } else {
        read::file(model, format)
    }?;
    flags.picture.color.field.iter().try_for_each(|name| add_field(&mut loaded, name))?;
    Ok(loaded)
}

/// What the picture of some models goes by.
pub fn name(models: &[PathBuf]) -> &Path {
    if let [only] = models { only } else { Path::new("scene") }
}

/// The models of each picture.
pub fn groups(flags: &Flags) -> Vec<&[PathBuf]> {
    let models = &flags.files.models;
    models.chunks(if flags.picture.scene.joins() { models.len().max(1) } else { 1 }).collect()
}

/// Makes a model that goes by `path` ready for its pictures.
pub fn prepare(model: Model, path: &Path, flags: &Flags, pictures: &Pictures) -> Result<Renderer> {
    let mut options = pictures.options.clone();
    options.title = stem(path).to_string_lossy().into_owned();
    options.drafting.typeset = flags.files.are_for_latex();
    flags.parts.choose_in(&mut options);
    // Models that are joined have been given their units.
    options.unit_mm = options.unit_mm.filter(|_| model.members().is_empty());
    let cameras: Vec<_> = pictures.shots.iter().map(|shot| shot.camera).collect();
    Renderer::new(model, &options, &cameras).with_context(|| path.display().to_string())
}
