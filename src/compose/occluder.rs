//! What hides lines and points.

use glam::{DVec2, DVec3};

use super::body_view::BodyView;
use crate::scene::Body;
use crate::visibility::{Spans, Visibility, stretches};

/// A z behind everything in view space.
const BEHIND_ALL: f64 = -1e15;

/// The opaque faces of a body in one view.
pub struct Occluder<'a> {
    body: &'a Body,
    /// None if it has no such face.
    visibility: Option<&'a Visibility<'a>>,
}

impl<'a> Occluder<'a> {
    pub fn of(view: &'a BodyView) -> Self {
        Self { body: view.body, visibility: view.body.has_opaque.then(|| view.visibility()) }
    }

    #[inline]
    fn counts(&self, visibility: &Visibility, facet: u32) -> bool {
        !self.body.has_glass || self.body.is_opaque(visibility.projected.face(facet))
    }

    /// The stretches of a view segment that it hides.
    pub fn hides(&self, ends: [DVec3; 2]) -> Spans {
        let hidden = |v: &Visibility| v.hidden(ends, f64::INFINITY, |facet| self.counts(v, facet));
        self.visibility.map(hidden).unwrap_or_default()
    }

    /// Whether it hides a view point.
    pub fn hides_point(&self, point: DVec3) -> bool {
        let cover =
            |v: &Visibility| v.in_front(point, f64::INFINITY, |facet| self.counts(v, facet));
        self.visibility.and_then(cover).is_some()
    }
}

/// Bodies that are painted later than another, and so cover it at any depth.
pub struct Overpaint<'a>(Vec<Occluder<'a>>);

impl<'a> Overpaint<'a> {
    pub fn by(later: &'a [BodyView]) -> Self {
        Self(later.iter().map(Occluder::of).collect())
    }

    /// The stretches of a page segment that are painted over.
    pub fn spans(&self, ends: [DVec2; 2]) -> Spans {
        self.0.iter().map(|later| later.hides(ends.map(|end| end.extend(BEHIND_ALL)))).collect()
    }

    /// The parts of a page segment that are not.
    pub fn spared(&self, [from, to]: [DVec2; 2]) -> impl Iterator<Item = [DVec2; 2]> + use<> {
        let lost = self.spans([from, to]);
        (stretches(lost.iter(), from.distance(to)).into_iter())
            .filter(move |span| !lost.covers([(span[0] + span[1]) / 2.0; 2]))
            .map(move |span| span.map(|share| from.lerp(to, share)))
    }

    /// Whether a page point is painted over.
    pub fn covers(&self, point: DVec2) -> bool {
        self.0.iter().any(|later| later.hides_point(point.extend(BEHIND_ALL)))
    }
}
