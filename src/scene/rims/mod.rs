//! The curves that a mesh's edges stand for: the circles around round surfaces, and the outlines of balls.

mod arcs;
mod balls;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(super) use arcs::Chain;

use super::body::Body;
use super::mesh::Side;
use super::plane::Plane;
use super::surfaces::{Fold, Surfaces};
use crate::geom::{Circle, Lists, Sphere};
use balls::Ball;

/// What a straight stretch of line stands for. Of those that coincide, the least counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Course {
    /// One of the model's own polylines, whose points stay where they are.
    Given,
    /// A chord of the circle that has this number.
    Rim(u32),
    /// A chord of some other curve on a round surface.
    Smooth,
    /// Part of a line on an organic surface.
    Freehand,
    Straight,
}

impl Course {
    /// That of a line across a triangle, where no circle is known.
    pub fn across(surfaces: &Surfaces, triangle: usize) -> Self {
        match triangle {
            _ if surfaces.is_round(triangle) => Self::Smooth,
            _ if surfaces.is_organic(triangle) => Self::Freehand,
            _ => Self::Straight,
        }
    }
}

/// A circle, and how far it stands off its chords.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    pub circle: Circle,
    pub sag: f64,
}

/// The courses of a body's edges.
pub struct Rims {
    rims: Vec<Rim>,
    /// For the last side of each edge that parts a round surface from another.
    courses: FxHashMap<u32, Course>,
    /// Their outlines are numbered after the rims.
    balls: Vec<Ball>,
    ball_of_triangle: FxHashMap<u32, u32>,
}

impl Rims {
    pub fn new(body: &Body) -> Self {
        let (mesh, surfaces) = (body.mesh(), body.surfaces());
        let parts = |side: Side| {
            // A cap's border may skip a vertex that is in line with two others. The wall has it.
            let is_cap = |side: Side| body.is_cap(body.tag(mesh.face(side)));
            mesh.twin(side).map_or_else(
                || mesh.next(side) != side || !is_cap(side),
                |twin| {
                    let tags = [side, twin].map(|it| body.tag(mesh.face(it)));
                    // A cap has slivers where its border runs straight, and they seem to fold.
                    let in_cap = |plane: &Plane| {
                        [side, twin]
                            .iter()
                            .flat_map(|&it| mesh.points(it))
                            .all(|at| plane.holds(at))
                    };
                    tags[0] != tags[1]
                        || (surfaces.fold(side) != Fold::Smooth && !body.cut_by.iter().any(in_cap))
                },
            )
        };
        let edges: Vec<Side> =
            mesh.sides().filter(|&side| mesh.is_last(side) && parts(side)).collect();
        let fit = |(sides, points): &(Vec<Side>, Vec<DVec3>)| {
            let is_cut = body.cut_by.iter().find(|plane| points.iter().all(|&at| plane.holds(at)));
            let facets = sides.iter().flat_map(|&side| mesh.edge(side)).map(Side::triangle);
            let corners =
                facets.filter(|&it| surfaces.is_round(it)).flat_map(|it| mesh.corners(it));
            let anchors =
                is_cut.map(|plane| Vec::from_iter(corners.filter(|&at| !plane.holds(at))));
            Chain {
                points,
                anchors: &anchors.unwrap_or_default(),
                tolerance: body.tolerance.distance,
            }
            .arcs()
        };
        let chains = chains(body, &edges);
        let arcs: Vec<_> = chains.par_iter().map(fit).collect();

        let mut courses =
            FxHashMap::from_iter(edges.iter().map(|side| (side.index() as u32, Course::Straight)));
        let mut rims = Vec::new();
        for ((sides, _), arcs) in chains.iter().zip(arcs) {
            courses.extend(sides.iter().map(|side| (side.index() as u32, Course::Smooth)));
            for (chords, rim) in arcs {
                let course = Course::Rim(rims.len() as u32);
                courses.extend(
                    chords.map(|chord| (sides[chord % sides.len()].index() as u32, course)),
                );
                rims.push(rim);
            }
        }
        let (balls, triangles): (Vec<_>, Vec<_>) = balls::find(body).into_iter().unzip();
        let numbered = triangles
            .into_iter()
            .zip(0..)
            .flat_map(|(all, ball)| all.into_iter().map(move |it| (it, ball)));
        Self { rims, courses, balls, ball_of_triangle: numbered.collect() }
    }

    /// The course of a line along the edge whose last side this is. Within a surface, it is an outline.
    pub fn course(&self, body: &Body, side: Side) -> Course {
        let (surfaces, triangle) = (body.surfaces(), side.triangle());
        if surfaces.is_organic(triangle) {
            Course::Freehand
        } else if let Some(&course) = self.courses.get(&(side.index() as u32)) {
            course
        } else if let Some(ball) = self.ball_of_triangle.get(&(triangle as u32)) {
            Course::Rim(self.rims.len() as u32 + ball)
        } else {
            Course::across(surfaces, triangle)
        }
    }

    /// The circle of a [`Course::Rim`]. That of a ball depends on the vector `toward_eye` from a point,
    /// which in `perspective` reaches the eye.
    pub fn rim(
        &self,
        number: u32,
        toward_eye: impl Fn(DVec3) -> DVec3,
        perspective: bool,
    ) -> Option<Rim> {
        let Some(ball) = (number as usize).checked_sub(self.rims.len()) else {
            return Some(self.rims[number as usize]);
        };
        let Ball { sphere: Sphere { centre, radius }, sag } = self.balls[ball];
        let (normal, distance) = toward_eye(centre).normalize_and_length();
        let sine = if perspective { radius / distance } else { 0.0 };
        let (centre, radius) =
            (centre + normal * radius * sine, radius * (1.0 - sine * sine).sqrt());
        // An outline zigzags, and so strays farther than the middle of one facet.
        (sine < 1.0).then_some(Rim { circle: Circle { centre, normal, radius }, sag: 3.0 * sag })
    }
}

/// The runs of two or more of these `edges` beside round surfaces, from fork to fork, with their points.
fn chains(body: &Body, edges: &[Side]) -> Vec<(Vec<Side>, Vec<DVec3>)> {
    let (mesh, surfaces) = (body.mesh(), body.surfaces());
    let is_round = |side: &Side| mesh.edge(*side).iter().any(|it| surfaces.is_round(it.triangle()));
    let mut left = Vec::from_iter(edges.iter().map(is_round));
    if !left.contains(&true) {
        return Vec::new();
    }
    let ends =
        edges.iter().zip(0..).flat_map(|(&side, edge)| mesh.ends(side).map(|end| (end, edge)));
    let at: Lists<u32> = Lists::grouped(mesh.vertices.len(), ends);
    let mut chains = Vec::new();
    for seed in 0..edges.len() {
        if !std::mem::take(&mut left[seed]) {
            continue;
        }
        let (mut sides, mut vertices) = (vec![edges[seed]], mesh.ends(edges[seed]).to_vec());
        for _ in 0..2 {
            while let vertex = vertices[vertices.len() - 1]
                && let pair @ [_, _] = &at[vertex as usize]
                && let Some(next) = pair.iter().map(|&it| it as usize).find(|&it| left[it])
            {
                left[next] = false;
                sides.push(edges[next]);
                vertices.push(mesh.far_end(edges[next], vertex));
            }
            sides.reverse();
            vertices.reverse();
        }
        if sides.len() > 1 {
            chains.push((sides, vertices.iter().map(|&it| mesh.vertices[it as usize]).collect()));
        }
    }
    chains
}
