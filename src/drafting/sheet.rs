//! Front, top, right and isometric views on one framed page.

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::centre_lines::{self, Round};
use super::dimensions::Dimension;
use super::layout::Fitter;
use super::notes::Notes;
use super::{Arrangement, Brief, Panel, cutting_line, title_block};
use crate::compose::{Figure, Hidden, Style};
use crate::drawing::{Drawing, Layer, Marks};
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::Model;
use crate::scene::Space;
use crate::scene::{Plane, cut};
use crate::view::{Camera, PIXELS_PER_MM, Page, Placement, Pose, Scale, View};

const FRONT: usize = 0;
const TOP: usize = 1;
const RIGHT: usize = 2;
const ISO: usize = 3;
/// The azimuth and elevation of each view.
const ANGLES: [(f64, f64); 4] = [(0.0, 0.0), (0.0, 90.0), (90.0, 0.0), Camera::ISOMETRIC];

/// The views that can carry the width, the height and the depth, and on which side, best first.
const DIMENSIONED: [[(usize, DVec2); 2]; 3] = [
    [(FRONT, DVec2::NEG_Y), (TOP, DVec2::NEG_Y)],
    [(FRONT, DVec2::NEG_X), (RIGHT, DVec2::X)],
    [(RIGHT, DVec2::NEG_Y), (TOP, DVec2::NEG_X)],
];

/// In millimetres: the usual margin, the least space between views, and the page for which the
/// scale is chosen when neither is given.
const MARGIN: f64 = 10.0;
const GAP: f64 = 10.0;
const USUAL_PAGE: DVec2 = DVec2::new(297.0, 210.0);

/// What a sheet has besides the whole model.
pub struct Sheet {
    how: Arrangement,
    poses: [Pose; 4],
    section: Option<CutView>,
}

/// The view that is cut.
struct CutView {
    view: usize,
    plane: Plane,
    figure: Figure,
}

impl Sheet {
    /// Chooses the views, and cuts the one that faces the brief's section. Of the camera, only
    /// the up axis counts.
    pub fn new(
        model: &Model,
        space: &Space,
        style: &Style,
        camera: &Camera,
        how: Arrangement,
        brief: &Brief,
    ) -> Result<Self> {
        let [front, top, right, iso] = ANGLES.map(|(azimuth, elevation)| {
            Camera { azimuth, elevation, up: camera.up, ..Camera::default() }
                .pose(space, model.up, 0.5)
        });
        let mut sheet = Self { how, poses: [front?, top?, right?, iso?], section: None };
        if let Some(section) = brief.drafting.section {
            let plane = section.plane(space);
            let view = sheet.first_best([FRONT, RIGHT, TOP], |eye| eye.dot(plane.normal).abs());
            let plane = plane.facing(|point| sheet.poses[view].toward_eye(point));
            let figure = Figure::new(cut(model.clone(), space, plane)?, space, style)?;
            sheet.section = Some(CutView { view, plane, figure });
        }
        Ok(sheet)
    }

    /// The first of `views` whose direction toward the eye has the highest `merit`.
    fn first_best(&self, views: [usize; 3], merit: impl Fn(DVec3) -> f64) -> usize {
        let merit = |view: usize| merit(self.poses[view].toward_eye(DVec3::ZERO));
        let better = |best, view| if merit(view) > merit(best) + 1e-9 { view } else { best };
        views.into_iter().fold(views[0], better)
    }

    fn cut_figure(&self, view: usize) -> Option<&Figure> {
        self.section.as_ref().filter(|cut| cut.view == view).map(|cut| &cut.figure)
    }

    /// Draws the sheet of `whole`, at `scale` or else at the largest standard one that fits.
    pub fn draw(
        &self,
        whole: &Figure,
        style: &Style,
        brief: &Brief,
        scale: Option<Scale>,
    ) -> Result<Drawing> {
        let mut panels = self.panels(whole, brief);
        let full_size = brief.full_size()?;
        let mut notes = Notes::new(brief);
        let margin = brief.page.margin.unwrap_or(MARGIN * notes.mm);
        let block = title_block::SIZE * notes.mm;
        let around = DVec2::new(0.0, block.y) + 2.0 * margin;
        let room = brief.page.size.unwrap_or(USUAL_PAGE * PIXELS_PER_MM) - around;
        ensure!(
            room.x >= block.x,
            Remedy::SmallerMargin.because("the margin leaves no room for the title block")
        );
        let fitter = Fitter { how: self.how, gap: GAP * notes.mm, room };

        let scale = match (scale, brief.page.size) {
            (Some(scale), None) => scale,
            (asked, _) => {
                let fitting = Scale(fitter.largest_scale(&mut panels)? / full_size);
                asked.map_or(Ok(fitting.standard()), |scale| scale.within(fitting))?
            }
        };
        let pixels = scale.0 * full_size;
        let (layout, iso_pixels) = match brief.page.size {
            Some(_) => fitter.fill(&mut panels, pixels)?,
            None => (fitter.crop(&panels, pixels, block.x), pixels),
        };
        let size = brief.page.size.unwrap_or(layout.size + around);
        Page::check_size(size)?;
        style.check(size)?;

        let window = Rect { min: DVec2::ZERO, max: size };
        let placement = |view: usize| {
            let scale = if view == ISO { iso_pixels } else { pixels };
            Placement { scale, origin: layout.origins[view] + margin, window }
        };
        // Sections and pictorial views are clearer without hidden lines.
        let layers = (0..4).into_par_iter().flat_map_iter(|view| {
            let cut = self.cut_figure(view);
            let hidden = if view == ISO || cut.is_some() { Hidden::Hide } else { style.hidden };
            let view = View { pose: self.poses[view], placement: placement(view) };
            cut.unwrap_or(whole).draw(view, hidden)
        });
        let mut layers = merged(layers.collect());
        // Without hidden lines, many centre lines would be those of holes that are not drawn.
        if style.hidden != Hidden::Hide {
            let rounds = centre_lines::find(whole);
            for index in [FRONT, TOP, RIGHT] {
                let view = View { pose: self.poses[index], placement: placement(index) };
                let cut = self.section.as_ref().filter(|cut| cut.view == index);
                // A section shows the rounds that it passes through, and the cutting line stands
                // for their centre lines in the view that has it.
                let shown = |round: &&Round| cut.is_none_or(|cut| round.meets(cut.plane));
                let rounds = rounds.iter().filter(shown);
                centre_lines::draw(rounds, &view, panels[index].cutting_plane, &mut notes);
            }
        }
        (0..4).for_each(|view| panels[view].annotate(placement(view), &mut notes));
        title_block::draw(window.grown(-margin), brief, scale, self.how, &mut notes);
        layers.extend(notes.layers());
        let physical = brief.page.physical || brief.page.size.is_none();
        Ok(Drawing {
            size,
            physical,
            plotter: brief.drafting.plotter,
            background: style.background,
            layers,
        })
    }

    /// The views, with the notes that each carries.
    fn panels<'a>(&self, whole: &Figure, brief: &'a Brief) -> [Panel<'a>; 4] {
        let mut panels = self.poses.map(|pose| Panel::bare(brief, pose, whole.extent(&pose)));
        if let Some(CutView { view, plane, .. }) = self.section {
            panels[view].caption = Some(format!("SECTION {0}-{0}", cutting_line::LETTER));
            let neighbour =
                self.first_best([FRONT, TOP, RIGHT], |eye| -eye.dot(plane.normal).abs());
            panels[neighbour].cutting_plane = Some(plane);
        }
        if brief.drafting.dimensions {
            self.add_dimensions(whole, brief, &mut panels);
        }
        if brief.drafting.labels {
            self.add_labels(whole, &mut panels);
        }
        panels
    }

    fn add_dimensions(&self, whole: &Figure, brief: &Brief, panels: &mut [Panel; 4]) {
        let front = self.poses[FRONT].rotation;
        for (row, [best, next]) in DIMENSIONED.into_iter().enumerate() {
            let (view, side) = if self.cut_figure(best.0).is_some() { next } else { best };
            let (panel, direction) = (&mut panels[view], front.row(row));
            let axis = direction.abs().max_position();
            if let Some(mut dimension) = Dimension::new(whole, &panel.pose, axis, side, brief) {
                if panel.cutting_plane.is_some_and(|plane| plane.normal[axis] != 0.0) {
                    dimension.standoff += cutting_line::OVERHANG;
                }
                panel.dimensions.push(dimension);
            }
        }
    }

    /// Labels each part once: in the section if it shows there, else in the isometric view.
    fn add_labels(&self, whole: &Figure, panels: &mut [Panel; 4]) {
        let label = |panel: &mut Panel, figure| {
            let window = Rect { min: DVec2::ZERO, max: DVec2::splat(1000.0) };
            let placement = Placement::centred(DVec2::ZERO, 900.0, window);
            panel.label(figure, View { pose: panel.pose, placement });
        };
        let [others @ .., iso] = panels;
        label(iso, whole);
        if let Some(CutView { view, figure, .. }) = &self.section {
            label(&mut others[*view], figure);
            let named: rustc_hash::FxHashSet<_> =
                others[*view].landmarks.iter().map(|it| &it.name).collect();
            iso.landmarks.retain(|landmark| !named.contains(&landmark.name));
        }
    }
}

/// Joins the layers that several views have in common, so that each kind of mark has one.
fn merged(layers: Vec<Layer>) -> Vec<Layer> {
    let mut merged: Vec<Layer> = Vec::new();
    for mut layer in layers {
        let namesake =
            merged.iter_mut().find(|it| it.name == layer.name && it.block == layer.block);
        match (namesake.map(|it| &mut it.marks), &mut layer.marks) {
            (Some(Marks::Strokes(all)), Marks::Strokes(more)) => {
                all.groups.append(&mut more.groups)
            }
            (Some(Marks::Dots(all)), Marks::Dots(more)) => all.dots.append(&mut more.dots),
            (Some(Marks::Text(all)), Marks::Text(more)) => all.append(more),
            (Some(Marks::Fills(all)), Marks::Fills(more))
                if all.glass.is_none() && more.glass.is_none() =>
            {
                all.groups.append(&mut more.groups);
            }
            _ => merged.push(layer),
        }
    }
    merged.sort_by_key(|layer| (layer.block, !matches!(layer.marks, Marks::Fills(_))));
    merged
}
