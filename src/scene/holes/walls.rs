//! Runs of triangles that lie on one cylinder.
//!
//! A strip of facets suggests a cylinder, which then gathers all that lies on it. Only vertices are
//! fitted: they are on the true surface, while the normal of a sliver may point anywhere.

use std::f64::consts::TAU;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::cylinder::Cylinder;
use crate::geom::polygon_normal;
use crate::geom::tolerance::ROUNDNESS;
use crate::scene::{Body, Fold, Mesh, Side};

/// The most that a facet spans of its circle, as a cosine: an octagon's just pass.
const WIDEST_FACET: f64 = 0.69;
/// Triangles whose normals have a larger dot product are one facet.
const LEVEL: f32 = 0.999_998;
/// A strip goes this many bends each way from its seed, through at most so many triangles.
const BENDS: usize = 4;
const LONGEST_STRIP: usize = 48;
/// Any three lines side by side lie on a cylinder, so it takes four to show one.
const FEWEST_POINTS: usize = 8;
const SECTORS: usize = 360;

/// Triangles on one cylinder.
pub struct Wall {
    pub cylinder: Cylinder,
    pub triangles: Vec<usize>,
    /// The least and greatest height.
    pub span: [f64; 2],
    /// Whether its faces are turned to the axis.
    pub faces_axis: bool,
}

/// How a wall stands around its axis.
pub struct Sweep {
    pub degrees: f64,
    /// The unit vector toward the middle of what it leaves open, if anything.
    pub opening: DVec3,
    /// How far its facets fall short of the cylinder.
    pub sag: f64,
}

/// How far a vertex may be from a surface of this radius.
pub fn slack(body: &Body, radius: f64) -> f64 {
    3.0 * body.tolerance.distance + ROUNDNESS * radius
}

/// The triangles that `belong` and can be reached from `seeds` through such, in order.
pub fn flood(
    mesh: &Mesh,
    seeds: impl IntoIterator<Item = usize>,
    belongs: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut pending, mut met, mut found) = (Vec::from_iter(seeds), FxHashSet::default(), vec![]);
    while let Some(triangle) = pending.pop() {
        if met.insert(triangle) && belongs(triangle) {
            found.push(triangle);
            let twins = Side::of(triangle).into_iter().filter_map(|side| mesh.twin(side));
            pending.extend(twins.map(Side::triangle));
        }
    }
    found.sort_unstable();
    found
}

/// Each side on the border of some triangles, which are in order, with its twin beyond.
pub fn border(mesh: &Mesh, triangles: &[usize]) -> Vec<[Side; 2]> {
    let sides = triangles.iter().flat_map(|&triangle| Side::of(triangle));
    let pairs = sides.filter_map(|side| Some([side, mesh.twin(side)?]));
    pairs.filter(|[_, twin]| triangles.binary_search(&twin.triangle()).is_err()).collect()
}

/// All walls of a body.
pub fn find(body: &Body) -> Vec<Wall> {
    let (mesh, surfaces) = (body.mesh(), body.surfaces());
    let mut done = vec![false; mesh.triangles.len()];
    let mut tried = vec![false; 3 * done.len()];
    let mut walls = Vec::new();
    for triangle in (0..done.len()).filter(|&triangle| surfaces.is_round(triangle)) {
        for side in Side::of(triangle) {
            let Some(twin) = onward(body, side).filter(|&twin| twin < side) else { continue };
            if done[triangle] || done[twin.triangle()] || tried[side.index()] || !bends(body, side)
            {
                continue;
            }
            let [ahead, behind] = [side, twin].map(|side| strip(body, side));
            let hinges = [&[side][..], &ahead, &behind].concat();
            if let Some(wall) = Wall::grow(body, &hinges) {
                wall.triangles.iter().for_each(|&triangle| done[triangle] = true);
                walls.push(wall);
            } else {
                // The nearest would give much the same strip.
                for &near in ahead.iter().take(BENDS - 1).chain(behind.iter().take(BENDS - 1)) {
                    tried[near.max(mesh.next(near)).index()] = true;
                }
            }
        }
    }
    walls
}

/// The twin of a side across which a round surface goes on.
fn onward(body: &Body, side: Side) -> Option<Side> {
    let surfaces = body.surfaces();
    let smooth = surfaces.fold(side) == Fold::Smooth;
    body.mesh().twin(side).filter(|twin| smooth && surfaces.is_round(twin.triangle()))
}

fn bend_cosine(body: &Body, side: Side) -> f32 {
    body.mesh().fold_cosine(&body.normals, side, body.mesh().next(side))
}

fn bends(body: &Body, side: Side) -> bool {
    bend_cosine(body, side) < LEVEL
}

fn direction(mesh: &Mesh, side: Side) -> DVec3 {
    let [a, b, _] = mesh.points(side);
    (b - a).normalize()
}

/// The next bends from `seed` through its triangle, keeping to edges that run most nearly its way.
fn strip(body: &Body, seed: Side) -> Vec<Side> {
    let (mesh, way) = (body.mesh(), direction(body.mesh(), seed));
    let cross = |entry: &Side| {
        let [a, b] = [1, 2].map(|step| Side::new(entry.triangle(), (entry.corner() + step) % 3));
        let alike = |side| direction(mesh, side).dot(way).abs();
        onward(body, if alike(a) > alike(b) { a } else { b })
    };
    let crossed = std::iter::successors(cross(&seed), cross).take(LONGEST_STRIP);
    crossed.filter(|&side| bends(body, side)).take(BENDS).collect()
}

impl Wall {
    /// The wall that has these edges between its facets, if they are on a cylinder.
    fn grow(body: &Body, hinges: &[Side]) -> Option<Self> {
        let mesh = body.mesh();
        let mut points = distinct(mesh, hinges.iter().flat_map(|&side| mesh.ends(side)));
        let first = direction(mesh, hinges[0]);
        let (mut axis, mut straight) = (DVec3::ZERO, 0.0);
        for way in hinges.iter().map(|&side| direction(mesh, side)) {
            axis += way * way.dot(first).signum();
            straight += way.dot(first).abs();
        }
        if points.len() < FEWEST_POINTS || straight < 0.7 * hinges.len() as f64 {
            return None;
        }
        let mut cylinder = Cylinder::fit(&points, axis).filter(|it| it.radius < 1.0)?;
        let slack = slack(body, cylinder.radius);
        if points.iter().any(|&point| cylinder.offset(point).abs() > slack) {
            return None;
        }
        let bend = hinges.iter().map(|&side| bend_cosine(body, side)).fold(1.0, f32::min);
        let inmost = (f64::from(bend).max(WIDEST_FACET) / 2.0 + 0.5).sqrt();

        // A short arc says little of its radius, so the fit is renewed as the wall grows.
        let mut triangles = Vec::new();
        loop {
            let seeds = hinges.iter().map(|side| side.triangle());
            let more = flood(mesh, seeds, |it| lies_on(mesh.corners(it), &cylinder, slack, inmost));
            if more.len() <= triangles.len() {
                break;
            }
            triangles = more;
            points = distinct(mesh, triangles.iter().flat_map(|&it| mesh.triangles[it].corners));
            points.retain(|&point| cylinder.offset(point).abs() <= slack);
            cylinder = Cylinder::fit(&points, cylinder.axis)?;
        }
        // The first row of a fillet may be within the slack, and must not widen the fit.
        let mut offsets = Vec::from_iter(points.iter().map(|&it| cylinder.offset(it).abs()));
        offsets.sort_unstable_by(f64::total_cmp);
        let usual = 2.0 * offsets[offsets.len() / 2] + body.tolerance.distance;
        points.retain(|&point| cylinder.offset(point).abs() <= usual);
        let cylinder = Cylinder::fit(&points, cylinder.axis).unwrap_or(cylinder);

        let (mut span, mut outward) = ([f64::INFINITY, f64::NEG_INFINITY], 0.0);
        for corners in triangles.iter().map(|&triangle| mesh.corners(triangle)) {
            outward += polygon_normal(&corners).dot(cylinder.radial(corners[0]));
            for height in corners.map(|corner| corner.dot(cylinder.axis)) {
                span = [span[0].min(height), span[1].max(height)];
            }
        }
        (!triangles.is_empty()).then_some(Self {
            cylinder,
            triangles,
            span,
            faces_axis: outward < 0.0,
        })
    }

    pub fn sweep(&self, mesh: &Mesh) -> Sweep {
        let (u, v) = self.cylinder.axis.any_orthonormal_pair();
        let (mut covered, mut widest) = ([false; SECTORS], 0.0);
        for &triangle in &self.triangles {
            let radials = mesh.corners(triangle).map(|corner| self.cylinder.radial(corner));
            let [a, b, c] = radials.map(|radial| radial.dot(v).atan2(radial.dot(u)) / TAU);
            let [b, c] = [b, c].map(|turn| turn - (turn - a).round());
            let (from, to) = (a.min(b).min(c), a.max(b).max(c));
            widest = (to - from).max(widest);
            let [from, to] =
                [from, to].map(|turn| ((turn + 2.0) * SECTORS as f64).round() as usize);
            (from..to).for_each(|sector| covered[sector % SECTORS] = true);
        }
        let open = (0..SECTORS).filter(|&sector| !covered[sector]);
        let angles = open.clone().map(|sector| (sector as f64 + 0.5) * TAU / SECTORS as f64);
        Sweep {
            degrees: 360.0 * (1.0 - open.count() as f64 / SECTORS as f64),
            opening: angles
                .map(|it| u * it.cos() + v * it.sin())
                .sum::<DVec3>()
                .normalize_or_zero(),
            sag: self.cylinder.radius * (1.0 - (widest * TAU / 2.0).cos()),
        }
    }
}

fn distinct(mesh: &Mesh, vertices: impl Iterator<Item = u32>) -> Vec<DVec3> {
    let mut vertices = Vec::from_iter(vertices);
    vertices.sort_unstable();
    vertices.dedup();
    vertices.into_iter().map(|vertex| mesh.vertices[vertex as usize]).collect()
}

/// Whether a triangle is a facet of a cylinder, or a piece that a later cut has left of one whose
/// plane is at least `inmost` radii from the axis.
fn lies_on(corners: [DVec3; 3], cylinder: &Cylinder, slack: f64, inmost: f64) -> bool {
    let radials = corners.map(|corner| cylinder.radial(corner));
    let offsets = radials.map(|radial| radial.length() - cylinder.radius);
    let ([a, b, c], normal) = (radials.map(DVec3::normalize), polygon_normal(&corners).normalize());
    if offsets.iter().any(|&it| it > slack) || a.dot(b).min(b.dot(c)).min(c.dot(a)) < WIDEST_FACET {
        return false;
    }
    match offsets.iter().all(|&offset| offset >= -slack) {
        true => normal.dot(a + b + c).abs() > 2.4,
        false => {
            normal.dot(cylinder.axis).abs() < 0.01
                && normal.dot(radials[0]).abs() > inmost * cylinder.radius - slack
        }
    }
}
