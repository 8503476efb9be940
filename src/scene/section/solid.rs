//! Which part of the cutting plane is solid, from the traces of the faces on it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::area::Area;
use rustc_hash::{FxHashMap, FxHashSet};

use super::clip::Trace;
use super::shells::Shells;
use crate::geom::Junctions;
use crate::geom::tolerance::{COINCIDENT, GRID};
use crate::model::{Model, Tag};
use crate::scene::plane::Plane;

/// A closed line on the chart.
pub type Ring = Vec<IntPoint>;

/// Polygons, each an outer ring and then its holes.
pub type Region = Vec<Vec<Ring>>;

/// The chart's length for the model's diagonal. [`Junctions`] takes it for a page of this size.
const CHART: f64 = 50_000.0;

/// Whole-number coordinates on the cutting plane, and the vertices that are known there.
pub struct Chart {
    plane: Plane,
    axes: [DVec3; 2],
    junctions: Junctions,
    vertices: FxHashMap<(i32, i32), u32>,
}

impl Chart {
    /// A chart on which the ends of `traces` that nearly meet are one point.
    pub fn new(plane: Plane, model: &Model, traces: &[Trace]) -> Self {
        let u = plane.normal.any_orthonormal_vector();
        let axes = [u, plane.normal.cross(u)];
        let flat = |vertex: u32| {
            DVec2::from(axes.map(|axis| axis.dot(model.positions[vertex as usize]) + 0.5)) * CHART
        };
        let segments = traces.iter().map(|trace| trace.ends.map(flat));
        let junctions = Junctions::new(segments, 2.0 * COINCIDENT * CHART);
        let mut chart = Self { plane, axes, junctions, vertices: FxHashMap::default() };
        for (index, trace) in traces.iter().enumerate() {
            let route = chart.junctions.route(index);
            for (junction, vertex) in [route[0], route[route.len() - 1]].into_iter().zip(trace.ends)
            {
                let IntPoint { x, y } = chart.point(junction);
                chart.vertices.entry((x, y)).or_insert(vertex);
            }
        }
        chart
    }

    /// The points that one of the traces passes.
    pub fn route(&self, trace: usize) -> impl Iterator<Item = IntPoint> {
        self.junctions.route(trace).into_iter().map(|junction| self.point(junction))
    }

    fn point(&self, junction: u32) -> IntPoint {
        let point = (self.junctions.points[junction as usize] / GRID).as_ivec2();
        IntPoint::new(point.x, point.y)
    }

    /// The vertex of `model` at a point of the chart, which is added if there is none.
    pub fn vertex(&mut self, model: &mut Model, IntPoint { x, y }: IntPoint) -> u32 {
        *self.vertices.entry((x, y)).or_insert_with(|| {
            let [u, v] = [x, y].map(|steps| f64::from(steps) * GRID / CHART - 0.5);
            model.positions.push(self.plane.foot(self.axes[0] * u + self.axes[1] * v));
            model.positions.len() as u32 - 1
        })
    }
}

/// A boolean operation that keeps points on straight edges, where cut faces have corners.
pub fn combine(first: &[Ring], second: &[Ring], how: OverlayRule, fill: FillRule) -> Region {
    let options = IntOverlayOptions::keep_all_points();
    Overlay::from_subj_and_clip_custom(first, second, options, Default::default())
        .overlay(how, fill)
}

/// What one shell holds of the plane.
struct Share {
    shell: usize,
    /// A face on its border.
    face: usize,
    rings: Vec<Ring>,
    /// Which way its faces look, outward or inward, if they agree.
    winding: Option<bool>,
    hollow: bool,
}

/// The solid region of each part and material, with a face of the whole model on its border.
/// The traces are numbered as they were for the chart.
pub fn solids<'a>(
    whole: &Model,
    shells: &Shells,
    chart: &Chart,
    traces: impl Iterator<Item = (usize, &'a Trace)>,
) -> BTreeMap<Tag, (usize, Region)> {
    let mut borders = BTreeMap::<usize, (usize, Vec<[u32; 2]>)>::new();
    for (index, trace) in traces {
        let shell = shells.of_face[trace.face].map(|shell| shell as usize);
        if let Some(shell) = shell.filter(|&shell| shells.list[shell].is_solid()) {
            let (_, edges) = borders.entry(shell).or_insert((trace.face, Vec::new()));
            edges.extend(chart.junctions.route(index).windows(2).map(|ends| [ends[0], ends[1]]));
        }
    }
    let share = |(shell, (face, edges)): (usize, (usize, Vec<_>))| {
        let (rings, winding) = enclosed(chart, edges, shells.list[shell].oriented);
        Share { shell, face, rings, winding, hollow: false }
    };
    let mut shares: Vec<Share> = borders.into_iter().map(share).collect();
    shares.retain(|share| !share.rings.is_empty());
    find_hollows(whole, shells, &mut shares);

    let mut solids = BTreeMap::<Tag, (usize, Vec<Ring>)>::new();
    for Share { face, mut rings, hollow, .. } in shares {
        if hollow {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        solids.entry(whole.faces.tags[face]).or_insert((face, Vec::new())).1.extend(rings);
    }
    let unite = |rings: &[Ring]| combine(rings, &[], OverlayRule::Subject, FillRule::Positive);
    solids.into_iter().map(|(tag, (face, rings))| (tag, (face, unite(&rings)))).collect()
}

/// The rings of what a shell's edges enclose, and the way they run round it if that can be told.
fn enclosed(chart: &Chart, mut edges: Vec<[u32; 2]>, oriented: bool) -> (Vec<Ring>, Option<bool>) {
    let fill = |edges: &[[u32; 2]], directed: bool| {
        let ring = |cycle: Vec<u32>| cycle.into_iter().map(|stop| chart.point(stop)).collect();
        let rings: Vec<Ring> = cycles(edges, directed).into_iter().map(ring).collect();
        // Only winding can tell a hole from a place where a surface runs into itself.
        let rule = if directed { FillRule::NonZero } else { FillRule::EvenOdd };
        let winding = directed.then(|| rings.area_two() > 0);
        (combine(&rings, &[], OverlayRule::Subject, rule).concat(), winding)
    };
    let found = fill(&edges, oriented);
    if !found.0.is_empty() {
        return found;
    }
    // Some programs save each face twice, once for each side, and the two cancel.
    let mut seen = FxHashSet::default();
    edges.retain(|&[a, b]| seen.insert([a.min(b), a.max(b)]));
    fill(&edges, false)
}

/// Closed walks that use no edge twice. Edges that lead nowhere are left out.
fn cycles(edges: &[[u32; 2]], directed: bool) -> Vec<Vec<u32>> {
    let mut exits = FxHashMap::<u32, Vec<(usize, u32)>>::default();
    for (index, &[from, to]) in edges.iter().enumerate() {
        exits.entry(from).or_default().push((index, to));
        exits.entry(to).or_default().extend((!directed).then_some((index, from)));
    }
    let mut used = vec![false; edges.len()];
    let mut on_path = FxHashMap::default();
    let mut cycles = Vec::new();
    for &[start, _] in edges {
        let mut path = vec![start];
        on_path.insert(start, 0);
        while let Some(here) = path.last() {
            let Some((edge, to)) = exits.get_mut(here).and_then(Vec::pop) else {
                on_path.remove(here);
                path.pop();
                continue;
            };
            if std::mem::replace(&mut used[edge], true) {
                continue;
            }
            if let Some(&place) = on_path.get(&to) {
                cycles.push(path[place..].to_vec());
                path.drain(place + 1..).for_each(|left| _ = on_path.remove(&left));
            } else {
                on_path.insert(to, path.len());
                path.push(to);
            }
        }
    }
    cycles
}

/// Marks the shells that are the walls of cavities, and gives them to the solids around them.
///
/// A shell wholly within another turns solid to hollow and back, if it is of the same part or is
/// wound the other way. Shells that only overlap are both solid.
fn find_hollows(whole: &Model, shells: &Shells, shares: &mut [Share]) {
    let bounds = |share: &Share| shells.list[share.shell].bounds;
    let part = |share: &Share| whole.faces.tags[share.face].part;
    let holds = |outer: &Share, inner: &Share| {
        let ([min, max], [inner_min, inner_max]) = (bounds(outer), bounds(inner));
        let opposed = outer.winding.zip(inner.winding).is_some_and(|(a, b)| a != b);
        let sticks_out =
            || combine(&inner.rings, &outer.rings, OverlayRule::Difference, FillRule::NonZero);
        (min.cmplt(inner_min) & max.cmpgt(inner_max)).all()
            && (opposed || part(outer) == part(inner))
            && sticks_out().is_empty()
            && (opposed || shells.encloses(outer.shell, inner.shell))
    };
    // A sweep along x meets each shell after those around it, the innermost of them last.
    shares.sort_by(|a, b| bounds(a)[0].x.total_cmp(&bounds(b)[0].x));
    let mut open: Vec<usize> = Vec::new();
    for index in 0..shares.len() {
        open.retain(|&other| bounds(&shares[other])[1].x > bounds(&shares[index])[0].x);
        let around = open.iter().rfind(|&&other| holds(&shares[other], &shares[index]));
        if let Some(&Share { face, hollow: false, .. }) = around.map(|&other| &shares[other]) {
            (shares[index].face, shares[index].hollow) = (face, true);
        }
        open.push(index);
    }
}
