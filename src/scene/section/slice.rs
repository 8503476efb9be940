//! The closed loops in which a plane meets a solid.

use anyhow::{Result, ensure};
use glam::DVec3;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::area::Area;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::clip::{Clipped, clip};
use super::solid::{Chart, Ring, combine, solids};
use super::{Shells, misses};
use crate::error::Remedy;
use crate::geom::tolerance::COINCIDENT;
use crate::scene::rims::Chain;
use crate::scene::{Body, Course, Plane, Rim, Space};

/// What is solid in a plane. Parts that touch or overlap are one piece, so no line is there twice.
pub struct Slice {
    /// Each is its outer loop and then its holes. One that lies in another's hole comes before it.
    pub pieces: Vec<Vec<Loop>>,
    /// What [`Course::Rim`] counts.
    pub rims: Vec<Rim>,
}

/// The corners of a closed line, each with the course of the edge that leaves it.
pub type Loop = Vec<(DVec3, Course)>;

impl Slice {
    /// Where faces lie in the plane, it is the slice just behind them, or just in front if nothing is behind.
    pub fn new(body: &Body, space: &Space, plane: Plane) -> Result<Self> {
        let whole = &body.model;
        let reaches =
            |plane: Plane, by: f64| whole.positions.iter().any(|&at| plane.height(at) > by);
        ensure!(
            reaches(plane, -COINCIDENT) && reaches(plane.flipped(), -COINCIDENT),
            Remedy::MoveSlice.because(misses(space))
        );
        let plane = if reaches(plane, COINCIDENT) { plane } else { plane.flipped() };
        let (Clipped { mut model, behind, in_front }, shells) =
            rayon::join(|| clip(whole, plane), || Shells::new(whole, body.mesh()));
        let traces = if behind.is_empty() { in_front } else { behind };
        let mut chart = Chart::new(plane, &model, &traces);
        let regions = solids(whole, &shells, &chart, traces.iter().enumerate());
        let rings = Vec::from_iter(regions.into_values().flat_map(|(_, region)| region.concat()));
        let mut region = combine(&rings, &[], OverlayRule::Subject, FillRule::NonZero);
        let cause =
            "the plane meets nothing solid: it passes between parts, or through an open surface";
        ensure!(!region.is_empty(), Remedy::MoveSlice.because(cause));
        region.sort_by_cached_key(|piece| piece[..1].area_two().abs());

        let mut face_of_edge = FxHashMap::default();
        for (index, trace) in traces.iter().enumerate() {
            let route = Vec::from_iter(chart.route(index).map(chart_key));
            face_of_edge.extend(
                route.windows(2).map(|it| ([it[0].min(it[1]), it[0].max(it[1])], trace.face)),
            );
        }
        let courses = courses_of_faces(body);
        let mut rims = Vec::new();
        let mut traced = |ring: &Ring| {
            let points = Vec::from_iter(ring.iter().map(|&at| chart.vertex(&mut model, at)));
            let points = Vec::from_iter(points.iter().map(|&it| model.positions[it as usize]));
            let faces = Vec::from_iter((0..ring.len()).map(|edge| {
                let [a, b] = [edge, (edge + 1) % ring.len()].map(|it| chart_key(ring[it]));
                face_of_edge.get(&[a.min(b), a.max(b)]).copied()
            }));
            let course = |face: &Option<usize>| face.map_or(Course::Straight, |face| courses[face]);
            let mut corners = Vec::from_iter(points.into_iter().zip(faces.iter().map(course)));
            find_rims(body, &mut corners, &faces, &mut rims);
            corners
        };
        let pieces = region.iter().map(|piece| piece.iter().map(&mut traced).collect()).collect();
        Ok(Self { pieces, rims })
    }
}

fn chart_key(point: IntPoint) -> (i32, i32) {
    (point.x, point.y)
}

/// The course of a cut through each face, before circles are sought.
fn courses_of_faces(body: &Body) -> Vec<Course> {
    let (surfaces, mut courses) = (body.surfaces(), vec![Course::Straight; body.normals.len()]);
    for (index, triangle) in body.mesh().triangles.iter().enumerate() {
        courses[triangle.face as usize] = Course::across(surfaces, index);
    }
    courses
}

/// Makes chords of those edges of a loop that are on circles. Each edge is cut from one of the `faces`.
fn find_rims(body: &Body, corners: &mut Loop, faces: &[Option<usize>], rims: &mut Vec<Rim>) {
    let count = corners.len();
    let first = corners.iter().position(|corner| corner.1 != Course::Smooth).unwrap_or(0);
    let edges = Vec::from_iter((first..first + count).map(|edge| edge % count));
    let runs = edges.par_chunk_by(|&a, &b| corners[a].1 == corners[b].1);
    let fit = |run: &[usize]| {
        let ends = run.iter().copied().chain([(run[run.len() - 1] + 1) % count]);
        let points = Vec::from_iter(ends.map(|end| corners[end].0));
        let facets = run.iter().filter_map(|&edge| faces[edge]);
        let anchors = Vec::from_iter(facets.flat_map(|face| body.model.polygon(face)));
        let arcs =
            Chain { points: &points, anchors: &anchors, tolerance: body.tolerance.distance }.arcs();
        let chords =
            |places: std::ops::Range<usize>| Vec::from_iter(places.map(|it| run[it % run.len()]));
        Vec::from_iter(arcs.into_iter().map(|(places, rim)| (chords(places), rim)))
    };
    let arcs: Vec<_> = runs
        .filter(|run| run.len() > 1 && corners[run[0]].1 == Course::Smooth)
        .flat_map_iter(fit)
        .collect();
    for (chords, rim) in arcs {
        chords.into_iter().for_each(|edge| corners[edge].1 = Course::Rim(rims.len() as u32));
        rims.push(rim);
    }
}
