//! One view with its notes, which can be tried at any scale.

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};

use super::notes::callouts::{self, Callouts};
use super::notes::centre_lines::{self, Axis};
use super::notes::dimensions::Dimension;
use super::notes::holes::HoleNotes;
use super::notes::holes::table::{self, Table};
use super::notes::marks::{Notes, Purpose, TEXT};
use super::notes::plot_box::PlotBox;
use super::notes::{color_bar, cutting_line, labels, parts_list};
use super::spec::Spec;
use crate::compose::{ColorScale, Landmark, Resolved, Scene, SceneView};
use crate::drawing::Anchor;
use crate::error::{Error, Remedy};
use crate::geom::Rect;
use crate::scene::Plane;
use crate::view::{Placement, View};

/// A page so large that nothing is moved to stay on it.
const BOUNDLESS: Rect = Rect { min: DVec2::splat(-1e18), max: DVec2::splat(1e18) };

/// The millimetres around a view that are kept for callouts, and for dimensions, on a steady page.
const CALLOUT_ROOM: f64 = 11.0;
const DIMENSION_ROOM: f64 = 18.0;

/// A view and its notes. These keep their size while the view is scaled.
pub struct Panel<'a> {
    spec: &'a Spec,
    scene: &'a Scene,
    pub view: View,
    pub shown: SceneView<'a>,
    /// The bounds of the image, with y up.
    pub extent: Rect,
    pub dimensions: Vec<Dimension>,
    /// What is labelled, largest first.
    pub landmarks: Vec<Landmark>,
    /// What gets centre lines.
    pub axes: Vec<Axis>,
    pub holes: HoleNotes,
    /// A single view has it to its right.
    pub hole_table: Option<Table>,
    pub cutting_plane: Option<Plane>,
    pub caption: Option<String>,
    /// What is seen of the trails of moved parts, in scene space.
    trails: Vec<[DVec3; 2]>,
    plot_box: Option<PlotBox>,
    callouts: Option<Callouts>,
    has_parts_list: bool,
    pub color_bar: Option<&'a ColorScale>,
}

impl<'a> Panel<'a> {
    /// A view with no notes but trails.
    pub fn new(
        scene: &'a Scene,
        style: &'a Resolved,
        spec: &'a Spec,
        view: View,
        extent: Rect,
    ) -> Self {
        let shown = SceneView::new(scene, style, view);
        Self {
            spec,
            scene,
            view,
            trails: spec.annotations.trails.iter().flat_map(|&it| shown.unhidden(it)).collect(),
            plot_box: None,
            callouts: None,
            has_parts_list: false,
            shown,
            extent,
            dimensions: Vec::new(),
            landmarks: Vec::new(),
            axes: Vec::new(),
            holes: HoleNotes::default(),
            hole_table: None,
            cutting_plane: None,
            caption: None,
            color_bar: None,
        }
    }

    /// Puts it in another place on the page.
    pub fn move_to(&mut self, placement: Placement) {
        self.view.placement = placement;
        self.shown.move_to(placement);
    }

    /// Labels the parts that are seen. The only part of a model goes by the model's name.
    pub fn label(&mut self) {
        self.landmarks = self.shown.landmarks();
        if let [only] = &mut self.landmarks[..]
            && only.name.is_empty()
        {
            only.name.clone_from(&self.spec.title);
        }
        self.landmarks.retain(|landmark| !landmark.name.is_empty());
        self.landmarks.sort_by(|a, b| b.area.total_cmp(&a.area));
    }

    /// Adds the box, the balloons and the labels at points, and perhaps the parts list.
    pub fn call_out(&mut self, with_list: bool) {
        let Self { shown, view, spec, .. } = &*self;
        let plot_box = |space| PlotBox::new(space, shown, view, spec.millimetre());
        let plot_box = spec.annotations.plot_box.as_ref().map(plot_box);
        // Moved parts may lie outside the frame.
        let drawing = if self.scene.frame.is_some() {
            view.placement.window
        } else {
            self.drawing(view.placement)
        };
        let callouts = Callouts::new(shown, view, drawing, spec);
        self.has_parts_list = with_list && !spec.annotations.parts.items.is_empty();
        (self.plot_box, self.callouts) = (plot_box, callouts);
    }

    /// Whether the page cuts off a part only because that has left the frame.
    pub fn loses_moved_part(&self) -> bool {
        let is_off = |scene: &Scene| {
            scene.model_points().flatten().any(|&point| self.view.point(point).is_none())
        };
        let has_moved = self.scene.frame.is_some() && !self.spec.annotations.trails.is_empty();
        has_moved && is_off(self.scene) && !is_off(self.scene.fitted())
    }

    /// Whether a single view has anything beside it.
    pub fn has_notes(&self) -> bool {
        !(self.dimensions.is_empty() && self.landmarks.is_empty() && self.holes.is_empty())
            || self.color_bar.is_some()
            || self.plot_box.is_some()
            || self.callouts.is_some()
            || self.steady_room() != DVec2::ZERO
    }

    /// Where the image lies on the page. A zoom, or an eye within the model, spreads it beyond.
    pub fn drawing(&self, Placement { scale, origin, window }: Placement) -> Rect {
        let place = |p: DVec2| (origin + p.with_y(-p.y) * scale).max(window.min).min(window.max);
        Rect::around([self.extent.min, self.extent.max].map(place))
    }

    /// Adds the centre lines, which take no room of their own. A cutting line stands for those under it.
    pub fn add_centre_lines(&self, notes: &mut Notes) {
        let lines = centre_lines::lines(&self.axes, &self.view, self.cutting_plane, notes.mm);
        centre_lines::draw(&lines, notes);
    }

    /// The millimetres to each side that are kept for notes whose places differ between pictures
    /// that must have one page.
    fn steady_room(&self) -> DVec2 {
        let Spec { drafting, annotations, .. } = self.spec;
        let Some(names) = &annotations.steady else { return DVec2::ZERO };
        let widths = annotations.labels.iter().map(|label| callouts::width(label, self.spec));
        let callouts = DVec2::new(CALLOUT_ROOM + widths.fold(0.0, f64::max) / 2.0, CALLOUT_ROOM);
        let rooms = [
            (self.callouts.is_some(), callouts),
            (drafting.dimensions, DVec2::splat(DIMENSION_ROOM)),
            (!names.is_empty(), DVec2::new(labels::column_width(names), 2.0 * TEXT)),
        ];
        rooms.into_iter().filter_map(|(needed, room)| needed.then_some(room)).sum()
    }

    /// Adds the notes of the view at `placement`. Returns the room that view and notes take.
    pub fn annotate(&self, placement: Placement, notes: &mut Notes) -> Rect {
        let (view, drawing) = (View { placement, ..self.view }, self.drawing(placement));
        let mut own = Notes::new(self.spec);
        self.plot_box.iter().for_each(|plot_box| plot_box.draw(&view, &mut own));
        let (fixed, room) = (drawing.union(own.bounds()), self.steady_room() * own.mm);
        let steady = Rect { min: fixed.min - room, max: fixed.max + room };
        let steady = self.spec.annotations.steady.as_ref().map(|_| steady);

        for ends in &self.trails {
            own.line(Purpose::Trails, ends.map(|end| view.on_page(end)));
        }
        self.dimensions.iter().for_each(|dimension| dimension.draw(&view, &mut own));
        let standoff = 3.0 + self.cutting_plane.map_or(0.0, |_| cutting_line::OVERHANG);
        self.holes.draw_ordinates(&view, drawing, standoff, &mut own);
        if let Some(plane) = self.cutting_plane {
            cutting_line::draw(plane, &view, drawing, &mut own);
        }
        let mm = own.mm;
        let centre_lines = || centre_lines::lines(&self.axes, &view, self.cutting_plane, mm);
        self.holes.draw_leaders(&view, drawing, centre_lines, &mut own);
        labels::draw(&self.landmarks, &view, drawing.union(own.bounds()), &mut own);
        // What has a fixed place comes before the callouts, which avoid it.
        let taken = steady.map(|taken| self.add_keys(taken, placement, &mut own));
        self.callouts.iter().for_each(|callouts| callouts.draw(placement, &mut own));
        let taken = taken
            .unwrap_or_else(|| self.add_keys(drawing.union(own.bounds()), placement, &mut own));
        notes.append(own);
        taken
    }

    /// Adds what explains the view, outside what is `taken`. Returns what is taken then.
    fn add_keys(&self, mut taken: Rect, placement: Placement, notes: &mut Notes) -> Rect {
        let (drawing, mut keys) = (self.drawing(placement), Notes::new(self.spec));
        if let Some(caption) = &self.caption {
            let below = taken.max.y + 2.0 * TEXT * keys.mm;
            keys.text(caption, drawing.centre().with_y(below), Anchor::Middle, TEXT);
        }
        if let Some(scale) = self.color_bar {
            color_bar::draw(scale, drawing, taken, placement.window, &mut keys);
            taken = taken.union(keys.bounds());
        }
        if let Some(holes) = &self.hole_table {
            let page = self.spec.page.size.map(|size| 0.9 * size.y / keys.mm);
            let height = page.unwrap_or_else(|| holes.comfortable_height(180.0));
            let offset = DVec2::new(2.0 * table::GAP, -holes.size(height).y / 2.0) * keys.mm;
            holes.draw(taken.centre().with_x(taken.max.x) + offset, height, &mut keys);
            taken = taken.union(keys.bounds());
        }
        if self.has_parts_list {
            let (Spec { annotations, drafting, .. }, window) = (self.spec, placement.window);
            // In a corner, it is out of the way of parts that have left the frame.
            let is_cornered =
                self.scene.frame.is_some() && drafting.sheet.is_none() && window != BOUNDLESS;
            let beside = if is_cornered { Rect::around([window.corners()[1]]) } else { taken };
            let whole = parts_list::draw(&annotations.parts, beside, window, &mut keys);
            taken = if annotations.steady.is_some() { taken.union(whole) } else { taken };
        }
        taken = taken.union(keys.bounds());
        notes.append(keys);
        taken
    }

    /// The room that view and notes take at a scale, in pixels from the camera's axis.
    pub fn bounds(&self, scale: f64) -> Rect {
        let placement = Placement { scale, origin: DVec2::ZERO, window: BOUNDLESS };
        self.annotate(placement, &mut Notes::new(self.spec))
    }

    /// The bounds of the image with its notes, at a scale.
    pub fn extent_at(&self, scale: f64) -> Rect {
        let Rect { min, max } = self.bounds(scale);
        Rect::around([min, max].map(|corner| corner.with_y(-corner.y) / scale))
    }

    /// The largest scale at which view and notes fit in `room`.
    pub fn filling(&self, room: DVec2) -> Result<f64> {
        let alone = room.max_element() / self.extent.size().max_element().max(1e-9);
        largest(alone, |scale| self.bounds(scale).size().cmple(room).all())
    }
}

/// The error of a page that is too small.
pub fn no_room() -> Error {
    Remedy::LargerPage.because("the page has no room for the drawing and its notes")
}

/// The largest number up to `most` that `fits`, where all below one that fits do.
pub fn largest(most: f64, fits: impl Fn(f64) -> bool) -> Result<f64> {
    if fits(most) {
        return Ok(most);
    }
    let (mut low, mut high) = (most / 1e3, most);
    ensure!(fits(low), no_room());
    for _ in 0..36 {
        let middle = (low * high).sqrt();
        if fits(middle) { low = middle } else { high = middle }
    }
    Ok(low)
}
