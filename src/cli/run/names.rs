//! What the fields of a path stand for in each picture, and how to tell pictures apart by them.

use std::path::{Path, PathBuf};

use meshink::write;
use rustc_hash::FxHashSet;

use super::input::stem;
use crate::cli::flags::Shot;
use crate::cli::output::target::Target;
use crate::cli::output::template::{self, FIELDS, Values};

pub fn usual_template(format: write::Format) -> PathBuf {
    format!("{{model}}.{}", format.extension()).into()
}

/// The values of the fields for every model and shot.
pub struct Names<'a> {
    models: &'a [PathBuf],
    /// The view and the frame.
    shots: Vec<(&'a str, String)>,
}

impl<'a> Names<'a> {
    pub fn new(models: &'a [PathBuf], shots: &'a [Shot]) -> Self {
        let last = shots.iter().filter_map(|shot| shot.frame).max().unwrap_or(0);
        let digits = last.to_string().len().max(3);
        let named = |shot: &'a Shot| (&*shot.view, format!("{:0digits$}", shot.frame.unwrap_or(0)));
        Self { models, shots: shots.iter().map(named).collect() }
    }

    pub fn of<'b>(&'b self, model: &'b Path) -> impl Iterator<Item = Values<'b>> {
        let extension = model.extension().unwrap_or_default();
        let folder = model.parent().map_or("".as_ref(), Path::as_os_str);
        (self.shots.iter()).map(move |(view, frame)| {
            [stem(model), view.as_ref(), frame.as_ref(), extension, folder]
        })
    }

    /// How many different files a template names.
    fn distinct(&self, template: &Path) -> usize {
        let values = self.models.iter().flat_map(|model| self.of(model));
        FxHashSet::from_iter(values.filter_map(|it| template::expand(template, &it).ok())).len()
    }

    /// The message for two pictures with one target, with a template that tells them apart.
    pub fn clash(
        &self,
        first: &Path,
        (second, target): (&Path, &Target),
        template: &Path,
        format: write::Format,
    ) -> String {
        let (place, mut fixed) = match target {
            Target::File(_) => (second.display().to_string(), template.to_owned()),
            Target::Stream(_) => (second.display().to_string(), usual_template(format)),
            Target::Stdout => ("standard output".to_owned(), usual_template(format)),
        };
        for field in FIELDS {
            let longer = template::with_field(&fixed, field);
            if self.distinct(&longer) > self.distinct(&fixed) {
                fixed = longer;
            }
        }
        let way_out = if self.distinct(&fixed) < self.models.len() * self.shots.len() {
            "a model or a view is given twice".to_owned()
        } else if fixed != template {
            format!("use -o '{}'", fixed.display())
        } else {
            format!("it is the same file as {}, so give each -o a name of its own", first.display())
        };
        format!("more than one picture would be written to {place}; {way_out}")
    }
}
