//! The lines of a body, cut into stretches that are seen and hidden.

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::candidates::{Candidate, of_faces, of_polylines};
use super::edges::kinds_among;
use super::grain::backed;
use super::network::{Ink, Network, Stroke};
use super::stage::overpainted;
use super::{Edge, Edges, Hidden, Stage, Style};
use crate::drawing::{Block, Dash, Pen};
use crate::geom::tolerance::{GRID, SPECK, line_end};

use crate::visibility::{Contact, Spans, Visibility};

/// The width of hidden lines, and of the wireframe, as a share of that of visible ones.
const THIN: f64 = 0.5;

/// Which lines are drawn, and in which ink.
struct Plan {
    wanted: Edges,
    hidden: Hidden,
    /// One for each [`Edge`].
    kind_inks: [Ink; 6],
    polyline_ink: Ink,
    hidden_ink: Ink,
}

fn pen(style: &Style, weight: f64, dash: Dash) -> Pen {
    Pen { color: style.line_color, width: style.line_width * weight, dash }
}

/// Adds the edges that the style asks for, and the model's own polylines.
pub fn add_edges(network: &mut Network, stage: &Stage, above: &[Stage]) {
    let (style, block) = (stage.style, stage.body.block);
    let mut ink = |name, pen| network.ink(name, block, pen);
    let hidden_pen = match style.hidden {
        Hidden::Dotted => pen(style, 1.0, Dash::Dotted),
        _ => pen(style, THIN, Dash::Dashed),
    };
    let plan = Plan {
        wanted: style.edges,
        hidden: style.hidden,
        polyline_ink: ink("lines", pen(style, 1.0, Dash::Solid)),
        kind_inks: Edge::ALL.map(|kind| ink(kind.name(), pen(style, 1.0, Dash::Solid))),
        hidden_ink: ink("hidden", hidden_pen),
    };
    plan.draw(network, stage, above, true);
}

/// Adds the mesh as an overlay, with its hidden parts dashed.
pub fn add_wireframe(network: &mut Network, stage: &Stage, above: &[Stage]) {
    let mut ink = |name, dash| network.ink(name, Block::Wireframe, pen(stage.style, THIN, dash));
    let (solid, dashed) = (ink("wireframe", Dash::Solid), ink("wireframe hidden", Dash::Dashed));
    let plan = Plan {
        wanted: Edges::NONE.with(Edge::Mesh, true),
        hidden: Hidden::Dashed,
        kind_inks: [solid; 6],
        polyline_ink: solid,
        hidden_ink: dashed,
    };
    plan.draw(network, stage, above, false);
}

impl Plan {
    fn draw(&self, network: &mut Network, stage: &Stage, above: &[Stage], with_polylines: bool) {
        let Some(visibility) = &stage.visibility else { return };
        let mut candidates = of_faces(stage, visibility, self.wanted, self.hidden == Hidden::Hide);
        if with_polylines {
            candidates.extend(of_polylines(stage));
        }
        let strokes = (candidates.par_iter().with_max_len(256))
            .flat_map_iter(|candidate| self.strokes(stage, visibility, above, candidate));
        network.add(strokes.collect());
    }

    /// What is drawn of one line.
    fn strokes(
        &self,
        stage: &Stage,
        visibility: &Visibility,
        above: &[Stage],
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
            stage.hides(line.ends)
        };
        if self.hidden == Hidden::Hide && behind.covers([0.0, 1.0]) {
            return strokes;
        }
        let backed = line.slight.then(|| backed(stage, visibility, line.ends));
        let lost: Spans = [overpainted(above, flat)].into_iter().chain(backed).collect();
        if lost.covers([0.0, 1.0]) {
            return strokes;
        }
        let in_outline = self.wanted.has_outline() && line.kinds.has_outline();
        let mut contacts = if in_outline { visibility.contacts(line.ends) } else { Vec::new() };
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
                let kinds =
                    kinds_among(stage, &visibility.projected, line.kinds, &touching, inside);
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

/// Cuts 0..1 at the ends of `spans`, leaving no stretch a mere speck of a line of this `length`.
pub fn stretches(spans: impl Iterator<Item = [f64; 2]>, length: f64) -> SmallVec<[[f64; 2]; 3]> {
    let (speck, end) = (SPECK / length, line_end(length) / length);
    let mut cuts: SmallVec<[f64; 4]> =
        spans.flatten().filter(|cut| (end..1.0 - end).contains(cut)).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < speck);
    let starts = [0.0].into_iter().chain(cuts.iter().copied());
    starts.zip(cuts.iter().copied().chain([1.0])).map(Into::into).collect()
}
