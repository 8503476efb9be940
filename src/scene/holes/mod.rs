//! The holes and bosses of a designed part, from the cylinders that its round surfaces lie on.

mod cylinder;
mod hole;
mod rims;
mod stack;
mod walls;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use hole::{Bore, Countersink, Hole, Outline};

use super::body::Body;
use super::heal::{Keep, heal};
use super::space::Space;
use crate::geom::polygon_normal;
use crate::geom::tolerance::COAXIAL;
use crate::model::{Model, Tolerance};
use stack::Step;
use walls::{Sweep, Wall, border};

/// In degrees: a wall that goes less far round is a fillet, and one that goes farther than
/// a half is a hole or a boss.
const HALF: [f64; 2] = [170.0, 200.0];

/// The cylinders of a body.
pub struct Rounds {
    pub holes: Vec<Hole>,
    /// Those of the holes too.
    pub all: Vec<Round>,
}

/// At least half a cylinder.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// Of its axis.
    pub ends: [DVec3; 2],
    pub radius: f64,
    /// How far its facets fall short of that.
    pub sag: f64,
    /// Whether the material is outside it.
    pub is_hollow: bool,
    /// Whether it is no more than a half, like the end of a slot or of a link.
    pub is_half: bool,
}

/// The holes of a model, in its own coordinates. Vertices within `tolerance` coincide; by default
/// that is [`Model::tolerance`].
pub fn find_holes(model: Model, tolerance: Option<f64>) -> Vec<Hole> {
    let given = |distance| Tolerance { distance, rounded_alike: false };
    let (tolerance, space) =
        (tolerance.map_or_else(|| model.tolerance(), given), Space::of(&model));
    let body = Body::new(model, &space, None).with_tolerance(tolerance, &space);
    let body = heal(body, Keep { backs: false, walls: false });
    let centre = space.bounds[0].midpoint(space.bounds[1]);
    body.rounds().holes.iter().map(|hole| hole.clone().mapped(space.unit(), centre)).collect()
}

impl Rounds {
    pub(super) fn new(body: &Body) -> Self {
        let walls = joined(walls::find(body), body);
        let inside_out = if walls.is_empty() { Vec::new() } else { inside_out(body) };
        let measure = |wall: &Wall| {
            let (mesh, cylinder) = (body.mesh(), wall.cylinder);
            let Sweep { degrees, opening, sag } = wall.sweep(mesh);
            if degrees < HALF[0] {
                return None;
            }
            let edge = border(mesh, &wall.triangles);
            let rims = rims::of(body, wall, &edge, degrees);
            let piece = body.pieces().of_triangle[wall.triangles[0]];
            let is_hollow = wall.faces_axis != inside_out[piece as usize];
            let ends = rims.map(|rim| cylinder.at(rim.reach));
            let is_half = degrees < HALF[1];
            let round = Round { ends, radius: cylinder.radius, sag, is_hollow, is_half };
            let flanks = if is_hollow { rims::flanks(body, &cylinder, &edge) } else { Vec::new() };
            let outline = if flanks.len() == 2 { Outline::Teardrop } else { Outline::Round };
            let step = Step { cylinder, rims, outline, piece };
            (!rims.iter().all(|rim| rim.bends_on)).then_some((round, step, opening, flanks))
        };
        let found: Vec<_> = walls.par_iter().filter_map(measure).collect();

        // The ends of a slot face each other, and have the same two flats.
        let (mut steps, mut halves) = (Vec::new(), FxHashMap::<_, Step>::default());
        for (round, step, opening, flanks) in found.iter().filter(|it| it.0.is_hollow) {
            if !round.is_half {
                steps.push(*step);
            } else if let Some(flat) = flanks.iter().filter_map(|flank| flank.first()).min()
                && let Some(other) = halves.insert(*flat, *step)
            {
                steps.extend(step.slot_to(&other, *opening));
            }
        }
        Self { holes: stack::holes(steps), all: found.into_iter().map(|it| it.0).collect() }
    }
}

/// Makes one wall of those that a slit or a crossing hole has parted.
fn joined(walls: Vec<Wall>, body: &Body) -> Vec<Wall> {
    let mut joined: Vec<Wall> = Vec::new();
    for mut coaxial in stack::by_axis(walls, |wall| wall.cylinder) {
        coaxial.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
        let first = joined.len();
        for wall in coaxial {
            let slack = walls::slack(body, wall.cylinder.radius);
            let is_same = |other: &&mut Wall| {
                (other.cylinder.radius - wall.cylinder.radius).abs() < 2.0 * slack
                    && other.faces_axis == wall.faces_axis
                    && other.span[1] > wall.span[0] + COAXIAL / 10.0
            };
            match joined[first..].iter_mut().find(is_same) {
                Some(other) => {
                    if wall.triangles.len() > other.triangles.len() {
                        other.cylinder = wall.cylinder;
                    }
                    other.span[1] = other.span[1].max(wall.span[1]);
                    other.triangles.extend(wall.triangles);
                    other.triangles.sort_unstable();
                    other.triangles.dedup();
                }
                None => joined.push(wall),
            }
        }
    }
    joined
}

/// For each piece, whether its faces are wound to face into it.
fn inside_out(body: &Body) -> Vec<bool> {
    let (mesh, pieces) = (body.mesh(), body.pieces());
    let mut volumes = vec![(None, 0.0); pieces.count];
    for (triangle, &piece) in pieces.of_triangle.iter().enumerate() {
        let (corners, (origin, volume)) = (mesh.corners(triangle), &mut volumes[piece as usize]);
        *volume += polygon_normal(&corners).dot(corners[0] - *origin.get_or_insert(corners[0]));
    }
    volumes.into_iter().map(|(_, volume)| volume < 0.0).collect()
}
