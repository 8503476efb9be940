//! One view with its notes, which can be tried at any scale.

use anyhow::Result;
use glam::DVec2;

use super::dimensions::Dimension;
use super::layout::largest;
use super::notes::{Notes, TEXT};
use super::{Brief, cutting_line, labels};
use crate::compose::{Figure, Landmark};
use crate::drawing::{Anchor, Layer};
use crate::geom::Rect;
use crate::scene::Plane;
use crate::view::{Placement, Pose, View};

/// A page so large that nothing is moved to stay on it.
const BOUNDLESS: Rect = Rect { min: DVec2::splat(-1e18), max: DVec2::splat(1e18) };

/// A view and its notes. These keep their size while the view is scaled.
pub struct Panel<'a> {
    brief: &'a Brief,
    pub(super) pose: Pose,
    /// The bounds of the image, with y up.
    pub(super) extent: Rect,
    pub(super) dimensions: Vec<Dimension>,
    /// What is labelled, largest first.
    pub(super) landmarks: Vec<Landmark>,
    pub(super) cutting_plane: Option<Plane>,
    pub(super) caption: Option<String>,
}

impl<'a> Panel<'a> {
    /// A view without notes.
    pub(super) fn bare(brief: &'a Brief, pose: Pose, extent: Rect) -> Self {
        let (dimensions, landmarks) = (Vec::new(), Vec::new());
        Self { brief, pose, extent, dimensions, landmarks, cutting_plane: None, caption: None }
    }

    /// A view on a page of its own, with the notes that the brief asks for.
    pub fn single(brief: &'a Brief, figure: &Figure, view: View, extent: Rect) -> Self {
        let mut panel = Self::bare(brief, view.pose, extent);
        if brief.drafting.dimensions {
            panel.dimensions = Dimension::all(figure, &view.pose, brief);
        }
        if brief.drafting.labels {
            panel.label(figure, view);
        }
        panel
    }

    /// Labels the parts that `view` sees. The only part of a model goes by the model's name.
    pub(super) fn label(&mut self, figure: &Figure, view: View) {
        self.landmarks = figure.landmarks(view);
        if let [only] = &mut self.landmarks[..]
            && only.name.is_empty()
        {
            only.name.clone_from(&self.brief.title);
        }
        self.landmarks.retain(|landmark| !landmark.name.is_empty());
        self.landmarks.sort_by(|a, b| b.area.total_cmp(&a.area));
    }

    /// Whether a single view has anything beside it.
    pub fn has_notes(&self) -> bool {
        !(self.dimensions.is_empty() && self.landmarks.is_empty())
    }

    /// Where the image lies on the page. A zoom, or an eye within the model, spreads it beyond.
    pub(super) fn drawing(&self, Placement { scale, origin, window }: Placement) -> Rect {
        let place = |p: DVec2| (origin + p.with_y(-p.y) * scale).max(window.min).min(window.max);
        Rect::around([self.extent.min, self.extent.max].map(place))
    }

    /// Adds the notes of the view at `placement`.
    pub(super) fn annotate(&self, placement: Placement, notes: &mut Notes) {
        let (view, drawing) = (View { pose: self.pose, placement }, self.drawing(placement));
        let mut own = Notes::new(self.brief);
        self.dimensions.iter().for_each(|dimension| dimension.draw(&view, &mut own));
        if let Some(plane) = self.cutting_plane {
            cutting_line::draw(plane, &view, drawing, &mut own);
        }
        labels::draw(&self.landmarks, &view, drawing.union(own.bounds()), &mut own);
        if let Some(caption) = &self.caption {
            let below = drawing.union(own.bounds()).max.y + 2.0 * TEXT * own.mm;
            own.text(caption, drawing.centre().with_y(below), Anchor::Middle, TEXT);
        }
        notes.append(own);
    }

    /// The room that view and notes take at a scale, in pixels from the camera's axis.
    pub(super) fn bounds(&self, scale: f64) -> Rect {
        let placement = Placement { scale, origin: DVec2::ZERO, window: BOUNDLESS };
        let mut notes = Notes::new(self.brief);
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

    /// The layers of the notes.
    pub fn layers(&self, placement: Placement) -> impl Iterator<Item = Layer> {
        let mut notes = Notes::new(self.brief);
        self.annotate(placement, &mut notes);
        notes.layers()
    }
}
