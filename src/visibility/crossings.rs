//! The curves along which surfaces pass through one another.

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::Visibility;
use super::index::Probe;
use super::order::Subject;
use crate::geom::convex::{Linear, edges, overlap};
use crate::geom::tolerance::BESIDE_LINE;

impl Visibility<'_> {
    /// The view segments along which other facets meet the inside of those that are `examined`,
    /// each with the examined facet.
    ///
    /// A crossing that is seen cuts a facet, so examining the cut ones finds all of those.
    pub fn crossings(&self, examined: impl Fn(u32) -> bool + Sync) -> Vec<(u32, [DVec3; 2])> {
        let facets = (0..self.projected.facets.len() as u32).into_par_iter();
        (facets.filter(|&facet| examined(facet)))
            .flat_map_iter(|facet| {
                let subject = self.subject(facet);
                let mut segments = Vec::new();
                self.index.each(&Probe::polygon(&subject.outline, &subject.plane), |other| {
                    let found_already = || other < facet && examined(other);
                    segments.extend(
                        self.crossing(&subject, other, found_already).map(|ends| (facet, ends)),
                    );
                });
                segments
            })
            .collect()
    }

    /// Where `other` meets the inside of the subject. If they pass right through each other, the
    /// segment can be had from either side, and is left out when `found_already`.
    fn crossing(
        &self,
        subject: &Subject,
        other: u32,
        found_already: impl Fn() -> bool,
    ) -> Option<[DVec3; 2]> {
        let projected = &self.projected;
        let corners = projected.corners(other);
        let heights = self.heights(other, &subject.plane);
        let slack = projected.view.least_slack(corners[0].z);
        let signs = heights.map(|height| i8::from(height > slack) - i8::from(height < -slack));
        let through = signs.contains(&1) && signs.contains(&-1);
        let rests_on_an_edge = signs.iter().filter(|&&sign| sign == 0).count() == 2;
        let outline = projected.outline(other);
        if !(rests_on_an_edge || (through && !found_already()))
            || !overlap(&subject.outline, &outline)
            || self.coincidence(subject, &outline, &projected.plane(other)).is_some()
        {
            return None;
        }
        let mut ends = SmallVec::<[DVec3; 2]>::new();
        for [from, to] in edges(&[0, 1, 2]) {
            if signs[to] == 0 {
                ends.push(corners[to]);
            } else if signs[from] == -signs[to] {
                let share = heights[from] / (heights[from] - heights[to]);
                ends.push(corners[from].lerp(corners[to], share));
            }
        }
        let [a, b] = ends.into_inner().ok()?;
        let flat = [a.truncate(), b.truncate()];
        let clip = |inset: f64| {
            edges(&subject.outline).fold([0.0, 1.0], |span, [p, q]| {
                Linear::left_of(p, q).plus(-inset * p.distance(q)).clip_span(flat, span)
            })
        };
        // An edge that only lies along the subject's own is a seam of one surface, not a crossing.
        let (span, inner) = (clip(0.0), clip(if through { 0.0 } else { BESIDE_LINE }));
        (inner[0] < inner[1]).then(|| span.map(|share| a.lerp(b, share)))
    }
}
