//! What is seen of a face, a segment or a point. Knows nothing of colours, flags or formats.

mod bundle;
mod faces;
mod glass;
mod index;
mod lines;
mod order;
mod patch;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use glam::DVec3;

pub use faces::{Exposure, Seen};
pub use glass::tile::Translucency;
pub use lines::Contact;
pub use lines::spans::{Spans, stretches};

use crate::geom::convex::contains;
use crate::geom::tolerance::EDGE_ON;
use crate::view::{Facet, Placement, Projected};
use index::{Contours, Index, Probe};

/// A projected mesh, indexed for questions of what is in front.
pub struct Visibility<'a> {
    /// The facets that the answers name.
    pub projected: Projected<'a>,
    index: Index,
    /// Made when a walk first grows long.
    contours: OnceLock<Contours>,
}

impl<'a> Visibility<'a> {
    /// Indexes the facets of a view.
    pub fn new(projected: Projected<'a>) -> Self {
        debug_assert!(
            projected.facets.len() < Facet::NONE as usize,
            "facets are numbered in 32 bits"
        );
        Self { index: Index::new(&projected), projected, contours: OnceLock::new() }
    }

    /// Moves the view to a place on the page for which [`Projected::can_move`] holds.
    pub fn move_to(&mut self, placement: Placement) {
        self.projected.move_to(placement);
        (self.index, self.contours) = (Index::new(&self.projected), OnceLock::new());
    }

    fn contours(&self) -> &Contours {
        self.contours.get_or_init(|| Contours::new(&self.projected))
    }

    /// Finds a facet that `counts`, over a view point and no more than `reach` in front of it.
    /// One that the point lies on is not in front.
    pub fn in_front(&self, point: DVec3, reach: f64, counts: impl Fn(u32) -> bool) -> Option<u32> {
        let at = point.truncate();
        self.over(point, reach, |facet| {
            let plane = self.projected.plane(facet);
            let gap = plane.at(at) - point.z;
            gap > self.projected.view.slack(&plane, at) && gap <= reach && counts(facet)
        })
    }

    /// Finds a facet that `counts` over a view point. All that are from level with it to `reach` in
    /// front are tried, and some others may be.
    fn over(&self, point: DVec3, reach: f64, counts: impl Fn(u32) -> bool) -> Option<u32> {
        let probe = Probe::segment([point; 2], EDGE_ON).reaching(reach, 0.0);
        let found = |&facet: &u32| {
            contains(&self.projected.outline(facet), point.truncate()) && counts(facet)
        };
        self.index.find(&probe, 0, |facet| Some(facet).filter(found))
    }
}
