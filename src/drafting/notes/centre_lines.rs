//! The centre lines of holes, slots and bosses.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::marks::{Notes, Purpose};
use crate::compose::Scene;
use crate::geom::tolerance::{COAXIAL, COPLANAR};
use crate::scene::{Outline, Plane};
use crate::view::View;

/// In millimetres: how far a line runs on past its rim, or less on a small one.
const OVERHANG: f64 = 2.0;
const LEAST_OVERHANG: f64 = 0.7;
/// In pixels: lines this close are one.
const SAME: f64 = 0.3;

/// The axis of something round, in scene space.
#[derive(Clone, Copy)]
pub struct Axis {
    ends: [DVec3; 2],
    radius: f64,
    /// From one end of a slot to its other.
    slot: Option<DVec3>,
}

impl Axis {
    /// Whether the plane holds it or passes through it.
    pub fn meets(&self, plane: Plane) -> bool {
        let [a, b] = self.ends.map(|end| plane.height(end));
        a.min(b) < COAXIAL && a.max(b) > -COAXIAL
    }
}

/// The axes of a scene.
pub fn find(scene: &Scene) -> Vec<Axis> {
    let mut axes = Vec::new();
    for rounds in scene.bodies().map(|body| body.rounds()) {
        let whole = rounds.all.iter().filter(|round| !round.is_half);
        axes.extend(whole.map(|round| Axis { ends: round.ends, radius: round.radius, slot: None }));
        for hole in &rounds.holes {
            for bore in &hole.bores {
                let Outline::Slot(reach) = bore.outline else { continue };
                axes.extend([reach, -reach].map(|reach| Axis {
                    ends: bore.depths.map(|depth| hole.at(depth) + reach),
                    radius: bore.diameter / 2.0,
                    slot: Some(-2.0 * reach),
                }));
            }
        }
    }
    axes
}

/// The lines on the page: a cross on each axis that is seen end-on, and a line along the others.
/// Those that lie in the plane `spared` are left out.
pub fn lines(axes: &[Axis], view: &View, spared: Option<Plane>, mm: f64) -> Vec<[DVec2; 2]> {
    let (to_scene, sight) = (mm / view.placement.scale, view.pose.toward_eye(DVec3::ZERO));
    let mut lines = Vec::new();
    for &Axis { ends: [start, end], radius, slot } in axes {
        let overhang = radius.clamp(LEAST_OVERHANG * to_scene, OVERHANG * to_scene);
        let way = (end - start).normalize_or_zero();
        if way.dot(sight).abs() > f64::from(COPLANAR) {
            let along = slot.map_or(view.pose.rotation.row(0), DVec3::normalize);
            let [along, across] = [along, along.cross(sight)].map(|it| it * (radius + overhang));
            lines.push([start - along, start + along + slot.unwrap_or_default()]);
            lines.push([start - across, start + across]);
        } else {
            let reach = way * overhang / way.cross(sight).length().max(0.3);
            lines.push([start - reach, end + reach]);
        }
    }
    lines.retain(|ends| {
        !spared.is_some_and(|it| ends.iter().all(|&end| it.height(end).abs() < COAXIAL))
    });
    joined(lines.into_iter().map(|ends| ends.map(|end| view.on_page(end))))
}

/// Lines that overlap would fill in each other's gaps.
fn joined(lines: impl Iterator<Item = [DVec2; 2]>) -> Vec<[DVec2; 2]> {
    const DIRECTIONS: f64 = 3600.0;
    // Each line as its direction, its place across that, and where it starts and ends along it.
    let mut lines = Vec::from_iter(lines.map(|[a, b]| {
        let turn = ((b - a).to_angle() / PI * DIRECTIONS).round().rem_euclid(DIRECTIONS);
        let way = DVec2::from_angle(turn / DIRECTIONS * PI);
        let ends = if way.dot(a) < way.dot(b) { [a, b] } else { [b, a] };
        (turn as u32, way.perp_dot(a), ends.map(|end| way.dot(end)), ends)
    }));
    lines.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut joined: Vec<[DVec2; 2]> = Vec::new();
    for row in lines.chunk_by_mut(|a, b| a.0 == b.0 && b.1 - a.1 < SAME) {
        row.sort_by(|a, b| a.2[0].total_cmp(&b.2[0]));
        let mut reached = f64::NEG_INFINITY;
        for &mut (.., [from, to], ends) in row {
            match joined.last_mut().filter(|_| from <= reached) {
                Some(last) if to > reached => last[1] = ends[1],
                Some(_) => {}
                None => joined.push(ends),
            }
            reached = reached.max(to);
        }
    }
    joined
}

/// Draws each line from its middle outward, so that a cross has ink where its lines meet.
pub fn draw(lines: &[[DVec2; 2]], notes: &mut Notes) {
    for &[a, b] in lines {
        [a, b].into_iter().for_each(|end| notes.line(Purpose::CentreLines, [a.midpoint(b), end]));
    }
}
