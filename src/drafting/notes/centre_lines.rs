//! The centre lines of round holes and bosses.
//!
//! A mesh does not say what is round. A sharp edge that closes on itself, and is a circle when seen
//! along one of the model's axes, is taken for the rim of something that is.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::marks::{Notes, Purpose};
use crate::compose::Scene;
use crate::geom::tolerance::{COAXIAL, ROUNDNESS};
use crate::geom::{Rect, Sets};
use crate::scene::{Body, Plane, Side};
use crate::view::View;

/// The cosine of the least fold that makes a rim: 35 degrees, so that chamfers count.
const SHARP: f32 = 0.82;
/// A rim with fewer corners is meant as a polygon.
const FEWEST_CORNERS: usize = 12;
/// In millimetres: how far a line runs on past its rim, and the smallest radius that gets one.
const OVERHANG: f64 = 2.0;
const SMALLEST: f64 = 0.7;

/// All rims about one axis, in scene space.
#[derive(Clone, Copy)]
pub struct Round {
    axis: usize,
    /// The stretch of the axis between the outermost rims.
    ends: [DVec3; 2],
    radius: f64,
}

impl Round {
    /// Whether the plane holds its axis or passes through it.
    pub fn meets(&self, plane: Plane) -> bool {
        let [a, b] = self.ends.map(|end| plane.height(end));
        a.min(b) < COAXIAL && a.max(b) > -COAXIAL
    }

    /// The round that has this rim, if it is a circle about `axis`.
    fn of(rim: &[DVec3], axis: usize) -> Option<Self> {
        let others = [(axis + 1) % 3, (axis + 2) % 3];
        let flat = || rim.iter().map(|point| DVec2::from(others.map(|other| point[other])));
        let bounds = Rect::around(flat());
        let (centre, radius) = (bounds.centre(), bounds.size().max_element() / 2.0);
        let near = |length: f64| (length - radius).abs() < ROUNDNESS * radius;
        let round =
            near(bounds.size().min_element() / 2.0) && flat().all(|p| near(p.distance(centre)));
        let end = |pick: fn(DVec3, DVec3) -> DVec3| {
            let mut end = rim.iter().copied().fold(rim[0], pick);
            [end[others[0]], end[others[1]]] = centre.to_array();
            end
        };
        round.then(|| Self { axis, ends: [end(DVec3::min), end(DVec3::max)], radius })
    }
}

/// The rounds of a scene.
pub fn find(scene: &Scene) -> Vec<Round> {
    let mut rounds = BTreeMap::<_, Round>::new();
    for rim in scene.bodies().flat_map(rims) {
        let Some(round) = (0..3).find_map(|axis| Round::of(&rim, axis)) else { continue };
        let mut place = (round.ends[0] / COAXIAL).round().as_ivec3().to_array();
        place[round.axis] = i32::MAX;
        let join = |known: &mut Round| {
            known.radius = known.radius.max(round.radius);
            known.ends[0][round.axis] = known.ends[0].min(round.ends[0])[round.axis];
            known.ends[1][round.axis] = known.ends[1].max(round.ends[1])[round.axis];
        };
        rounds.entry(place).and_modify(join).or_insert(round);
    }
    rounds.into_values().collect()
}

/// The vertices of each connected set of sharp edges that is large enough to be a circle.
fn rims(body: &Body) -> impl Iterator<Item = Vec<DVec3>> {
    let mesh = body.mesh();
    let sides = (0..3 * mesh.triangles.len()).into_par_iter().map(|i| Side::new(i / 3, i % 3));
    let sharp = |&side: &Side| {
        mesh.next(side) > side && mesh.fold_cosine(&body.normals, side, mesh.next(side)) < SHARP
    };
    let edges: Vec<[u32; 2]> = sides.filter(sharp).map(|side| mesh.ends(side)).collect();
    let mut sets = Sets::new(mesh.vertices.len());
    edges.iter().for_each(|&[a, b]| sets.join(a as usize, b as usize));
    let mut vertices = edges.into_flattened();
    vertices.sort_unstable();
    vertices.dedup();
    let mut rims = BTreeMap::<_, Vec<_>>::new();
    for vertex in vertices.into_iter().map(|vertex| vertex as usize) {
        rims.entry(sets.root(vertex)).or_default().push(mesh.vertices[vertex]);
    }
    rims.into_values().filter(|rim| rim.len() >= FEWEST_CORNERS)
}

/// Draws a cross on each round that an axis-aligned view sees end-on, and a line along the others.
/// Lines that lie in the plane `spared` are left out.
pub fn draw(rounds: &[Round], view: &View, spared: Option<Plane>, notes: &mut Notes) {
    let to_scene = notes.mm / view.placement.scale;
    let sight = view.pose.toward_eye(DVec3::ZERO).abs().max_position();
    // Each line as its axis, its place across the view, and its ends, which rise along the axis.
    let mut lines: Vec<(usize, i32, [DVec3; 2])> = Vec::new();
    for round in rounds.iter().filter(|round| round.radius >= SMALLEST * to_scene) {
        let end_on = round.axis == sight;
        for axis in (0..3).filter(|&axis| axis != sight && (end_on || axis == round.axis)) {
            let reach =
                DVec3::AXES[axis] * (OVERHANG * to_scene + if end_on { round.radius } else { 0.0 });
            let ends = [round.ends[0] - reach, round.ends[1] + reach];
            if !spared
                .is_some_and(|plane| ends.iter().all(|&end| plane.height(end).abs() < COAXIAL))
            {
                lines.push((axis, (ends[0][3 - axis - sight] / COAXIAL).round() as i32, ends));
            }
        }
    }
    // Lines that overlap on the page would fill in each other's gaps.
    lines.sort_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2[0][a.0].total_cmp(&b.2[0][a.0])));
    lines.dedup_by(|&mut (axis, place, [start, end]), (last_axis, last_place, [_, last_end])| {
        let joins = (axis, place) == (*last_axis, *last_place) && start[axis] <= last_end[axis];
        if joins {
            last_end[axis] = last_end[axis].max(end[axis]);
        }
        joins
    });
    for (.., ends) in lines {
        // From the middle outward, so that a cross has ink where its lines meet.
        let [a, b] = ends.map(|end| view.on_page(end));
        [a, b].into_iter().for_each(|end| notes.line(Purpose::CentreLines, [a.midpoint(b), end]));
    }
}
