//! A visible point of each part, for a leader to end on.

use glam::{DVec2, DVec3};
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::body_view::BodyView;
use super::occluder::Overpaint;
use super::shade::Clear;
use crate::geom::convex::{Linear, area, edges, middle};
use crate::view::View;

/// How much less a spot on glass is worth where another part is seen through it. A leader that ends
/// there would be taken for that part's.
const SEEN_THROUGH: f64 = 0.01;

/// A visible point of a part.
#[derive(Clone, Debug)]
pub struct Landmark {
    /// The part's name, which all its namesakes share.
    pub name: String,
    /// In scene space.
    pub point: DVec3,
    /// How much of the page the part covers.
    pub area: f64,
}

/// The middle of a visible piece of a face.
struct Spot {
    /// In view space.
    point: DVec3,
    area: f64,
    /// About how far the piece's border is.
    clearance: f64,
}

/// One landmark for each name whose faces are seen, through glass too.
pub fn find<'a, 'b: 'a>(
    bodies: impl Iterator<Item = (&'a BodyView<'b>, Overpaint<'a>)>,
) -> Vec<Landmark> {
    let mut named = IndexMap::<&str, (View, Vec<Spot>)>::new();
    for (shown, above) in bodies {
        spots(shown, |part, spot| {
            if !above.covers(spot.point.truncate()) {
                let name = &shown.body.model.parts[part as usize].name;
                named.entry(name).or_insert((shown.view, Vec::new())).1.push(spot);
            }
        });
    }
    let landmark = |(name, (view, spots)): (&str, (View, Vec<Spot>))| {
        let area: f64 = spots.iter().map(|spot| spot.area).sum();
        let centre = spots.iter().map(|it| it.point.truncate() * it.area).sum::<DVec2>() / area;
        // On a fine mesh all pieces are small, and those in the middle are far from the edge.
        let merit = |spot: &Spot| {
            spot.clearance / (area.sqrt() + 2.0 * spot.point.truncate().distance(centre))
        };
        let best = spots.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        Some(Landmark { name: name.into(), point: view.unproject(best.point), area })
    };
    named.into_iter().filter_map(landmark).collect()
}

/// Gives `visit` a spot in each visible cell, for each part that is seen there.
fn spots(shown: &BodyView, mut visit: impl FnMut(u32, Spot)) {
    cells(shown, |cell, depth, parts, owner| {
        let (at, area) = (middle(cell), area(cell));
        let clearance = area / edges(cell).map(|[a, b]| a.distance(b)).sum::<f64>();
        let point = at.extend(depth.at(at));
        for &part in parts {
            let worth = if part == owner { 1.0 } else { SEEN_THROUGH };
            visit(part, Spot { point, area, clearance: clearance * worth });
        }
    });
}

/// Gives `visit` each visible cell, its z, the parts that are seen there, and the one of those that
/// it would be taken for.
pub fn cells(shown: &BodyView, mut visit: impl FnMut(&[DVec2], &Linear, &[u32], u32)) {
    let (visibility, seen) = (shown.visibility(), shown.seen());
    let projected = &visibility.projected;
    let glass = Clear { body: shown.body, projected };
    let part = |&facet: &u32| shown.body.tag(projected.face(facet)).part;
    for facet in 0..projected.facets.len() as u32 {
        let mut cell = |cell: &[DVec2], stack: &[u32]| {
            let mut parts: SmallVec<[u32; 4]> = stack.iter().map(part).collect();
            parts.dedup();
            // In a case, the innermost part is in the middle of the stack.
            let owner = parts[if shown.body.is_opaque(projected.face(stack[stack.len() - 1])) {
                parts.len() - 1
            } else {
                parts.len() / 2
            }];
            visit(cell, &projected.plane(facet), &parts, owner);
        };
        seen.pieces_of(visibility, facet, |piece| {
            visibility.stacks(facet, piece, &glass, &mut cell)
        });
    }
}
