//! A visible point of each part, for a leader to end on.

use glam::{DVec2, DVec3};
use indexmap::IndexMap;

use super::body::Body;
use super::stage::overpainted_point;
use super::{Figure, Stage};
use crate::geom::convex::{area, edges, middle};
use crate::scene::Mesh;
use crate::view::{Projected, View};
use crate::visibility::Visibility;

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

impl Figure {
    /// One landmark for each name whose faces are seen.
    pub fn landmarks(&self, view: View) -> Vec<Landmark> {
        let on_top = |body| Stage::new(body, view, &self.style);
        let above: Vec<_> = self.bodies[1..].iter().map(on_top).collect();
        let mut spots = IndexMap::<&str, Vec<Spot>>::new();
        for (index, body) in self.bodies.iter().enumerate() {
            self.spots(body, view, |part, spot| {
                if !overpainted_point(&above[index..], spot.point.truncate()) {
                    spots
                        .entry(&body.scene.model.parts[part as usize].name)
                        .or_default()
                        .push(spot);
                }
            });
        }
        let landmark = |(name, spots): (&str, Vec<Spot>)| {
            let area: f64 = spots.iter().map(|spot| spot.area).sum();
            let centre = spots.iter().map(|it| it.point.truncate() * it.area).sum::<DVec2>() / area;
            // On a fine mesh all pieces are small, and those in the middle are far from the edge.
            let merit = |spot: &Spot| {
                spot.clearance / (area.sqrt() + 2.0 * spot.point.truncate().distance(centre))
            };
            let best = spots.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
            Some(Landmark { name: name.into(), point: view.unproject(best.point), area })
        };
        spots.into_iter().filter_map(landmark).collect()
    }

    fn spots(&self, body: &Body, view: View, mut visit: impl FnMut(u32, Spot)) {
        let made = std::cell::LazyCell::new(|| Mesh::new(&body.scene));
        let mesh = body.mesh.as_ref().unwrap_or_else(|| &made);
        let visibility = Visibility::new(Projected::new(mesh, view, self.style.cull));
        let (projected, seen) = (&visibility.projected, visibility.faces());
        for facet in 0..projected.facets.len() as u32 {
            seen.pieces_of(&visibility, facet, |piece| {
                let (at, area) = (middle(piece), area(piece));
                let clearance = area / edges(piece).map(|[a, b]| a.distance(b)).sum::<f64>();
                let point = at.extend(projected.plane(facet).at(at));
                visit(body.tag(projected.face(facet)).part, Spot { point, area, clearance });
            });
        }
    }
}
