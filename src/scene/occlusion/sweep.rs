//! Casts rays in bulk, one direction at a time.

use glam::{DVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::REACH;
use super::columns::{Columns, RUN};
use super::surfels::Surfel;
use crate::scene::Floor;

/// The lines along which rays are cast, both ways, and how many of them make one task.
const AXES: usize = 128;
const TASK: usize = 16;
/// Rays start this many cells off their surface, clear of the cells that it fills itself.
pub const LIFT: f32 = 1.5;
/// Tallies are whole numbers, so that the order of adding does not matter. A ray's weight, and the share
/// of it that is blocked, each have this many steps.
const STEPS: f32 = 2048.0;

/// The weight of the rays from a point that are blocked, and that of all.
type Tally = glam::IVec2;

/// What the rays from one side of a surfel have met.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub occlusion: f32,
    /// About 1, and less for a surfel so near another surface that many of its rays tell nothing.
    pub trust: f32,
}

/// What stops rays.
pub struct Obstacles<'a> {
    /// Close enough to leave no cell of a surface empty.
    pub points: &'a [Vec3],
    pub bounds: [Vec3; 2],
    pub cell: f32,
    pub floor: Option<Floor>,
}

impl Obstacles<'_> {
    /// What the rays from the front and the back of each surfel meet, and the occlusion of each of
    /// some `spots` on the floor.
    pub fn occlusion(&self, surfels: &[Surfel], spots: &[Vec3]) -> (Vec<[Sample; 2]>, Vec<f32>) {
        let outcomes = std::array::from_fn(|free| self.outcome(free));
        let nothing = || vec![Tally::default(); 2 * surfels.len() + spots.len()];
        let sweep = |mut tallies: Vec<Tally>, first: usize| {
            let (of_surfels, of_spots) = tallies.split_at_mut(2 * surfels.len());
            let mut columns = Columns::default();
            for axis in (first..first + TASK).map(axis) {
                columns.fill(self.points, self.bounds, self.cell, axis);
                let rays = Rays { columns: &columns, axis, outcomes: &outcomes };
                self.add_surfels(&rays, surfels, of_surfels.as_chunks_mut().0);
                self.add_spots(&rays, spots, of_spots);
            }
            tallies
        };
        let add = |mut tallies: Vec<Tally>, more: Vec<Tally>| {
            tallies.iter_mut().zip(more).for_each(|(tally, more)| *tally += more);
            tallies
        };
        let tasks = (0..AXES).into_par_iter().step_by(TASK);
        let mut samples =
            tasks.fold(nothing, sweep).reduce_with(add).into_iter().flatten().map(|it| {
                let occlusion = if it.y == 0 { 1.0 } else { it.x as f32 / it.y as f32 };
                Sample {
                    occlusion,
                    trust: (it.y as f32 / (STEPS * STEPS * AXES as f32 / 2.0)).powi(2) + 1e-3,
                }
            });
        let sides =
            surfels.iter().map_while(|_| Some([samples.next()?, samples.next()?])).collect();
        (sides, samples.map(|spot| spot.occlusion).collect())
    }

    fn add_surfels(&self, rays: &Rays, surfels: &[Surfel], tallies: &mut [[Tally; 2]]) {
        let Rays { columns, axis, outcomes } = rays;
        let up = self.floor.map_or(Vec3::ZERO, |floor| floor.up().as_vec3());
        let level = self.floor.map_or(f32::MAX, |floor| floor.clearance(DVec3::ZERO) as f32);
        let (climb, falling) = (up.dot(*axis).abs(), usize::from(up.dot(*axis) > 0.0));
        let cells_per_height = (climb * self.cell).recip();
        for (surfel, sides) in surfels.iter().zip(tallies) {
            let normal = columns.turn * Vec3A::from(surfel.normal);
            let (at, lift) = (columns.place(surfel.position), normal * LIFT.copysign(normal.z));
            let mut free = [columns.ahead(at + lift), columns.behind(at - lift)];
            let to_floor = (surfel.position.dot(up) + level) * cells_per_height;
            if to_floor < RUN as f32 {
                free[falling] = free[falling].min((to_floor as u32).max(1));
            }
            // Of the two rays, this side's goes along the axis and the other against it.
            let (side, weight) = (usize::from(normal.z < 0.0), (normal.z.abs() * STEPS) as i32);
            sides[side] += outcomes[free[0] as usize] * weight;
            sides[1 - side] += outcomes[free[1] as usize] * weight;
        }
    }

    fn add_spots(&self, rays: &Rays, spots: &[Vec3], tallies: &mut [Tally]) {
        let (Rays { columns, axis, outcomes }, Some(floor)) = (rays, self.floor) else { return };
        let cosine = floor.up().as_vec3().dot(*axis);
        let weight = (cosine.abs() * STEPS) as i32;
        for (&spot, tally) in spots.iter().zip(tallies) {
            let at = columns.place(spot);
            let free = if cosine > 0.0 { columns.ahead(at) } else { columns.behind(at) };
            *tally += outcomes[free.max(1) as usize] * weight;
        }
    }

    /// The tally of a ray that passes so many empty cells. A hit counts less with distance, so that
    /// the inside of a room is not all dark.
    fn outcome(&self, free: usize) -> Tally {
        let share = (free as f32 * self.cell / REACH).min(1.0);
        let blocked = (1.0 - share) * (1.0 - share * share);
        // A ray that starts within a surface cannot tell whether it leaves that or meets it.
        if free == 0 { Tally::ZERO } else { Tally::new((blocked * STEPS) as i32, STEPS as i32) }
    }
}

/// The rays along one axis.
struct Rays<'a> {
    columns: &'a Columns,
    axis: Vec3,
    outcomes: &'a [Tally; RUN as usize + 1],
}

/// One of the [`AXES`], which wind evenly over half a sphere.
fn axis(number: usize) -> Vec3 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let (height, angle) = ((number as f32 + 0.5) / AXES as f32, number as f32 * GOLDEN_ANGLE);
    let axis = (glam::Vec2::from_angle(angle) * (1.0 - height * height).sqrt()).extend(height);
    // The seam of the two halves should not lie in a plane that models favour.
    glam::Quat::from_scaled_axis(Vec3::new(0.7, 0.4, 0.2)) * axis
}
