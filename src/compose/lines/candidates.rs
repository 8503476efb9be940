//! The lines of a body that may be drawn, before anything hides them.

use glam::DVec3;
use rayon::prelude::*;

use super::grain::is_grain;
use super::kinds::own_kinds;
use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::scene::Side;
use crate::view::{Facet, Projected};
use crate::visibility::{Exposure, Seen};

/// A line in view space.
pub struct Candidate {
    pub ends: [DVec3; 2],
    /// None for one of the model's own polylines.
    pub kinds: Edges,
    pub part: u32,
    /// Whether it is known already that nothing hides it.
    pub in_the_clear: bool,
    /// Whether it is a silhouette so slight that it counts only where it stands clear.
    pub slight: bool,
}

impl Candidate {
    fn new(ends: [DVec3; 2], kinds: Edges, part: u32) -> Self {
        Self { ends, kinds, part, in_the_clear: false, slight: false }
    }
}

/// The edges and crossings that may be of a `wanted` kind. With `only_seen`, those known to be
/// hidden are left out.
pub fn of_faces(shown: &BodyView, wanted: Edges, only_seen: bool) -> Vec<Candidate> {
    if wanted == Edges::NONE {
        return Vec::new();
    }
    let visibility = shown.visibility();
    // Far fewer crossings are seen than there are, so it pays to know what is seen first.
    let seen = if only_seen && wanted.has(Edge::Intersection) {
        Some(shown.seen())
    } else {
        shown.seen_if_known()
    };
    let foremost = seen.filter(|_| only_seen && !shown.body.has_glass);
    let mut candidates = mesh_edges(shown, &visibility.projected, wanted, foremost);
    if wanted.has(Edge::Intersection) {
        let kinds = Edges::NONE.with(Edge::Intersection, true);
        candidates.extend(visibility.crossings(foremost).into_iter().map(|(facet, ends)| {
            Candidate::new(ends, kinds, shown.body.tag(visibility.projected.face(facet)).part)
        }));
    }
    candidates
}

fn mesh_edges(
    shown: &BodyView,
    projected: &Projected,
    wanted: Edges,
    foremost: Option<&Seen>,
) -> Vec<Candidate> {
    let (mesh, whole_mesh) = (projected.mesh, wanted.has(Edge::Mesh));
    // Any line of the outline may turn out to be of another kind.
    let likely = if wanted.has_outline() { Edges::OUTLINE } else { Edges::NONE }
        .with(Edge::Mesh, whole_mesh);
    let exposures =
        shown.seen_if_known().map(|seen| seen.by_triangle(projected)).unwrap_or_default();
    let candidate = |side: Side| {
        let sides = mesh.edge(side);
        let best = sides.iter().filter_map(|side| *exposures.get(side.triangle())?).max();
        // A face that a coincident one hides still shows its sides, but adds nothing to the outline.
        if best == Some(Exposure::Hidden) && foremost.is_some() && !whole_mesh {
            return None;
        }
        let kinds = own_kinds(shown, projected, &sides);
        let first = kinds.first_among(likely)?;
        let ends = shown.view.segment(mesh.ends(side).map(|v| mesh.vertices[v as usize]))?;
        let slight = match (&sides[..], first) {
            _ if whole_mesh || kinds.has(Edge::Material) => false,
            (&[a, b], Edge::Silhouette | Edge::Crease) => {
                is_grain(shown, projected, [a, b], ends[0].z)
            }
            _ => false,
        };
        let part = shown.body.tag(mesh.triangles[side.triangle()].face as usize).part;
        let in_the_clear = best == Some(Exposure::Whole);
        (!slight || first == Edge::Silhouette).then_some(Candidate {
            ends,
            kinds,
            part,
            in_the_clear,
            slight,
        })
    };
    // Nearly all triangles of a dense mesh have the surface going on smoothly all around them.
    let mut bordered = vec![true; mesh.triangles.len()];
    if !whole_mesh {
        let marked = shown.body.marked();
        let enclosed =
            projected.facets.iter().filter(|facet| !facet.neighbours.contains(&Facet::NONE));
        for triangle in enclosed.map(|facet| facet.triangle as usize) {
            bordered[triangle] = marked[triangle];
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

/// The segments of the model's own polylines.
pub fn of_polylines(shown: &BodyView) -> impl Iterator<Item = Candidate> {
    let model = &shown.body.model;
    model.lines.iter().flat_map(move |(vertices, tag)| {
        vertices.windows(2).filter_map(move |pair| {
            let ends = shown.view.segment([0, 1].map(|end| model.positions[pair[end] as usize]))?;
            Some(Candidate::new(ends, Edges::NONE, tag.part))
        })
    })
}
