//! Which kinds of line an edge is.
//!
//! The mesh says what an edge is on its own surface. What it lies on has the last word: the rim of
//! a box is no crease where another box stands flush beside it.

use smallvec::SmallVec;

use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::geom::tolerance::COPLANAR;
use crate::scene::{Body, Fold, Plane, Side, Surfaces};
use crate::view::Projected;
use crate::visibility::Contact;

/// The kinds of the edge that has these sides, as far as the mesh can tell. Without `surfaces`, it has no creases.
#[inline]
pub fn own_kinds(
    shown: &BodyView,
    projected: &Projected,
    surfaces: Option<&Surfaces>,
    sides: &[Side],
) -> Edges {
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
    let in_face = |other| face(other) == face(first) || is_divided(shown.body, *first, *other);
    if !others.is_empty() && others.iter().all(|it| in_face(it) || in_cap(it)) {
        // A diagonal is no edge of the model, but a warped face can turn away from the eye at one.
        return kinds;
    }
    let fold = match (surfaces, others) {
        (Some(surfaces), [_]) => surfaces.fold(*first),
        // Among many faces, one that lies on the first is its double and not a fold.
        (Some(surfaces), _)
            if others.iter().any(|&other| {
                mesh.fold_cosine(&shown.body.normals, *first, other).abs() < surfaces.crease_cosine
            }) =>
        {
            Fold::Sharp
        }
        _ => Fold::Smooth,
    };
    let differs = |other| tag(other) != tag(first);
    kinds
        .with(Edge::Crease, fold == Fold::Sharp)
        .with(Edge::Tangent, fold == Fold::Tangent)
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
    let within = |plane: &Plane| mesh.points(sides[0]).map(|at| plane.holds(at));
    match sides {
        [side] if !body.is_cap(tag(side)) => {
            body.cut_by.iter().any(|plane| within(plane) == [true, true, false])
        }
        [a, b] if tag(a) == tag(b) && mesh.fold_cosine(&body.normals, *a, *b) > COPLANAR => false,
        _ => sides.iter().any(|side| body.is_cap(tag(side))),
    }
}

/// Whether two sides are of one face that a cutaway has divided where it removed nothing.
#[inline]
fn is_divided(body: &Body, a: Side, b: Side) -> bool {
    let mesh = body.mesh();
    body.cut_by.len() > 1
        && body
            .cut_by
            .iter()
            .any(|plane| mesh.points(a).map(|at| plane.holds(at)) == [true, true, false])
        && body.tag(mesh.face(a)) == body.tag(mesh.face(b))
        && mesh.fold_cosine(&body.normals, a, b) > COPLANAR
}

/// The kinds of a stretch of line, given all the `contacts` that it lies on there.
pub fn kinds_among(
    shown: &BodyView,
    own: Edges,
    side: Option<Side>,
    contacts: &[Contact],
    hidden: bool,
) -> Edges {
    let projected = &shown.visibility().projected;
    let normal = |contact: &Contact| {
        shown.body.normals[projected.face(contact.facet)]
            * f32::from(projected.facing_of(contact.facet))
    };
    let tag = |contact: &Contact| shown.body.tag(projected.face(contact.facet));
    let coplanar = |a: &Contact, b: &Contact| normal(a).dot(normal(b)) > COPLANAR;
    let mesh_only = Edges::NONE.with(Edge::Mesh, own.has(Edge::Mesh));
    if contacts.is_empty() {
        return own;
    }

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
    let triangle = |contact: &Contact| projected.facets[contact.facet as usize].triangle as usize;
    let cosine = normal(left).dot(normal(right));
    let fold = fold_between(shown.body, [left, right].map(triangle), cosine, side);
    let creased = fold == Fold::Sharp;
    // The facets of a pin and of its bore pass through one another, though the two are one surface.
    let (surfaces, front) =
        (shown.body.surfaces(), |contact: &Contact| projected.facing_of(contact.facet));
    let mated = contacts.iter().all(|it| {
        surfaces.is_round(triangle(it))
            && normal(it).dot(normal(left)).abs() > surfaces.crease_cosine
    }) && contacts.iter().any(|it| front(it) != front(left));
    let differs = tag(left) != tag(right);
    mesh_only
        .with(Edge::Cut, own.has(Edge::Cut) && (creased || differs))
        .with(Edge::Silhouette, own.has(Edge::Silhouette) && creased)
        .with(Edge::Boundary, own.has(Edge::Boundary) && (creased || differs))
        .with(Edge::Intersection, own.has(Edge::Intersection) && !coplanar(left, right) && !mated)
        .with(Edge::Crease, creased && !own.has(Edge::Intersection))
        .with(Edge::Material, differs && !own.has(Edge::Intersection))
        .with(Edge::Tangent, fold == Fold::Tangent && !own.has(Edge::Intersection))
}

/// How the surface goes on between two triangles that lie to the two sides of a line, and whose normals
/// have this `cosine`. The line may be the edge of a `side`.
fn fold_between(body: &Body, [left, right]: [usize; 2], cosine: f32, side: Option<Side>) -> Fold {
    let (mesh, surfaces) = (body.mesh(), body.surfaces());
    let shared = Side::of(left)
        .into_iter()
        .find(|&own| mesh.twin(own).is_some_and(|twin| twin.triangle() == right));
    let piece = |triangle: usize| body.pieces().of_triangle[triangle];
    // Beside a sliver, the facets that are found are its neighbours.
    let own = side.filter(|&side| {
        mesh.twin(side).is_some() && [left, right].map(piece) == [piece(side.triangle()); 2]
    });
    let flats = body.crease_angle.is_none() && surfaces.is_flat(left) && surfaces.is_flat(right);
    match shared.or(own).map(|side| surfaces.fold(side)) {
        Some(Fold::Sharp) if cosine > COPLANAR && shared.is_none() => Fold::Smooth,
        Some(fold) => fold,
        None if cosine < if flats { COPLANAR } else { surfaces.crease_cosine } => Fold::Sharp,
        None => Fold::Smooth,
    }
}
