//! Carrying out a plan: each model is read and prepared once, and each view solved once.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use meshink::drawing::{Drawing, Marks};
use meshink::read::{self, Loaded};
use meshink::{Renderer, write};
use rayon::prelude::*;

use super::input::{is_stdin, prepare};
use super::plan::{Job, Output, Plan};
use super::{pool, scene};
use crate::cli::flags::{Flags, Pictures, Shot};
use crate::cli::output::depfile::{self, Rule};
use crate::cli::output::report::Report;
use crate::cli::output::target::Target;

/// Views of one model are drawn side by side only while their vertices come to less than this.
const VERTICES_AT_ONCE: usize = 500_000;

type Outputs<'a> = Vec<&'a (Output, write::Format)>;

pub struct Batch<'a> {
    pub flags: &'a Flags,
    pub pictures: &'a Pictures,
    pub plan: &'a Plan,
    pub report: &'a Report,
}

/// The files that a model was read from, and those that it names in vain.
struct Files {
    read: Vec<PathBuf>,
    missing: Vec<PathBuf>,
}

impl Batch<'_> {
    /// Does all that can be done, and reports what cannot.
    pub fn run(&self) {
        let (jobs, shots) = (&self.plan.jobs, self.pictures.shots.len());
        if self.ok(self.spare_images()).is_none() {
            return;
        }
        self.report.with_progress(jobs.len() * (shots + 1), || {
            let bytes = |job: &Job| job.model.metadata().map_or(0, |file| file.len());
            let work = |job: &Job| self.job(job);
            if let Some(read) = self.ok(pool::map(self.flags.running.jobs, jobs, bytes, work)) {
                self.depfiles(&read);
            }
        });
    }

    /// One model's PNG could replace another's texture before that model is read, so where any PNG
    /// is to be replaced, the models are first asked what they name.
    fn spare_images(&self) -> Result<()> {
        let jobs = &self.plan.jobs;
        let mut outputs = jobs.iter().flat_map(|job| job.shots.iter().flatten());
        let replaces =
            |(output, format): &(Output, _)| *format == write::Format::Png && output.path.is_file();
        if jobs.len() < 2 || !outputs.any(replaces) {
            return Ok(());
        }
        for job in jobs.iter().filter(|job| job.model.is_file()) {
            let format = self.flags.files.from.or(read::Format::of(&job.model));
            if matches!(format, Some(read::Format::Obj | read::Format::Gltf | read::Format::Ply))
                && let Ok(loaded) = read::file(&job.model, format)
            {
                self.plan.spare(&loaded.files)?;
            }
        }
        Ok(())
    }

    fn ok<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.report.error(error)).ok()
    }

    /// Returns the files that the model and the flags were read from, if the model could be.
    fn job(&self, job: &Job) -> Option<Files> {
        let shots = self.writable(job);
        let prepared = (!shots.is_empty()).then(|| self.ok(self.prepare(job))).flatten();
        let to_draw = if prepared.is_some() { shots.len() } else { 0 };
        self.report.advance(1 + job.shots.len() - to_draw);
        let (renderer, vertices, files) = prepared?;
        let at_once = (VERTICES_AT_ONCE / vertices.max(1)).max(1);
        let shoot = |(shot, outputs): &(&Shot, Outputs)| {
            if let Some(drawing) = self.ok(self.draw(job, &renderer, shot)) {
                self.report.warnings(outputs[0].0.path.display(), &drawing.warnings);
                outputs.par_iter().for_each(|(output, format)| {
                    self.ok(self.write(&drawing, output, *format));
                });
            }
            self.report.advance(1);
        };
        // The first view makes what the others share.
        shoot(&shots[0]);
        shots[1..].par_iter().with_min_len(shots.len().div_ceil(at_once)).for_each(shoot);
        Some(files)
    }

    /// The shots worth drawing. Outputs that cannot be written are reported before any work.
    fn writable<'j>(&self, job: &'j Job) -> Vec<(&Shot, Outputs<'j>)> {
        let passes = |(output, _): &&(Output, write::Format)| {
            self.ok(output.target.check().context(output.path.display().to_string())).is_some()
        };
        let outputs = job.shots.iter().map(|outputs| Vec::from_iter(outputs.iter().filter(passes)));
        self.pictures.shots.iter().zip(outputs).filter(|(_, outputs)| !outputs.is_empty()).collect()
    }

    fn prepare(&self, job: &Job) -> Result<(Renderer, usize, Files)> {
        let (name, started) = (job.model.display(), Instant::now());
        self.report.doing("reading", &name);
        let Loaded { model, mut files, missing, .. } =
            scene::load(&job.sources, self.flags, self.report)?;
        self.plan.spare(companions(job, &files))?;
        files.extend_from_slice(&self.flags.files.looks);
        let model = self.flags.parts.apply_with(model, &self.pictures.options)?;
        let vertices = model.positions().len();
        self.report.detail(|| {
            let [faces, lines] = [model.faces(), model.lines()].map(|it| it.corners.len());
            let (points, time) = (model.points().corners.items().len(), started.elapsed());
            format!(
                "{name}: read {vertices} vertices, {faces} faces, {lines} lines and {points} points in {time:.1?}"
            )
        });

        let started = Instant::now();
        let renderer = prepare(model, &job.model, self.flags, self.pictures)?;
        renderer.warnings().iter().for_each(|warning| self.report.warning(warning));
        self.report.detail(|| format!("{name}: prepared in {:.1?}", started.elapsed()));
        Ok((renderer, vertices, Files { read: files, missing }))
    }

    fn draw(&self, job: &Job, renderer: &Renderer, shot: &Shot) -> Result<Drawing> {
        let (name, started) = (job.model.display(), Instant::now());
        self.report.doing("drawing", &name);
        let drawing = renderer.draw(&shot.camera).with_context(|| name.to_string())?;
        self.report.detail(|| {
            let (mut shapes, mut lines) = (0, 0);
            for layer in &drawing.layers {
                match &layer.marks {
                    Marks::Fills(fills) => shapes += fills.shape_count(),
                    Marks::Dots(dots) => shapes += dots.dots.len(),
                    Marks::Strokes(it) => {
                        lines += it.groups.iter().map(|it| it.lines.len()).sum::<usize>()
                    }
                    Marks::Text(_) => {}
                }
            }
            format!("{name}: drew {shapes} shapes and {lines} lines in {:.1?}", started.elapsed())
        });
        Ok(drawing)
    }

    fn write(&self, drawing: &Drawing, output: &Output, format: write::Format) -> Result<()> {
        let (name, started) = (output.path.display(), Instant::now());
        self.report.doing("writing", &name);
        let pdf = output.path.with_extension("pdf");
        let pdf_name = pdf.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let options = write::Options { pdf_name, ..self.flags.formats.options() };
        let mut warnings = Vec::new();
        (output.target)
            .write(format.is_binary(), |out| {
                write::with_warnings(drawing, format, &options, out).map(|found| warnings = found)
            })
            .context(name.to_string())?;
        self.report.warnings(&name, &warnings);
        self.report.detail(|| format!("{name}: written in {:.1?}", started.elapsed()));
        Ok(())
    }

    /// `read` has what [`Self::job`] returned for each job.
    fn depfiles(&self, read: &[Option<Files>]) {
        let mut depfiles: IndexMap<&Target, (&Path, Vec<Option<Rule>>)> = IndexMap::new();
        for (job, files) in self.plan.jobs.iter().zip(read) {
            let Some(Output { path, target }) = &job.depfile else { continue };
            let outputs = job.shots.iter().flatten().map(|(output, _)| output);
            let on_disk = outputs.filter(|output| matches!(output.target, Target::File(_)));
            let pictures = on_disk.map(|output| output.path.as_path()).collect();
            let rule = (files.as_ref()).map(|Files { read: sources, missing }| Rule {
                missing,
                pictures,
                sources,
                companions: companions(job, sources),
            });
            depfiles.entry(target).or_insert((path, Vec::new())).1.push(rule);
        }
        for (target, (path, rules)) in depfiles {
            // An old depfile still knows what a model that failed depends on, and Make must too.
            let complete = rules.iter().all(Option::is_some);
            let rules: Vec<_> = rules.into_iter().flatten().collect();
            if complete || !rules.is_empty() && !path.exists() {
                let written =
                    target.write(false, |out| Ok(out.write_all(&depfile::text(&rules)?)?));
                self.ok(written.context(path.display().to_string()));
            }
        }
    }
}

/// The files that were read beside a model's own.
fn companions<'a>(job: &Job, files: &'a [PathBuf]) -> &'a [PathBuf] {
    &files[job.sources.iter().filter(|source| !is_stdin(source)).count()..]
}
