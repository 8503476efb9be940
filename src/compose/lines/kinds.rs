//! Which kinds of line an edge is.
//!
//! The mesh says what an edge is on its own surface. What it lies on has the last word: the rim of
//! a box is no crease where another box stands flush beside it.

use smallvec::SmallVec;

use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::geom::tolerance::{COINCIDENT, COPLANAR};
use crate::scene::{Body, Plane, Side};
use crate::view::Projected;
use crate::visibility::Contact;

/// The kinds of the edge that has these sides, as far as the mesh can tell.
#[inline]
pub fn own_kinds(shown: &BodyView, projected: &Projected, sides: &[Side]) -> Edges {
    let mesh = projected.mesh;
    let face = |side: &Side| mesh.triangles[side.triangle()].face as usize;
    let facing = |side: &Side| projected.facing[side.triangle()];
    let culled = |side: &Side| facing(side) < 0 && shown.culls(face(side));
    let [first, others @ ..] = sides else { return Edges::NONE };
    if sides.iter().any(culled) && sides.iter().all(|side| facing(side) == 0 || culled(side)) {
        return Edges::NONE;
    }
    let spreads = |way| sides.iter().any(|&side| projected.spread(side) == way);
    let silhouette = !others.is_empty() && spreads(1) != spreads(-1);
    let kinds =
        Edges::NONE.with(Edge::Silhouette, silhouette).with(Edge::Boundary, others.is_empty());
    let tag = |side| shown.body.tag(face(side));
    let kinds = kinds.with(Edge::Cut, is_cut(shown.body, sides));
    let in_cap = |other| shown.body.is_cap(tag(first)) && tag(other) == tag(first);
    if !others.is_empty() && others.iter().all(|it| face(it) == face(first) || in_cap(it)) {
        // A diagonal is no edge of the model, but a warped face can turn away from the eye at one.
        return kinds;
    }
    let creased = |&other: &Side| {
        let cosine = mesh.fold_cosine(&shown.body.normals, *first, other);
        // Among many faces, one that lies on the first is its double and not a fold.
        (if others.len() == 1 { cosine } else { cosine.abs() }) < shown.body.crease_cosine
    };
    let differs = |other| tag(other) != tag(first);
    kinds
        .with(Edge::Crease, others.iter().any(creased))
        .with(Edge::Material, others.iter().any(differs))
        .with(Edge::Mesh, true)
}

/// Whether a section made the edge that has these sides: it is the rim of a cap, or a surface without
/// one ends there.
#[inline]
fn is_cut(body: &Body, sides: &[Side]) -> bool {
    if body.cut_by.is_empty() {
        return false;
    }
    let mesh = body.mesh();
    let tag = |side: &Side| body.tag(mesh.face(*side));
    let within =
        |plane: &Plane| mesh.points(sides[0]).map(|at| plane.height(at).abs() < COINCIDENT);
    match sides {
        [side] if !body.is_cap(tag(side)) => {
            body.cut_by.iter().any(|plane| within(plane) == [true, true, false])
        }
        [a, b] if tag(a) == tag(b) && mesh.fold_cosine(&body.normals, *a, *b) > COPLANAR => false,
        _ => sides.iter().any(|side| body.is_cap(tag(side))),
    }
}

/// The kinds of a stretch of line, given all the `contacts` that it lies on there.
pub fn kinds_among(
    shown: &BodyView,
    projected: &Projected,
    own: Edges,
    contacts: &[Contact],
    hidden: bool,
) -> Edges {
    let normal = |contact: &Contact| {
        shown.body.normals[projected.face(contact.facet)]
            * f32::from(projected.facing_of(contact.facet))
    };
    let tag = |contact: &Contact| shown.body.tag(projected.face(contact.facet));
    let coplanar = |a: &Contact, b: &Contact| normal(a).dot(normal(b)) > COPLANAR;
    let mesh_only = Edges::NONE.with(Edge::Mesh, own.has(Edge::Mesh));

    // Two faces of a part that lie back to back are a wall inside it, or a sheet with two sides.
    let walled = |a: &Contact| {
        contacts.iter().any(|b| {
            let opposed = projected.facing_of(a.facet) != projected.facing_of(b.facet);
            a.side == b.side && opposed && tag(a).part == tag(b).part && coplanar(a, b)
        })
    };
    let mut outer: SmallVec<[&Contact; 8]> =
        contacts.iter().filter(|contact| !(hidden && walled(contact))).collect();
    if outer.is_empty() {
        // A fold in a two-sided sheet has four contacts; where walls meet there are more.
        if contacts.len() > 4 {
            return mesh_only;
        }
        outer.extend(contacts);
    }
    let foremost = |side| {
        outer.iter().copied().filter(|contact| contact.side == side).reduce(|a, b| {
            let later = projected.face(b.facet) > projected.face(a.facet);
            let wins = if coplanar(a, b) { later } else { b.rise > a.rise };
            if wins { b } else { a }
        })
    };
    let (Some(left), Some(right)) = (foremost(0), foremost(1)) else {
        return own.with(Edge::Silhouette, own.has(Edge::Boundary) && contacts.len() > 1);
    };
    let creased = normal(left).dot(normal(right)) < shown.body.crease_cosine;
    let differs = tag(left) != tag(right);
    mesh_only
        .with(Edge::Cut, own.has(Edge::Cut) && (creased || differs))
        .with(Edge::Silhouette, own.has(Edge::Silhouette) && creased)
        .with(Edge::Boundary, own.has(Edge::Boundary) && (creased || differs))
        .with(Edge::Intersection, own.has(Edge::Intersection) && !coplanar(left, right))
        .with(Edge::Crease, creased && !own.has(Edge::Intersection))
        .with(Edge::Material, differs && !own.has(Edge::Intersection))
}
