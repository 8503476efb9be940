//! The views of a sheet, and which of them carries each note.

use anyhow::Result;
use glam::{DVec2, DVec3};

use crate::compose::{Hidden, Resolved, Scene};
use crate::drafting::notes::dimensions::Dimension;
use crate::drafting::notes::holes::{self, table::Table};
use crate::drafting::notes::{centre_lines, cutting_line};
use crate::drafting::panel::Panel;
use crate::drafting::spec::Spec;
use crate::geom::Rect;
use crate::model::Up;
use crate::scene::{Body, Plane, Space};
use crate::view::NamedView::{self, Back, Bottom, Front, Iso, Left, Right, Top};
use crate::view::{Camera, Placement, Pose, View};

const USUAL: [NamedView; 4] = [Front, Top, Right, Iso];
/// The order in which views are kept, and that in which they are tried for a section.
const ORDER: [NamedView; 7] = [Front, Top, Right, Left, Bottom, Back, Iso];
const FOR_SECTION: [NamedView; 6] = [Front, Right, Top, Left, Back, Bottom];
/// The views that can carry the width, the height and the depth, best first.
const DIMENSIONED: [[NamedView; 4]; 3] =
    [[Front, Top, Back, Bottom], [Front, Right, Left, Back], [Right, Top, Left, Bottom]];

pub struct Views {
    /// At least one, with the isometric view last.
    pub names: Vec<NamedView>,
    poses: Vec<Pose>,
    front: Pose,
    section: Option<CutView>,
}

/// The view that is cut.
struct CutView {
    view: usize,
    plane: Plane,
    scene: Scene,
}

impl Views {
    /// Sets up the views that are asked for, and cuts the one that faces the spec's section.
    pub fn new(
        whole: &Body,
        space: &Space,
        style: &Resolved,
        up: Up,
        asked: &[NamedView],
        spec: &Spec,
    ) -> Result<Self> {
        let asked = if asked.is_empty() { &USUAL } else { asked };
        let names = Vec::from_iter(ORDER.into_iter().filter(|name| asked.contains(name)));
        let pose = |name: &NamedView| {
            let (azimuth, elevation) = name.angles();
            Camera { azimuth, elevation, ..Camera::default() }.pose(space, up, 0.5)
        };
        let poses = names.iter().map(pose).collect::<Result<_>>()?;
        let mut views = Self { names, poses, front: pose(&Front)?, section: None };
        if let Some(section) = spec.drafting.section {
            let plane = section.plane(space);
            let view =
                views.first_best(&FOR_SECTION, |eye| eye.dot(plane.normal).abs()).unwrap_or(0);
            let plane = plane.facing(|point| views.poses[view].toward_eye(point));
            let left = section.cut(whole, space, |point| views.poses[view].toward_eye(point))?;
            let scene = Scene::new(left, space, style)?;
            views.section = Some(CutView { view, plane, scene });
        }
        Ok(views)
    }

    /// Those of these views that the sheet has.
    fn among(&self, names: &[NamedView]) -> impl Iterator<Item = usize> {
        names.iter().filter_map(|name| self.names.iter().position(|own| own == name))
    }

    fn straight(&self) -> impl Iterator<Item = usize> {
        self.among(&ORDER[..6])
    }

    /// The first of these views whose direction toward the eye has the highest `merit`.
    fn first_best(&self, names: &[NamedView], merit: impl Fn(DVec3) -> f64) -> Option<usize> {
        let merit = |view: usize| merit(self.poses[view].toward_eye(DVec3::ZERO));
        self.among(names)
            .reduce(|best, view| if merit(view) > merit(best) + 1e-9 { view } else { best })
    }

    fn cut(&self, view: usize) -> Option<&CutView> {
        self.section.as_ref().filter(|cut| cut.view == view)
    }

    /// The views with the notes that each carries, and the table of holes if there is one.
    pub fn panels<'a>(
        &'a self,
        whole: &'a Scene,
        [style, in_section, iso]: [&'a Resolved; 3],
        spec: &'a Spec,
    ) -> (Vec<Panel<'a>>, Option<Table>) {
        // Labels are found before the layout is known, on a page that holds any view.
        let page = Rect { min: DVec2::ZERO, max: DVec2::splat(1000.0) };
        let placement = Placement::centred(DVec2::ZERO, 900.0, page);
        let panel = |(view, &pose): (usize, &Pose)| {
            let (name, cut) = (self.names[view], self.cut(view).map(|cut| &cut.scene));
            let style = if name == Iso { iso } else { cut.map_or(style, |_| in_section) };
            let view = View { pose, placement };
            let mut panel =
                Panel::new(cut.unwrap_or(whole), style, spec, view, whole.extent(&pose));
            // Views are known by where they stand around the front view.
            if name != Iso && !self.names.contains(&Front) {
                panel.caption = Some(format!("{name:?}").to_uppercase());
            }
            panel
        };
        let mut panels = Vec::from_iter(self.poses.iter().enumerate().map(panel));
        let last = panels.len() - 1;
        panels[last].color_bar = style.coloring.bar();
        // Without hidden lines, many centre lines would be those of holes that are not drawn.
        if style.hidden != Hidden::Hide {
            self.add_centre_lines(whole, &mut panels);
        }
        if let Some(CutView { view, plane, .. }) = self.section {
            panels[view].caption = Some(format!("SECTION {0}-{0}", cutting_line::LETTER));
            let neighbour = self.first_best(&ORDER[..6], |eye| -eye.dot(plane.normal).abs());
            let is_across =
                |&it: &usize| self.poses[it].rotation.row(2).dot(plane.normal).abs() < 0.9;
            if let Some(neighbour) = neighbour.filter(|&it| it != view).filter(is_across) {
                panels[neighbour].cutting_plane = Some(plane);
            }
        }
        if spec.drafting.dimensions {
            self.add_dimensions(whole, spec, &mut panels);
        }
        let table = spec.drafting.holes.then(|| self.add_holes(whole, spec, &mut panels)).flatten();
        if spec.drafting.labels {
            self.add_labels(&mut panels);
        }
        panels[last].call_out(true);
        (panels, table)
    }

    /// A section shows the axes that it passes through.
    fn add_centre_lines(&self, whole: &Scene, panels: &mut [Panel]) {
        let axes = centre_lines::find(whole);
        for view in self.straight() {
            let shown =
                axes.iter().filter(|axis| self.cut(view).is_none_or(|cut| axis.meets(cut.plane)));
            panels[view].axes = shown.copied().collect();
        }
    }

    fn add_dimensions(&self, whole: &Scene, spec: &Spec, panels: &mut [Panel]) {
        if self.names == [Iso] {
            panels[0].dimensions = Dimension::all(whole, &self.poses[0], spec);
        }
        for (row, names) in DIMENSIONED.iter().enumerate() {
            let Some(view) = self.among(names).min_by_key(|&view| self.cut(view).is_some()) else {
                continue;
            };
            let (pose, axis) =
                (&self.poses[view], self.front.rotation.row(row).abs().max_position());
            let side =
                if pose.rotation.row(0)[axis].abs() > 0.5 { DVec2::NEG_Y } else { DVec2::NEG_X };
            let is_new = |new: &Dimension| !panels.iter().any(|it| new.repeats(&it.dimensions));
            if let Some(mut dimension) =
                Dimension::new(whole, pose, axis, side, spec).filter(is_new)
            {
                if panels[view].cutting_plane.is_some_and(|plane| plane.normal[axis] != 0.0) {
                    dimension.standoff += cutting_line::OVERHANG;
                }
                panels[view].dimensions.push(dimension);
            }
        }
    }

    /// A section has lost some of the holes, so it is the last resort.
    fn add_holes(&self, whole: &Scene, spec: &Spec, panels: &mut [Panel]) -> Option<Table> {
        let mut views = Vec::from_iter(self.straight().filter(|&view| self.cut(view).is_none()));
        if views.is_empty() {
            views.push(panels.len() - 1);
        }
        let poses = Vec::from_iter(views.iter().map(|&view| self.poses[view]));
        let (notes, table) = holes::plan(whole, &poses, spec);
        views.into_iter().zip(notes).for_each(|(view, notes)| panels[view].holes = notes);
        table
    }

    /// Labels each part once: in the section if it shows there, else in the last view.
    fn add_labels(&self, panels: &mut [Panel]) {
        let [others @ .., last] = panels else { return };
        last.label();
        if let Some(section) = self.section.as_ref().and_then(|cut| others.get_mut(cut.view)) {
            section.label();
            let named: rustc_hash::FxHashSet<_> =
                section.landmarks.iter().map(|it| &it.name).collect();
            last.landmarks.retain(|landmark| !named.contains(&landmark.name));
        }
    }
}
