//! From a model and cameras to drawings.

mod members;
mod subject;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::DVec3;

use self::subject::{Common, Subject};
use crate::compose::{Coloring, Resolved};
use crate::drafting::{row, single};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::model::{Model, Tolerance};
use crate::options::Options;
use crate::scene::{PartsList, Space, split_into_pieces};
use crate::view::Camera;

/// The farthest that a label may be from the model, in diagonals of the model.
const FARTHEST_LABEL: f64 = 100.0;
/// No page has room for more.
const MOST_LABELS: usize = 200;

/// A model to be drawn from any number of cameras. What they share is worked out once, by the first
/// [`Self::draw`] that needs it.
pub struct Renderer {
    style: Resolved,
    /// The model, or each member of a row.
    subjects: Vec<Subject>,
    is_row: bool,
    warnings: Vec<String>,
}

impl Renderer {
    /// Prepares a model. Those of the `cameras` that differ only in [`Camera::turn`] will share one
    /// scale, centre and page.
    pub fn new(mut model: Model, options: &Options, cameras: &[Camera]) -> Result<Self> {
        let Options { drafting, step, .. } = options;
        step.check(&model)?;
        check_labels(&model, options)?;
        let given = |distance| Tolerance { distance, rounded_alike: false };
        let tolerance = options.tolerance.map_or_else(|| model.tolerance(), given);
        let mut warnings = Vec::new();
        if drafting.explode != 0.0 {
            split_into_pieces(&mut model, options.row);
            if model.used_parts().into_iter().filter(|&used| used).count() == 1 {
                warnings.push(format!("{}: it is one piece, so nothing explodes", model.name));
            }
        }
        let mut parts = PartsList::default();
        if drafting.balloons {
            parts =
                PartsList::new(&model, step.shows(&model)?, &options.title, tolerance.distance)?;
        }
        let mut style = options.resolved_style();
        style.coloring = Coloring::prepare(&mut model, &style, drafting.section.is_some())?;
        warnings.append(&mut style.coloring.warnings);

        let up = cameras.first().and_then(|camera| camera.up).unwrap_or(model.up);
        let is_row = options.row && !model.members().is_empty();
        let mut members = members::arranged(model, options, is_row)?;
        // A sheet has views of its own, in which the members are one model.
        let is_row = is_row && drafting.sheet.is_none() && drafting.slice.is_none();
        if !is_row {
            members = vec![members::lined_up(members, up, &options.title)];
        }
        let spaces = Vec::from_iter(members.iter().map(members::Member::space));
        let largest = spaces.iter().max_by(|a, b| a.unit().total_cmp(&b.unit()));
        let common = Common { options, style: &style, cameras, tolerance, parts: Arc::new(parts) };
        let subject = |(member, space): (_, &Space)| {
            Subject::new(member, space.at_scale_of(largest.unwrap_or(space)), &common)
        };
        let subjects = members.into_iter().zip(&spaces).map(subject).collect::<Result<_>>()?;
        Ok(Self { style, subjects, is_row, warnings })
    }

    /// What had to be left out or undone. Each begins with the model's name.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Draws the model as a camera sees it.
    pub fn draw(&self, camera: &Camera) -> Result<Drawing> {
        let Self { style, subjects, is_row, .. } = self;
        if let Some(drawing) = subjects[0].draw_fixed(style) {
            return drawing;
        }
        let radius = subjects.iter().map(Subject::radius).fold(0.0, f64::max);
        let views = subjects.iter().map(|subject| subject.aimed(camera, style, radius));
        let views = views.collect::<Result<Vec<_>>>()?;
        if !is_row {
            return single::draw(&views[0], style, camera);
        }
        let feet: Vec<DVec3> = subjects.iter().map(|subject| subject.foot(camera)).collect();
        row::draw(&views, &feet, style, camera)
    }
}

fn check_labels(model: &Model, options: &Options) -> Result<()> {
    let cause = format!("a picture holds at most {MOST_LABELS} labels");
    ensure!(options.labels.len() <= MOST_LABELS, Remedy::CheckLabels.because(cause));
    if !options.labels.is_empty() {
        let space = Space::of(model);
        for label in &options.labels {
            let cause = format!("the point of the label {:?} is far from the model", label.text);
            let is_near = space.place(label.point).length() <= FARTHEST_LABEL;
            ensure!(is_near, Remedy::CheckLabels.because(cause));
        }
    }
    Ok(())
}
