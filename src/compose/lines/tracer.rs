//! The lines of a body, cut into stretches that are seen and hidden.

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::candidates::{Candidate, of_faces, of_polylines};
use super::grain::backed;
use super::kinds::kinds_among;
use super::network::{Ink, Network, Stroke};
use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::compose::occluder::{Occluder, Overpaint};
use crate::compose::resolved::Resolved;
use crate::compose::style::Hidden;
use crate::drawing::{Dash, Pen};
use crate::geom::tolerance::GRID;
use crate::visibility::{Contact, Spans, stretches};

/// The width of hidden lines, and of the wireframe, as a share of that of visible ones.
pub const THIN: f64 = 0.5;

/// Which lines are drawn, and in which ink.
pub struct Tracer {
    pub wanted: Edges,
    pub hidden: Hidden,
    /// One for each [`Edge`].
    pub kind_inks: [Ink; Edge::ALL.len()],
    pub polyline_ink: Ink,
    pub hidden_ink: Ink,
}

pub fn pen(style: &Resolved, weight: f64, dash: Dash) -> Pen {
    Pen { color: style.line_color, width: style.line_width * weight, dash }
}

/// Adds the edges that the style asks for, and the model's own polylines.
pub fn add_edges(network: &mut Network, shown: &BodyView, above: &Overpaint) {
    let (style, block) = (shown.style, shown.block);
    let mut ink = |name, pen| network.ink(name, block, pen);
    let hidden_pen = match style.hidden {
        Hidden::Dotted => pen(style, 1.0, Dash::Dotted),
        _ => pen(style, THIN, Dash::Dashed),
    };
    let tracer = Tracer {
        wanted: style.edges,
        hidden: style.hidden,
        polyline_ink: ink("lines", pen(style, 1.0, Dash::Solid)),
        kind_inks: Edge::ALL.map(|kind| ink(kind.name(), pen(style, 1.0, Dash::Solid))),
        hidden_ink: ink("hidden", hidden_pen),
    };
    tracer.draw(network, shown, above, true);
}

impl Tracer {
    pub fn draw(
        &self,
        network: &mut Network,
        shown: &BodyView,
        above: &Overpaint,
        with_polylines: bool,
    ) {
        let mut candidates = of_faces(shown, self.wanted, self.hidden == Hidden::Hide);
        if with_polylines {
            candidates.extend(of_polylines(shown));
        }
        if candidates.is_empty() {
            return;
        }
        let occluder = Occluder::of(shown);
        let strokes = (candidates.par_iter().with_max_len(256))
            .flat_map_iter(|candidate| self.strokes(shown, &occluder, above, candidate));
        network.add(strokes.collect());
    }

    /// What is drawn of one line.
    fn strokes(
        &self,
        shown: &BodyView,
        occluder: &Occluder,
        above: &Overpaint,
        line: &Candidate,
    ) -> SmallVec<[Stroke; 2]> {
        let mut strokes = SmallVec::new();
        let flat = line.ends.map(DVec3::truncate);
        let length = flat[0].distance(flat[1]);
        if length < GRID {
            return strokes;
        }
        let behind = if line.in_the_clear || self.hidden == Hidden::Show {
            Spans::default()
        } else {
            if line.kinds == Edges::NONE {
                occluder.hides_loose(line.ends)
            } else {
                occluder.hides(line.ends)
            }
        };
        if self.hidden == Hidden::Hide && behind.covers([0.0, 1.0]) {
            return strokes;
        }
        let backed = line.slight.then(|| backed(shown, shown.visibility(), line.ends));
        let lost: Spans = [above.spans(flat)].into_iter().chain(backed).collect();
        if lost.covers([0.0, 1.0]) {
            return strokes;
        }
        let in_outline = self.wanted.has_outline() && line.kinds.has_outline();
        let mut contacts =
            if in_outline { shown.visibility().contacts(line.ends) } else { Vec::new() };
        contacts.sort_by(|a, b| b.span[0].total_cmp(&a.span[0]));
        let spans =
            behind.iter().chain(lost.iter()).chain(contacts.iter().map(|contact| contact.span));
        let mut touching = SmallVec::<[Contact; 4]>::new();
        for span in stretches(spans, length) {
            let middle = (span[0] + span[1]) / 2.0;
            touching.extend(std::iter::from_fn(|| {
                contacts.pop_if(|contact| contact.span[0] <= middle)
            }));
            touching.retain(|contact| contact.span[1] > middle);
            let hidden = behind.covers([middle; 2]);
            if lost.covers([middle; 2]) || (hidden && self.hidden == Hidden::Hide) {
                continue;
            }
            let ink = if line.kinds == Edges::NONE {
                self.polyline_ink
            } else {
                let inside = hidden || self.hidden == Hidden::Show;
                let kinds = kinds_among(
                    shown,
                    &shown.visibility().projected,
                    line.kinds,
                    &touching,
                    inside,
                );
                let Some(kind) = kinds.first_among(self.wanted) else { continue };
                self.kind_inks[kind as usize]
            };
            let ends = span.map(|share| flat[0].lerp(flat[1], share));
            let stroke =
                Stroke { ends, ink: if hidden { self.hidden_ink } else { ink }, part: line.part };
            match strokes.last_mut() {
                Some(Stroke { ends: [_, end], ink, .. })
                    if *ink == stroke.ink && *end == ends[0] =>
                {
                    *end = ends[1]
                }
                _ => strokes.push(stroke),
            }
        }
        strokes
    }
}
