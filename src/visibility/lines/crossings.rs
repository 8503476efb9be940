//! The curves along which surfaces pass through one another.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::geom::convex::{Linear, edges, overlap};
use crate::geom::tolerance::BESIDE_LINE;
use crate::visibility::Visibility;
use crate::visibility::bundle::Bundle;
use crate::visibility::faces::{Exposure, Seen};
use crate::visibility::index::{Branch, Probe};
use crate::visibility::order::Subject;
use crate::visibility::patch::Patch;

impl Visibility<'_> {
    /// The view segments along which one facet meets the inside of another, each with the latter.
    ///
    /// Given what is `seen`, only those that may be seen too are sought. They border a piece of a
    /// facet that is cut, and their other facet is not hidden.
    pub fn crossings(&self, seen: Option<&Seen>) -> Vec<(u32, [DVec3; 2])> {
        let exposure =
            |facet: u32| seen.map_or(Exposure::Partial, |seen| seen.exposures[facet as usize]);
        let examined: Vec<u32> = match seen {
            Some(seen) => seen.partial().collect(),
            None => (self.index.tasks().into_par_iter())
                .flat_map_iter(|branch| {
                    let mut facets = Vec::new();
                    self.crowded(branch, &mut Patch::default(), &mut facets);
                    facets
                })
                .collect(),
        };
        (examined.into_par_iter())
            .flat_map_iter(|facet| {
                let subject = self.subject(facet);
                let mut others = Vec::new();
                let mut gather = |piece: &[DVec2]| {
                    self.index.each(&Probe::polygon(piece, &subject.plane), |other| {
                        others.extend((exposure(other) != Exposure::Hidden).then_some(other));
                    });
                };
                match seen {
                    Some(seen) => seen.pieces_of(self, facet, gather),
                    None => gather(&subject.outline),
                }
                others.sort_unstable();
                others.dedup();
                others.into_iter().filter_map(move |other| {
                    let found_already = other < facet && exposure(other) == Exposure::Partial;
                    Some((facet, self.crossing(&subject, other, found_already)?))
                })
            })
            .collect()
    }

    /// Lists the facets of a branch that others may come near.
    fn crowded(&self, branch: Branch, patch: &mut Patch, facets: &mut Vec<u32>) {
        if !Bundle::new(self, branch).is_some_and(|bundle| bundle.is_alone(patch, 0.0)) {
            match branch.node() {
                Some(node) => {
                    node.branches().for_each(|branch| self.crowded(branch, patch, facets))
                }
                None => facets.extend(branch.facets()),
            }
        }
    }

    /// Where `other` meets the inside of the subject. If they pass right through each other, the
    /// segment can be had from either side, and is left out when `found_already`.
    fn crossing(&self, subject: &Subject, other: u32, found_already: bool) -> Option<[DVec3; 2]> {
        let projected = &self.projected;
        let corners = projected.corners(other);
        let heights = self.heights(other, &subject.plane);
        let slack = projected.view.least_slack(corners[0].z);
        let signs = heights.map(|height| i8::from(height > slack) - i8::from(height < -slack));
        let through = signs.contains(&1) && signs.contains(&-1);
        let rests_on_an_edge = signs.iter().filter(|&&sign| sign == 0).count() == 2;
        let outline = projected.outline(other);
        if !(rests_on_an_edge || (through && !found_already))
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
