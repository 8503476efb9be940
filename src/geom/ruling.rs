//! Evenly spaced parallel lines, for hatching.

use glam::DVec2;
use rayon::prelude::*;

use super::Lists;
use super::convex::{Linear, edges, range};
use super::tolerance::SPECK;

/// Numbered parallel lines across the page.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    direction: DVec2,
    spacing: f64,
}

impl Ruling {
    /// Lines `spacing` apart, at `degrees` anticlockwise from level as the page is seen.
    pub fn new(degrees: f64, spacing: f64) -> Self {
        debug_assert!(spacing > 0.0, "lines must be apart");
        Self { direction: DVec2::from_angle(-degrees.to_radians()), spacing }
    }

    /// The point at a distance `along` a line.
    #[inline]
    pub fn point(&self, line: i32, along: f64) -> DVec2 {
        self.direction.rotate(DVec2::new(along, f64::from(line) * self.spacing))
    }

    /// The lines that cross a convex polygon, each with the distances where it enters and leaves.
    #[inline]
    pub fn across(&self, polygon: &[DVec2]) -> impl Iterator<Item = (i32, [f64; 2])> {
        let gradient = self.direction.perp() / self.spacing;
        let level = Linear { origin: DVec2::ZERO, value: 0.0, gradient };
        let [low, high] = level.range_over(polygon);
        (low.ceil() as i32..high.ceil() as i32).filter_map(move |line| {
            let chord = level.plus(-f64::from(line)).chord(polygon)?;
            Some((line, range(chord.map(|end| self.direction.dot(end)))))
        })
    }

    /// The strokes, no shorter than `shortest`, within rings that may be concave or holes.
    pub fn within(&self, rings: &Lists<DVec2>, shortest: f64) -> Vec<[DVec2; 2]> {
        let level = |point: DVec2| self.direction.perp_dot(point) / self.spacing;
        let mut crossings = Vec::new();
        for [a, b] in rings.iter().flat_map(edges) {
            let [from, to] = [a, b].map(level);
            crossings.extend((from.min(to).ceil() as i32..from.max(to).ceil() as i32).map(
                |line| {
                    (line, self.direction.dot(a.lerp(b, (f64::from(line) - from) / (to - from))))
                },
            ));
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let spans =
            crossings.as_chunks().0.iter().map(|[enters, leaves]| (enters.0, [enters.1, leaves.1]));
        self.join(spans.collect(), shortest)
    }

    /// Joins stretches of lines into strokes, and leaves out those shorter than `shortest`.
    pub fn join(&self, mut spans: Vec<(i32, [f64; 2])>, shortest: f64) -> Vec<[DVec2; 2]> {
        spans.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
        spans.dedup_by(|(line, span), (last_line, last)| {
            let joins = line == last_line && span[0] <= last[1] + SPECK;
            if joins {
                last[1] = last[1].max(span[1]);
            }
            joins
        });
        let long = spans.into_iter().filter(|(_, span)| span[1] - span[0] > shortest);
        long.map(|(line, span)| span.map(|along| self.point(line, along))).collect()
    }
}
