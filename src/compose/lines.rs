//! The lines of a body, cut into stretches that are seen and hidden.

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::edges::{kinds_among, own_kinds};
use super::grain::is_grain;
use super::network::{Ink, Network, Stroke};
use super::stage::overpainted;
use super::{Edge, Edges, Hidden, Stage, Style};
use crate::drawing::{Block, Dash, Pen};
use crate::geom::tolerance::{GRID, SPECK};
use crate::scene::Side;
use crate::view::Facet;
use crate::visibility::{Fate, Seen, Spans, Visibility, Wing};

/// The width of hidden lines, and of the wireframe, as a share of that of visible ones.
const THIN: f64 = 0.5;

/// A line in view space that may be drawn.
struct Candidate {
    ends: [DVec3; 2],
    /// None for one of the model's own polylines.
    kinds: Edges,
    part: u32,
    /// Whether it is known already that nothing hides it.
    in_the_clear: bool,
}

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
        let mut candidates = self.mesh_edges(stage, visibility);
        candidates.extend(self.crossings(stage, visibility));
        if with_polylines {
            candidates.extend(polylines(stage));
        }
        let strokes = (candidates.par_iter().with_max_len(256))
            .flat_map_iter(|candidate| self.strokes(stage, visibility, above, candidate));
        network.add(strokes.collect());
    }

    /// What is foremost, if that is known and no line behind it is drawn.
    fn foremost<'a>(&self, stage: &'a Stage) -> Option<&'a Seen> {
        stage.seen.as_ref().filter(|_| self.hidden == Hidden::Hide && !stage.body.has_glass)
    }

    fn wants_outline(&self) -> bool {
        self.wanted.first_among(Edges::OUTLINE).is_some()
    }

    fn mesh_edges(&self, stage: &Stage, visibility: &Visibility) -> Vec<Candidate> {
        if self.wanted == Edges::NONE {
            return Vec::new();
        }
        let (projected, mesh) = (&visibility.projected, visibility.projected.mesh);

        // Any line of the outline may turn out to be of another kind.
        let likely = if self.wants_outline() { Edges::OUTLINE } else { Edges::NONE };
        let whole_mesh = self.wanted.has(Edge::Mesh);
        let fates = stage.seen.as_ref().map(|seen| seen.by_triangle(projected)).unwrap_or_default();
        let fate = |side: &Side| fates.get(side.triangle()).copied().flatten();
        // A face that a coincident one hides still shows its sides, but adds nothing to the outline.
        let skip_hidden = self.foremost(stage).is_some() && !whole_mesh;
        let candidate = |side: Side| {
            let sides = mesh.edge(side);
            let best = sides.iter().filter_map(fate).max();
            if skip_hidden && best == Some(Fate::Hidden) {
                return None;
            }
            let kinds = own_kinds(stage, projected, &sides);
            let first = kinds.first_among(likely.with(Edge::Mesh, whole_mesh))?;
            let ends = stage.view.segment(mesh.ends(side).map(|v| mesh.vertices[v as usize]))?;
            if let (&[a, b], Edge::Silhouette | Edge::Crease) = (&sides[..], first)
                && !(whole_mesh || kinds.has(Edge::Material))
                && is_grain(stage, visibility, [a, b], first, ends)
            {
                return None;
            }
            let part = stage.body.tag(mesh.triangles[side.triangle()].face as usize).part;
            Some(Candidate { ends, kinds, part, in_the_clear: best == Some(Fate::Whole) })
        };
        // Nearly all triangles of a dense mesh have the surface going on smoothly all around them.
        let mut bordered = vec![true; mesh.triangles.len()];
        if !whole_mesh {
            for facet in
                projected.facets.iter().filter(|facet| !facet.neighbours.contains(&Facet::NONE))
            {
                bordered[facet.triangle as usize] = stage.body.marked[facet.triangle as usize];
            }
        }
        (0..mesh.triangles.len())
            .into_par_iter()
            .filter(|&triangle| bordered[triangle])
            .flat_map_iter(|triangle| (0..3).map(move |corner| Side::new(triangle, corner)))
            .filter(|&side| mesh.is_last(side))
            .filter_map(candidate)
            .collect()
    }

    fn crossings(&self, stage: &Stage, visibility: &Visibility) -> Vec<Candidate> {
        if !self.wanted.has(Edge::Intersection) {
            return Vec::new();
        }
        let kinds = Edges::NONE.with(Edge::Intersection, true);
        let part = |facet| stage.body.tag(visibility.projected.face(facet)).part;
        let candidate =
            |(facet, ends)| Candidate { ends, kinds, part: part(facet), in_the_clear: false };
        visibility.crossings(self.foremost(stage)).into_iter().map(candidate).collect()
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
        let lost = overpainted(above, flat);
        let in_outline = self.wants_outline() && line.kinds.first_among(Edges::OUTLINE).is_some();
        let mut wings = if in_outline { visibility.wings(line.ends) } else { Vec::new() };
        wings.sort_by(|a, b| b.span[0].total_cmp(&a.span[0]));
        let spans = behind.iter().chain(lost.iter()).chain(wings.iter().map(|wing| wing.span));
        let mut touching = SmallVec::<[Wing; 4]>::new();
        for span in stretches(spans, length) {
            let middle = (span[0] + span[1]) / 2.0;
            touching.extend(std::iter::from_fn(|| wings.pop_if(|wing| wing.span[0] <= middle)));
            touching.retain(|wing| wing.span[1] > middle);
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
    let speck = SPECK / length;
    let mut cuts: SmallVec<[f64; 4]> =
        spans.flatten().filter(|cut| (speck..1.0 - speck).contains(cut)).collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < speck);
    let starts = [0.0].into_iter().chain(cuts.iter().copied());
    starts.zip(cuts.iter().copied().chain([1.0])).map(Into::into).collect()
}

fn polylines<'a>(stage: &'a Stage) -> impl Iterator<Item = Candidate> + 'a {
    let model = &stage.body.scene.model;
    model.lines.iter().flat_map(move |(vertices, tag)| {
        vertices.windows(2).filter_map(move |pair| {
            let ends = stage.view.segment([0, 1].map(|end| model.positions[pair[end] as usize]))?;
            Some(Candidate { ends, kinds: Edges::NONE, part: tag.part, in_the_clear: false })
        })
    })
}
