//! Front, top, right and isometric views on one framed page.

mod layout;
mod title_block;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};

use self::layout::Fitter;
use super::notes::dimensions::Dimension;
use super::notes::{centre_lines, cutting_line};
use super::page;
use super::panel::Panel;
use super::spec::{Arrangement, Spec};
use crate::compose::{Hidden, Resolved, Scene};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::Up;
use crate::scene::{Body, Plane, Space, cut};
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
    scene: Scene,
}

impl Sheet {
    /// Chooses the views, and cuts the one that faces the spec's section.
    pub fn new(
        whole: &Body,
        space: &Space,
        style: &Resolved,
        up: Up,
        how: Arrangement,
        spec: &Spec,
    ) -> Result<Self> {
        let [front, top, right, iso] = ANGLES.map(|(azimuth, elevation)| {
            Camera { azimuth, elevation, ..Camera::default() }.pose(space, up, 0.5)
        });
        let mut sheet = Self { how, poses: [front?, top?, right?, iso?], section: None };
        if let Some(section) = spec.drafting.section {
            let plane = section.plane(space);
            let view = sheet.first_best([FRONT, RIGHT, TOP], |eye| eye.dot(plane.normal).abs());
            let plane = plane.facing(|point| sheet.poses[view].toward_eye(point));
            let scene = Scene::new(cut(whole, space, plane)?, space, style)?;
            sheet.section = Some(CutView { view, plane, scene });
        }
        Ok(sheet)
    }

    /// The first of `views` whose direction toward the eye has the highest `merit`.
    fn first_best(&self, views: [usize; 3], merit: impl Fn(DVec3) -> f64) -> usize {
        let merit = |view: usize| merit(self.poses[view].toward_eye(DVec3::ZERO));
        let better = |best, view| if merit(view) > merit(best) + 1e-9 { view } else { best };
        views.into_iter().fold(views[0], better)
    }

    fn cut_scene(&self, view: usize) -> Option<&Scene> {
        self.section.as_ref().filter(|cut| cut.view == view).map(|cut| &cut.scene)
    }

    /// Draws the sheet of `whole`, at the scale asked for or else at the largest standard one that fits.
    pub fn draw(&self, whole: &Scene, style: &Resolved, spec: &Spec) -> Result<Drawing> {
        // Sections and pictorial views are clearer without hidden lines.
        let straight = style.straight();
        let (cut, iso) = (straight.without_hidden(), style.without_hidden());
        let mut panels = self.panels(whole, [&straight, &cut, &iso], spec);
        let full_size = spec.full_size()?;
        let mm = spec.millimetre();
        let margin = spec.page.margin.unwrap_or(MARGIN * mm);
        let block = title_block::SIZE * mm;
        let around = DVec2::new(0.0, block.y) + 2.0 * margin;
        let room = spec.page.size.unwrap_or(USUAL_PAGE * PIXELS_PER_MM) - around;
        ensure!(
            room.x >= block.x,
            Remedy::SmallerMargin.because("the margin leaves no room for the title block")
        );
        let fitter = Fitter { how: self.how, gap: GAP * mm, room };

        let scale = match (spec.scale, spec.page.size) {
            (Some(scale), None) => scale,
            (asked, _) => {
                let fitting = Scale(fitter.largest_scale(&mut panels)? / full_size);
                asked.map_or(Ok(fitting.standard()), |scale| scale.within(fitting))?
            }
        };
        let pixels = scale.0 * full_size;
        let (layout, iso_pixels) = match spec.page.size {
            Some(_) => fitter.fill(&mut panels, pixels)?,
            None => (fitter.crop(&panels, pixels, block.x), pixels),
        };
        let size = spec.page.size.unwrap_or(layout.size + around);
        Page::check_size(size)?;

        let window = Rect { min: DVec2::ZERO, max: size };
        for (view, panel) in panels.iter_mut().enumerate() {
            let scale = if view == ISO { iso_pixels } else { pixels };
            panel.move_to(Placement { scale, origin: layout.origins[view] + margin, window });
        }
        let physical = spec.page.physical || spec.page.size.is_none();
        page::draw(&panels, size, style, spec, physical, |notes| {
            title_block::draw(window.grown(-margin), spec, scale, self.how, notes)
        })
    }

    /// The views, with the notes that each carries.
    fn panels<'a>(
        &'a self,
        whole: &'a Scene,
        [style, in_section, iso]: [&'a Resolved; 3],
        spec: &'a Spec,
    ) -> [Panel<'a>; 4] {
        // Labels are found before the layout is known, on a page that holds any view.
        let placement = Placement::centred(
            DVec2::ZERO,
            900.0,
            Rect { min: DVec2::ZERO, max: DVec2::splat(1000.0) },
        );
        let mut panels = std::array::from_fn(|view| {
            let (pose, cut) = (self.poses[view], self.cut_scene(view));
            let style = if view == ISO { iso } else { cut.map_or(style, |_| in_section) };
            Panel::new(
                cut.unwrap_or(whole),
                style,
                spec,
                View { pose, placement },
                whole.extent(&pose),
            )
        });
        panels[ISO].color_bar = style.coloring.bar();
        // Without hidden lines, many centre lines would be those of holes that are not drawn.
        if style.hidden != Hidden::Hide {
            self.add_centre_lines(whole, &mut panels);
        }
        if let Some(CutView { view, plane, .. }) = self.section {
            panels[view].caption = Some(format!("SECTION {0}-{0}", cutting_line::LETTER));
            let neighbour =
                self.first_best([FRONT, TOP, RIGHT], |eye| -eye.dot(plane.normal).abs());
            panels[neighbour].cutting_plane = Some(plane);
        }
        if spec.drafting.dimensions {
            self.add_dimensions(whole, spec, &mut panels);
        }
        if spec.drafting.labels {
            self.add_labels(&mut panels);
        }
        panels[ISO].call_out(true);
        panels
    }

    /// A section shows the rounds that it passes through.
    fn add_centre_lines(&self, whole: &Scene, panels: &mut [Panel; 4]) {
        let rounds = centre_lines::find(whole);
        for view in [FRONT, TOP, RIGHT] {
            let cut = self.section.as_ref().filter(|cut| cut.view == view);
            let shown = rounds.iter().filter(|round| cut.is_none_or(|cut| round.meets(cut.plane)));
            panels[view].axes = shown.copied().collect();
        }
    }

    fn add_dimensions(&self, whole: &Scene, spec: &Spec, panels: &mut [Panel; 4]) {
        let front = self.poses[FRONT].rotation;
        for (row, [best, next]) in DIMENSIONED.into_iter().enumerate() {
            let (view, side) = if self.cut_scene(best.0).is_some() { next } else { best };
            let (panel, direction) = (&mut panels[view], front.row(row));
            let axis = direction.abs().max_position();
            if let Some(mut dimension) = Dimension::new(whole, &panel.view.pose, axis, side, spec) {
                if panel.cutting_plane.is_some_and(|plane| plane.normal[axis] != 0.0) {
                    dimension.standoff += cutting_line::OVERHANG;
                }
                panel.dimensions.push(dimension);
            }
        }
    }

    /// Labels each part once: in the section if it shows there, else in the isometric view.
    fn add_labels(&self, panels: &mut [Panel; 4]) {
        let [others @ .., iso] = panels;
        iso.label();
        if let Some(CutView { view, .. }) = &self.section {
            others[*view].label();
            let named: rustc_hash::FxHashSet<_> =
                others[*view].landmarks.iter().map(|it| &it.name).collect();
            iso.landmarks.retain(|landmark| !named.contains(&landmark.name));
        }
    }
}
