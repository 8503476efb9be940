//! Noticing a page on which the model can hardly be seen, and guessing why.

use glam::{DVec2, DVec3};

use super::spec::Spec;
use crate::compose::Resolved;
use crate::drawing::{Block, Layer, Marks};
use crate::geom::Rect;
use crate::view::{PIXELS_PER_MM, View};
use crate::warning::{EmptyCause, SpeckCause, Warning};

/// Ink within this share of the page's longer side is a speck.
const SPECK_SHARE: f64 = 0.01;
/// A sheet has a speck for each view. More than that are a picture of something.
const MOST_SPECKS: usize = 4;

/// The warning for a page whose `layers`, seen in `view`, show next to nothing of the model.
pub fn warning(layers: &[Layer], view: &View, style: &Resolved, spec: &Spec) -> Option<Warning> {
    // A page that is cropped to a model at true scale is as small as the model.
    let least = if spec.scale.is_some() { PIXELS_PER_MM } else { 0.0 };
    let speck = (SPECK_SHARE * view.placement.window.max.max_element()).max(least);
    let model = layers.iter().filter(|layer| layer.block < Block::Axes).map(|layer| &layer.marks);
    let specks = count_specks(model.clone().flat_map(pieces), speck)?;

    // The model's centre is the origin of scene space, and its diagonal the unit.
    let depth = view.pose.homogeneous(DVec3::ZERO).1;
    if specks == 0 {
        return Some(Warning::Empty(if !style.marks_faces() {
            EmptyCause::NoMarks
        } else if view.pose.perspective && depth < 0.0 {
            EmptyCause::LooksAway
        } else if view.point(DVec3::ZERO).is_none() {
            EmptyCause::OffPage
        } else if style.cull {
            EmptyCause::Culled
        } else if spec.single_sided && !style.two_sided {
            EmptyCause::SingleSided
        } else {
            EmptyCause::Unseen
        }));
    }
    let diagonal = view.placement.scale / if view.pose.perspective { depth.abs() } else { 1.0 };
    let only_dots = model.clone().all(|it| it.is_empty() || matches!(it, Marks::Dots(_)));
    Some(Warning::Speck(match diagonal < 3.0 * speck {
        true if spec.scale.is_some() => SpeckCause::TrueSize { diagonal_mm: spec.scene_mm },
        true => SpeckCause::Distant,
        // A few points are drawn as they should be.
        false if only_dots => return None,
        false => SpeckCause::Sparse,
    }))
}

/// How many squares of side `speck` hold all pieces, if few do. Any usual picture ends the count
/// within its first pieces.
fn count_specks(pieces: impl Iterator<Item = Rect>, speck: f64) -> Option<usize> {
    let small = |rect: Rect| rect.size().max_element() < speck;
    let mut specks: Vec<Rect> = Vec::new();
    for piece in pieces {
        if let Some(near) = specks.iter_mut().find(|it| small(it.union(piece))) {
            *near = near.union(piece);
        } else if small(piece) && specks.len() < MOST_SPECKS {
            specks.push(piece);
        } else {
            return None;
        }
    }
    Some(specks.len())
}

/// The bounds of each ring, path or dot.
fn pieces(marks: &Marks) -> Box<dyn Iterator<Item = Rect> + '_> {
    let around = |points: &[DVec2]| Rect::around(points.iter().copied());
    match marks {
        Marks::Fills(it) => Box::new(it.groups.iter().flat_map(|it| it.rings.iter()).map(around)),
        Marks::Strokes(it) => {
            let paths = it.groups.iter().flat_map(|group| group.lines.iter());
            Box::new(paths.map(move |path| around(&path.flattened())))
        }
        Marks::Dots(it) => Box::new(it.dots.iter().map(move |dot| around(&[dot.0]))),
        Marks::Text(_) => Box::new(std::iter::empty()),
    }
}
