//! Every file that a run will write, worked out and checked before any work is done.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use meshink::{read, write};
use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{self, is_stdin};
use super::names::{Names, usual_template};
use crate::cli::flags::{FileFlags, Flags, Shot};
use crate::cli::output::target::{BINARY_TO_TERMINAL, Target};
use crate::cli::output::template::{self, Values};

/// What a run is to do.
pub struct Plan {
    pub jobs: Vec<Job>,
    /// The path by which each target was asked for.
    written: FxHashMap<Target, PathBuf>,
}

/// The outputs of one model, or of all that are in one picture.
pub struct Job {
    /// What they go by.
    pub model: PathBuf,
    pub sources: Vec<PathBuf>,
    /// The pictures of each shot.
    pub shots: Vec<Vec<(Output, write::Format)>>,
    pub depfile: Option<Output>,
}

pub struct Output {
    /// As the user spelt it.
    pub path: PathBuf,
    pub target: Target,
}

impl Output {
    fn new(template: &Path, values: &Values) -> Result<Self> {
        let path = template::expand(template, values)?;
        // A model named `-.obj` is no reason to write to standard output.
        let target =
            Target::of(&if template == "-" { path.clone() } else { Path::new(".").join(&path) });
        Ok(Self { path, target })
    }
}

impl Plan {
    /// An error is wrong usage.
    pub fn new(flags: &Flags, shots: &[Shot]) -> Result<Self> {
        let (files, groups) = (&flags.files, input::groups(flags));
        let models = Vec::from_iter(groups.iter().map(|group| input::name(group).to_owned()));
        let stdin_uses = files.models.iter().filter(|model| is_stdin(model)).count();
        ensure!(stdin_uses <= 1, "standard input (-) can be read only once");
        let templates = templates(files)?;
        let names = Names::new(&models, shots);
        let mut plan = Self { jobs: Vec::new(), written: FxHashMap::default() };

        for (model, sources) in models.iter().zip(groups) {
            let mut job = Job {
                model: model.clone(),
                sources: sources.to_vec(),
                shots: Vec::new(),
                depfile: None,
            };
            for values in names.of(model) {
                let mut pictures = Vec::new();
                for (template, format) in &templates {
                    let output = Output::new(template, &values)?;
                    if let Some(first) = plan.claim(&output) {
                        bail!(names.clash(
                            &first,
                            (&output.path, &output.target),
                            template,
                            *format
                        ));
                    }
                    if *format == write::Format::PdfTex {
                        pictures.push((plan.under(&output)?, write::Format::PdfUnderTex));
                    }
                    pictures.push((output, *format));
                }
                job.shots.push(pictures);
            }
            plan.jobs.push(job);
        }
        if let Some(template) = &files.depfile {
            plan.add_depfiles(template, &names)?;
        }
        plan.spare(files.models.iter().filter(|model| !is_stdin(model)).chain(&files.looks))?;
        Ok(plan)
    }

    /// Fails if the run would write over one of `inputs`.
    pub fn spare<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        for input in inputs {
            if let target @ Target::File(_) = Target::of(input)
                && let Some(output) = self.written.get(&target)
            {
                bail!(overwrites(output, &format!("the input {}", input.display())));
            }
        }
        Ok(())
    }

    /// Claims the PDF that goes under a file of LaTeX.
    fn under(&mut self, latex: &Output) -> Result<Output> {
        let (path, shown) = (latex.path.with_extension("pdf"), latex.path.display());
        ensure!(
            matches!(latex.target, Target::File(_)),
            "pdf_tex is two files, so it cannot go to {shown}; give -o FILE.pdf_tex"
        );
        let name = path.file_name().and_then(|name| name.to_str());
        write::check_pdf_name(
            name.with_context(|| format!("LaTeX cannot spell the name {shown}"))?,
        )?;
        let pdf = Output { target: Target::of(&Path::new(".").join(&path)), path };
        let name = pdf.path.display();
        ensure!(
            self.claim(&pdf).is_none(),
            "{shown} writes {name} too; give each -o a name of its own"
        );
        Ok(pdf)
    }

    /// Returns the path of an earlier output to the same place, if there is one.
    fn claim(&mut self, output: &Output) -> Option<PathBuf> {
        let earlier = self.written.insert(output.target.clone(), output.path.clone());
        earlier.filter(|_| !output.target.discards())
    }

    fn add_depfiles(&mut self, template: &Path, names: &Names) -> Result<()> {
        refuse_model_extension(template)?;
        ensure!(
            self.written.keys().any(|target| matches!(target, Target::File(_))),
            "--depfile needs a file to be the target of its rule: give -o FILE"
        );
        let mut depfiles = FxHashSet::default();
        for index in 0..self.jobs.len() {
            let Some(values) = names.of(&self.jobs[index].model).next() else { continue };
            let depfile = Output::new(template, &values)?;
            if depfiles.insert(depfile.target.clone()) && self.claim(&depfile).is_some() {
                bail!(
                    "{} is both a picture and the depfile; try --depfile '{{model}}.d'",
                    depfile.path.display()
                );
            }
            self.jobs[index].depfile = Some(depfile);
        }
        Ok(())
    }
}

/// Each `-o` with its format.
fn templates(files: &FileFlags) -> Result<Vec<(PathBuf, write::Format)>> {
    let fallback = files.to.unwrap_or(write::Format::Svg);
    if files.outputs.is_empty() {
        return Ok(vec![(usual_template(fallback), fallback)]);
    }
    let mut templates = Vec::new();
    for path in &files.outputs {
        let (shown, target) = (path.display(), Target::of(path));
        ensure!(
            !path.to_string_lossy().ends_with(std::path::is_separator)
                && (target == Target::Stdout || !path.is_dir()),
            "{shown} is a folder; to write into it, use -o '{}'",
            path.join(usual_template(fallback)).display()
        );
        refuse_model_extension(path)?;
        let is_stream = !matches!(target, Target::File(_));
        let format = (write::Format::of(path).or(files.to).or(is_stream.then_some(fallback)))
            .with_context(|| {
                format!("{shown} names no format: end it in .svg, .fig, .pdf, .pdf_tex, .png or .dxf, or give --to FORMAT")
            })?;
        let to_terminal = target == Target::Stdout && io::stdout().is_terminal();
        ensure!(!(format.is_binary() && to_terminal), BINARY_TO_TERMINAL);
        templates.push((path.clone(), format));
    }
    if let Some(to) = files.to {
        ensure!(
            templates.iter().any(|(_, format)| *format == to),
            "--to {0} applies to no output, since each has another format's extension; end one in .{0}",
            to.extension()
        );
    }
    Ok(templates)
}

/// Which files a model names is known only once it is read, and by then another model's picture
/// could have replaced them. So no output may look like one.
fn refuse_model_extension(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if read::Format::of(path).is_some() || extension == "mtl" || extension == "bin" {
        bail!(overwrites(path, "an input, going by its extension"));
    }
    Ok(())
}

fn overwrites(output: &Path, input: &str) -> String {
    format!(
        "{} would overwrite {input}; write elsewhere, as with -o 'out/{{model}}.svg'",
        output.display()
    )
}
