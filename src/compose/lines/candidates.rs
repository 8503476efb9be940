//! The lines of a body that may be drawn, before anything hides them.

use glam::DVec3;
use rayon::prelude::*;

use super::kinds::own_kinds;
use super::prune::Hold;
use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::geom::polygon_normal;
use crate::scene::{Fold, Side, Surfaces};
use crate::view::{Facet, Projected};
use crate::visibility::{Exposure, Seen};

/// The most triangles around a vertex whose normals are averaged.
const MOST_SPOKES: usize = 12;

/// A line in view space.
pub struct Candidate {
    pub ends: [DVec3; 2],
    /// None for one of the model's own polylines.
    pub kinds: Edges,
    pub part: u32,
    /// Whether it is known already that nothing hides it.
    pub in_the_clear: bool,
    pub hold: Hold,
    /// A side of the edge that it is, if it is one.
    pub side: Option<Side>,
    /// That of the densest face that it belongs to.
    pub opacity: f64,
    /// The colour that was chosen for a polyline.
    pub color: Option<Color>,
}

impl Candidate {
    fn new(ends: [DVec3; 2], kinds: Edges, part: u32, opacity: f64) -> Self {
        Self {
            ends,
            kinds,
            part,
            opacity,
            in_the_clear: false,
            hold: Hold::Firm,
            side: None,
            color: None,
        }
    }
}

/// The edges and crossings that may be of a `wanted` kind. With `only_seen`, those known to be
/// hidden are left out.
pub fn of_faces(shown: &BodyView, wanted: Edges, only_seen: bool) -> Vec<Candidate> {
    if wanted.without(Edge::Form) == Edges::NONE {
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
        let (kinds, surfaces) = (Edges::NONE.with(Edge::Intersection, true), shown.body.surfaces());
        candidates.extend(visibility.crossings(foremost).into_iter().map(|(facet, ends)| {
            let face = visibility.projected.face(facet);
            let triangle = visibility.projected.facets[facet as usize].triangle as usize;
            let hold = if surfaces.is_organic(triangle) { Hold::Round } else { Hold::Firm };
            Candidate {
                hold,
                ..Candidate::new(ends, kinds, shown.body.tag(face).part, shown.body.opacity(face))
            }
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
        .with(Edge::Tangent, wanted.has(Edge::Tangent))
        .with(Edge::Mesh, whole_mesh);
    let surfaces = wanted.has_outline().then(|| shown.body.surfaces());
    let exposures =
        shown.seen_if_known().map(|seen| seen.by_triangle(projected)).unwrap_or_default();
    let candidate = |side: Side| {
        let sides = mesh.edge(side);
        let best = sides.iter().filter_map(|side| *exposures.get(side.triangle())?).max();
        // A face that a coincident one hides still shows its sides, but adds nothing to the outline.
        if best == Some(Exposure::Hidden) && foremost.is_some() && !whole_mesh {
            return None;
        }
        let kinds = own_kinds(shown, projected, surfaces, &sides);
        let first = kinds.first_among(likely)?;
        let ends = shown.view.segment(mesh.ends(side).map(|v| mesh.vertices[v as usize]))?;
        let hold = match (surfaces, &sides[..], first) {
            (Some(surfaces), &[a, b], Edge::Silhouette | Edge::Crease) if !whole_mesh => {
                hold(projected, surfaces, [a, b])
            }
            _ => Hold::Firm,
        };
        // A cap has the lines around it, so that they are closed loops of its part.
        let owner =
            sides.iter().copied().find(|&side| shown.body.is_cap(shown.body.tag(mesh.face(side))));
        let part = shown.body.tag(mesh.face(owner.unwrap_or(side))).part;
        let opacity =
            sides.iter().map(|&side| shown.body.opacity(mesh.face(side))).fold(0.0, f64::max);
        let in_the_clear = best == Some(Exposure::Whole);
        Some(Candidate {
            in_the_clear,
            hold,
            side: Some(side),
            ..Candidate::new(ends, kinds, part, opacity)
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

/// How surely a silhouette or crease with these two sides is a line of the shape.
fn hold(projected: &Projected, surfaces: &Surfaces, sides: [Side; 2]) -> Hold {
    let mesh = projected.mesh;
    match (surfaces.is_organic(sides[0].triangle()), surfaces.fold(sides[0])) {
        (false, Fold::Smooth) => Hold::Round,
        (false, _) => Hold::Firm,
        (true, Fold::Sharp) => Hold::Freehand,
        (true, _) => {
            // Does the surface itself turn away here, going by the mean normals at the four corners?
            let faces_eye = |side: Side| {
                let vertex = mesh.ends(side)[0];
                let triangles =
                    mesh.fan(side, vertex).take(MOST_SPOKES).map(|[_, entry]| entry).chain([side]);
                let normal: DVec3 = triangles
                    .map(|it| polygon_normal(&mesh.corners(it.triangle())).normalize_or_zero())
                    .sum();
                normal.dot(projected.view.pose.toward_eye(mesh.vertices[vertex as usize])) > 0.0
            };
            let apexes = sides.map(|side| Side::new(side.triangle(), (side.corner() + 2) % 3));
            let first = faces_eye(sides[0]);
            let turns =
                [sides[1], apexes[0], apexes[1]].into_iter().any(|side| faces_eye(side) != first);
            if turns { Hold::Freehand } else { Hold::Doubtful }
        }
    }
}

/// The segments of the model's own polylines.
pub fn of_polylines(shown: &BodyView) -> impl Iterator<Item = Candidate> {
    let model = &shown.body.model;
    model.lines.iter().flat_map(move |(vertices, tag)| {
        vertices.windows(2).filter_map(move |pair| {
            let ends = shown.view.segment([0, 1].map(|end| model.positions[pair[end] as usize]))?;
            let material = &model.materials[tag.material as usize];
            let color = material.color.filter(|_| material.chosen);
            Some(Candidate { color, ..Candidate::new(ends, Edges::NONE, tag.part, 1.0) })
        })
    })
}
