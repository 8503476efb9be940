//! One view with its notes, which can be tried at any scale.

use anyhow::{Result, ensure};
use glam::DVec2;

use super::notes::centre_lines::{self, Axis};
use super::notes::dimensions::Dimension;
use super::notes::marks::{Notes, TEXT};
use super::notes::{color_bar, cutting_line, labels};
use super::spec::Spec;
use crate::compose::{ColorScale, Landmark, Resolved, Scene, SceneView};
use crate::drawing::Anchor;
use crate::error::{Error, Remedy};
use crate::geom::Rect;
use crate::scene::Plane;
use crate::view::{Placement, View};

/// A page so large that nothing is moved to stay on it.
const BOUNDLESS: Rect = Rect { min: DVec2::splat(-1e18), max: DVec2::splat(1e18) };

/// A view and its notes. These keep their size while the view is scaled.
pub struct Panel<'a> {
    spec: &'a Spec,
    pub view: View,
    pub shown: SceneView<'a>,
    /// The bounds of the image, with y up.
    pub extent: Rect,
    pub dimensions: Vec<Dimension>,
    /// What is labelled, largest first.
    pub landmarks: Vec<Landmark>,
    /// What gets centre lines.
    pub axes: Vec<Axis>,
    pub cutting_plane: Option<Plane>,
    pub caption: Option<String>,
    pub color_bar: Option<&'a ColorScale>,
}

impl<'a> Panel<'a> {
    /// A view without notes.
    pub fn new(
        scene: &'a Scene,
        style: &'a Resolved,
        spec: &'a Spec,
        view: View,
        extent: Rect,
    ) -> Self {
        Self {
            spec,
            view,
            shown: SceneView::new(scene, style, view),
            extent,
            dimensions: Vec::new(),
            landmarks: Vec::new(),
            axes: Vec::new(),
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

    /// Whether a single view has anything beside it.
    pub fn has_notes(&self) -> bool {
        !(self.dimensions.is_empty() && self.landmarks.is_empty() && self.color_bar.is_none())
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

    /// Adds the notes of the view at `placement`.
    pub fn annotate(&self, placement: Placement, notes: &mut Notes) {
        let (view, drawing) = (View { placement, ..self.view }, self.drawing(placement));
        let mut own = Notes::new(self.spec);
        self.dimensions.iter().for_each(|dimension| dimension.draw(&view, &mut own));
        if let Some(plane) = self.cutting_plane {
            cutting_line::draw(plane, &view, drawing, &mut own);
        }
        labels::draw(&self.landmarks, &view, drawing.union(own.bounds()), &mut own);
        if let Some(caption) = &self.caption {
            let below = drawing.union(own.bounds()).max.y + 2.0 * TEXT * own.mm;
            own.text(caption, drawing.centre().with_y(below), Anchor::Middle, TEXT);
        }
        if let Some(scale) = self.color_bar {
            color_bar::draw(
                scale,
                drawing,
                drawing.union(own.bounds()),
                placement.window,
                &mut own,
            );
        }
        notes.append(own);
    }

    /// The room that view and notes take at a scale, in pixels from the camera's axis.
    pub fn bounds(&self, scale: f64) -> Rect {
        let placement = Placement { scale, origin: DVec2::ZERO, window: BOUNDLESS };
        let mut notes = Notes::new(self.spec);
        self.annotate(placement, &mut notes);
        self.drawing(placement).union(notes.bounds())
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
