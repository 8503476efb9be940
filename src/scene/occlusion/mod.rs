//! Ambient occlusion: the share of the sky that nearby surfaces take from a point.
//!
//! It is shading and not visibility, so it is sampled, in fixed directions. The samples are spread
//! evenly over the surface, so a wall of two triangles gets as many as a scan of its size.

mod columns;
mod contact;
mod surfels;
mod sweep;

use glam::{DVec3, IVec3, Vec3};
use rayon::prelude::*;

pub use self::contact::Contact;
use self::surfels::{Lattice, Surfel};
use self::sweep::{Obstacles, Sample};
use super::{Body, Floor};
use crate::geom::Lists;

/// Surfaces farther away than this, in diagonals of the model, do not occlude.
const REACH: f32 = 0.18;
/// A model with more area than this, in square diagonals, is sampled more coarsely, which bounds the time.
const MOST_AREA: f64 = 6.0;
/// In cells: the distance between the points that fill them, that between surfels, and the radius
/// within which surfels are averaged.
const POINT_SPACING: f32 = 0.7;
const SURFEL_SPACING: f32 = 1.4;
const BLUR: f32 = 2.5;

/// A surfel, with what was found at its front and its back.
type Sampled = (Surfel, [Sample; 2]);

/// The occlusion of a body's opaque faces, on both their sides.
pub struct Occlusion {
    /// The distance between samples, in scene space.
    pub spacing: f64,
    /// The occlusion of the floor, if there is one.
    pub contact: Option<Contact>,
    radius: f32,
    lattice: Lattice,
    /// For each cell of the lattice, its surfels.
    samples: Lists<Sampled>,
}

impl Occlusion {
    /// Samples a body, which may stand on a floor.
    pub fn new(body: &Body, floor: Option<Floor>) -> Self {
        let coarser = (surfels::opaque_area(body) / MOST_AREA).sqrt().max(1.0);
        let cell = REACH / columns::RUN as f32 * coarser as f32;
        let corners = body.mesh().vertices.iter().map(|vertex| [vertex.as_vec3(); 2]);
        let bounds = corners.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let (spacing, radius) = (SURFEL_SPACING * cell, BLUR * cell);
        let (points, surfels) = surfels::scatter(body, bounds, POINT_SPACING * cell, spacing);

        let contact = floor.map(|floor| Contact::around(&points, floor, spacing.into()));
        let spots = contact.as_ref().map(Contact::spots).unwrap_or_default();
        let obstacles = Obstacles { points: &points, bounds, cell, floor };
        let (of_surfels, of_spots) = obstacles.occlusion(&surfels, &spots);

        let lattice = Lattice::around(bounds, radius);
        let home = |surfel: &Surfel| lattice.number(lattice.cell(surfel.position)) as u32;
        let numbered = surfels.iter().zip(&of_surfels).map(|(it, sides)| (home(it), (*it, *sides)));
        let mut occlusion = Self {
            spacing: spacing.into(),
            contact: contact.map(|contact| contact.with(of_spots)),
            radius,
            lattice,
            samples: Lists::grouped(lattice.len(), numbered),
        };
        occlusion.close_gaps((sweep::LIFT + 0.5) * cell);
        occlusion
    }

    /// Darkens the fronts that face another across a gap of under `height`. Their rays started beyond
    /// it, and would leave a bright spot under a ball.
    fn close_gaps(&mut self, height: f32) {
        let is_covered = |(surfel, _): &Sampled| {
            self.near(surfel.position).flatten().any(|(other, _)| {
                other.normal.dot(surfel.normal) < -0.7 && {
                    let offset = (other.position - surfel.position) / height;
                    let rise = offset.dot(surfel.normal);
                    (0.02..1.0).contains(&rise) && offset.length_squared() - rise * rise < 0.3
                }
            })
        };
        let covered: Vec<bool> = self.samples.items().par_iter().map(is_covered).collect();
        for ((_, [front, _]), _) in
            self.samples.items_mut().iter_mut().zip(covered).filter(|it| it.1)
        {
            // Little trust keeps a thin shell that is wound inside out from darkening its own outside.
            *front = Sample { occlusion: front.occlusion.max(0.85), trust: 0.02 };
        }
    }

    /// Rows of samples that hold all within the radius of a point.
    #[inline]
    fn near(&self, point: Vec3) -> impl Iterator<Item = &[Sampled]> {
        let [low, high] = [-self.radius, self.radius].map(|reach| self.lattice.cell(point + reach));
        let row = move |y, z| {
            let cell = |x| self.samples.range(self.lattice.number(IVec3::new(x, y, z)));
            &self.samples.items()[cell(low.x).start..cell(high.x).end]
        };
        (low.z..high.z + 1).flat_map(move |z| (low.y..high.y + 1).map(move |y| row(y, z)))
    }

    /// From 0 in the open to 1, at a point of the surface, on the side that has this unit normal.
    pub fn at(&self, point: DVec3, normal: Vec3) -> f64 {
        let (point, scale) = (point.as_vec3(), self.radius.powi(-2));
        let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
        for row in self.near(point) {
            for (surfel, sides) in row {
                let offset = point - surfel.position;
                let near = (1.0 - offset.length_squared() * scale).max(0.0);
                let cosine = normal.dot(surfel.normal);
                // What lies off the surfel's plane, such as the far face of a thin wall, hardly counts.
                let off = offset.dot(surfel.normal).powi(2) * scale * 40.0;
                let Sample { occlusion, trust } = sides[usize::from(cosine < 0.0)];
                let weight =
                    trust * surfel.area * (near * cosine * cosine).powi(2) / (1.0 + off * off);
                sum += weight * occlusion;
                total += weight;
            }
        }
        (sum / total).into()
    }
}
