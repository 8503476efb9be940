//! What hides lines and points.

use std::cell::Cell;

use glam::{DVec2, DVec3};

use super::body_view::BodyView;
use crate::color::is_opaque;
use crate::geom::convex::{Linear, edges};
use crate::geom::polygon_normal;
use crate::geom::tolerance::BESIDE_LINE;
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

    /// The stretches of a view segment that are behind glass, and the opacity of the densest.
    pub fn veils(shown: &BodyView, ends: [DVec3; 2]) -> (Spans, f64) {
        let (visibility, densest) = (shown.visibility(), Cell::new(0.0_f64));
        let spans = visibility.hidden(ends, f64::INFINITY, |facet| {
            let opacity = shown.body.opacity(visibility.projected.face(facet));
            let is_glass = opacity > 0.0 && !is_opaque(opacity);
            densest.set(densest.get().max(if is_glass { opacity } else { 0.0 }));
            is_glass
        });
        (spans, densest.get())
    }

    /// The stretches that it hides of a polyline, which is still on a surface if it is within the tolerance of it.
    pub fn hides_loose(&self, ends: [DVec3; 2]) -> Spans {
        let hidden = |v: &Visibility| {
            v.hidden(ends, f64::INFINITY, |facet| {
                self.counts(v, facet) && !self.holds(v, facet, ends)
            })
        };
        self.visibility.map(hidden).unwrap_or_default()
    }

    /// Whether a facet lies within the tolerance of a view segment, where that passes it.
    fn holds(&self, visibility: &Visibility, facet: u32, ends: [DVec3; 2]) -> bool {
        let projected = &visibility.projected;
        let tolerance = self.body.tolerance;
        let corners = projected.mesh.corners(projected.facets[facet as usize].triangle as usize);
        let normal = polygon_normal(&corners).normalize_or_zero();
        let is_square = tolerance.rounded_alike && normal.abs().max_element() == 1.0;
        let inside = |span, [a, b]: [DVec2; 2]| {
            Linear::left_of(a, b)
                .plus(BESIDE_LINE * a.distance(b))
                .clip_span(ends.map(DVec3::truncate), span)
        };
        let span = edges(&projected.outline(facet)).fold([0.0, 1.0], inside);
        let height = |share: f64| {
            normal.dot(projected.view.unproject(ends[0].lerp(ends[1], share)) - corners[0])
        };
        !is_square && span.iter().all(|&share| height(share).abs() <= tolerance.distance)
    }

    /// Whether it hides a view point. One within the tolerance of a surface is on it.
    pub fn hides_point(&self, point: DVec3) -> bool {
        let cover = |v: &Visibility| {
            v.in_front(point, f64::INFINITY, |facet| {
                self.counts(v, facet) && !self.holds(v, facet, [point; 2])
            })
        };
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
