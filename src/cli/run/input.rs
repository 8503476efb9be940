//! A model as the command line names it: a file, or `-` for standard input.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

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
    let format = flags.files.from;
    let mut loaded = if is_stdin(model) {
        read::stream(io::stdin().lock(), format.unwrap_or(read::Format::Obj), stem(model).as_ref())
    } else {
        read::file(model, format)
    }?;
    loaded.warnings.iter().for_each(|warning| report.warning(warning));
    flags.picture.color.field.iter().try_for_each(|name| add_field(&mut loaded, name))?;
    Ok(loaded)
}

/// Makes a model that came from `path` ready for its pictures.
pub fn prepare(model: Model, path: &Path, pictures: &Pictures) -> Result<Renderer> {
    let mut options = pictures.options.clone();
    options.title = stem(path).to_string_lossy().into_owned();
    let cameras: Vec<_> = pictures.shots.iter().map(|shot| shot.camera).collect();
    Renderer::new(model, &options, &cameras).with_context(|| path.display().to_string())
}
