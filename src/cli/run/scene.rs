//! Reading the models of one picture, with their units and up axes reconciled.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::DVec3;
use indexmap::IndexSet;
use meshink::read::Loaded;
use meshink::{Model, Unit};
use rayon::prelude::*;

use super::input::{self, is_stdin, stem};
use crate::cli::flags::Flags;
use crate::cli::output::report::Report;

/// Models whose sizes differ more than this may be in other units than they were taken for.
const SUSPICIOUS: f64 = 100.0;

/// Reads the models of a picture as one. Its files are theirs, and then those that they name.
pub fn load(paths: &[PathBuf], flags: &Flags, report: &Report) -> Result<Loaded> {
    if !flags.picture.scene.joins() {
        return input::load(&paths[0], flags, report);
    }
    let mut files = IndexSet::<_>::from_iter(paths.iter().filter(|it| !is_stdin(it)).cloned());
    ensure!(
        files.len() + usize::from(paths.iter().any(|it| is_stdin(it))) == paths.len(),
        "a model is given twice"
    );
    let (mut models, mut missing) = (Vec::new(), IndexSet::new());
    // In order, so that messages do not depend on the threads.
    for result in paths.par_iter().map(|path| input::read(path, flags)).collect::<Vec<_>>() {
        let loaded = result?;
        loaded.warnings.iter().for_each(|warning| report.warning(warning));
        files.extend(loaded.files);
        missing.extend(loaded.missing);
        models.push(loaded.model);
    }
    settle_units(&mut models, flags.picture.units(), report);
    for model in &mut models {
        model.up = flags.picture.up().unwrap_or(model.up);
    }
    let names = paths.iter().map(|path| stem(path).to_string_lossy().into_owned());
    let mut model = Model::together(names.zip(models))?;
    model.name = input::name(paths).display().to_string();
    let [files, missing] = [files, missing].map(Vec::from_iter);
    Ok(Loaded { model, warnings: Vec::new(), files, missing })
}

/// The `given` unit, or else the millimetre, is that of the models that state none. If all state
/// one, it replaces theirs, as it does for one model.
fn settle_units(models: &mut [Model], given: Option<Unit>, report: &Report) {
    let [stated, unstated] = [true, false]
        .map(|has| Vec::from_iter(models.iter().filter(|model| model.unit_mm.is_some() == has)));
    if given.is_none() && !stated.is_empty() && !unstated.is_empty() {
        let size = |model: &&Model| {
            let points = || model.positions().iter().copied();
            let ends = points().reduce(DVec3::min).zip(points().reduce(DVec3::max));
            ends.map_or(0.0, |(min, max)| min.distance(max)) * model.unit_mm.unwrap_or(1.0)
        };
        let largest = |models: &[&Model]| models.iter().map(size).fold(0.0, f64::max);
        if largest(&stated) > SUSPICIOUS * largest(&unstated) {
            report.warning(&format!(
                "{} states no unit, and in millimetres is tiny beside {}; check --units",
                unstated[0].name, stated[0].name
            ));
        }
    }
    let (given, all_state) = (given.map(Unit::millimetres), unstated.is_empty());
    let any_states = !stated.is_empty();
    for model in models {
        let usual = given.or(any_states.then_some(1.0));
        model.unit_mm = if all_state { given.or(model.unit_mm) } else { model.unit_mm.or(usual) };
    }
}
