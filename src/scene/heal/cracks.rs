//! Closes T-junctions and cracks: places where one boundary runs along another.
//!
//! A gap is a crack if it is within the tolerance; or if it is a hairline of uneven width, since a
//! slit that was meant has parallel sides; or if both boundaries have their corners on one curve, as
//! where a bore's rim and wall were divided differently.

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::repair::Repair;
use crate::geom::tolerance::{COINCIDENT, HAIRLINE_CRACK};
use crate::geom::{Bounds, BoxTree};
use crate::scene::body::Body;
use crate::scene::mesh::{Mesh, Side};

/// The cosine of the most by which a boundary turns where it follows a curve, and of the most by
/// which two boundaries that run along each other differ.
const GENTLE: f64 = 0.65;
/// A gap whose width changes by less than this share has parallel sides.
const EVEN: f64 = 0.25;
/// A corner is on a curve if it misses it by less than this share of the curve's bulge there.
const ON_CURVE: f64 = 0.25;
/// A crack is narrower than this share of the faces beside it.
const NARROW: f64 = 0.25;

/// A side without a twin.
struct Border<'a> {
    mesh: &'a Mesh,
    side: Side,
    start: DVec3,
    /// Of unit length.
    direction: DVec3,
    length: f64,
    /// How far the middle of the curve is from the side's, going by the corner before and that after.
    bulges: SmallVec<[DVec3; 2]>,
}

/// What closes a crack between a border and a vertex.
enum Stitch {
    Weld([u32; 2]),
    Insert(Side, u32),
}

pub fn close(body: &Body) -> Repair {
    let mesh = body.mesh();
    let sides: Vec<Side> = mesh.sides().filter(|&side| mesh.next(side) == side).collect();
    let mut ends: Vec<(u32, Side)> =
        sides.iter().flat_map(|&side| mesh.ends(side).map(|end| (end, side))).collect();
    ends.par_sort_unstable();
    let corners: Vec<_> = ends.chunk_by(|a, b| a.0 == b.0).collect();
    let position = |corner: usize| mesh.vertices[corners[corner][0].0 as usize];
    let tree = BoxTree::new(corners.len(), |corner| {
        Bounds::new(position(corner).into(), position(corner).into())
    });

    let stitches = sides.par_iter().flat_map_iter(|&side| {
        let (border, mut stitches) = (Border::new(mesh, side), Vec::new());
        let bulge = border.bulges.iter().map(|bulge| bulge.length()).fold(0.0, f64::max);
        let reach = body.tolerance.distance.max(HAIRLINE_CRACK) + (1.0 + ON_CURVE) * bulge;
        let [a, b, _] = mesh.points(side);
        let around = Bounds::new((a.min(b) - reach).into(), (a.max(b) + reach).into());
        let near = |bounds: &Bounds<3>| {
            let [min, max] = [bounds.min, bounds.max].map(|it| glam::Vec3::from(it).as_dvec3());
            bounds.meets(&around, 3)
                && border.offset(min.midpoint(max)).length() <= reach + min.distance(max) / 2.0
        };
        tree.search(near, |corner| {
            if border.offset(position(corner)).length_squared() <= reach * reach {
                stitches.extend(
                    corners[corner]
                        .iter()
                        .take(MOST_BORDERS)
                        .find_map(|&(vertex, other)| border.stitch(body, vertex, other)),
                );
            }
        });
        stitches
    });
    let (welds, inserted): (Vec<_>, _) = stitches.partition_map(|stitch| match stitch {
        Stitch::Weld(pair) => rayon::iter::Either::Left(pair),
        Stitch::Insert(side, vertex) => rayon::iter::Either::Right((side, vertex)),
    });
    let gap =
        |pair: &[u32; 2]| mesh.vertices[pair[0] as usize].distance(mesh.vertices[pair[1] as usize]);
    let widest = welds.iter().map(gap).fold(0.0, f64::max);
    Repair { inserted, widest, ..Repair::welding(mesh, &welds) }
}

/// The most borders of one vertex that are tried.
const MOST_BORDERS: usize = 16;

impl<'a> Border<'a> {
    fn new(mesh: &'a Mesh, side: Side) -> Self {
        let ([start, end, _], ends) = (mesh.points(side), mesh.ends(side));
        let (direction, length) = (end - start).normalize_and_length();
        let bulge = |(vertex, [near, far]): (u32, [DVec3; 2])| {
            let beyond =
                mesh.vertices[mesh.far_end(mesh.along_boundary(side, vertex), vertex) as usize];
            let (onward, outward) = ((beyond - near).normalize(), (near - far) / length);
            // Of the circle through the three corners.
            let curvature = 2.0 * onward.reject_from_normalized(outward) / beyond.distance(far);
            let half = (curvature.length() * length / 2.0).min(1.0);
            (onward.dot(outward) > GENTLE)
                .then(|| -curvature * length * length / 4.0 / (1.0 + (1.0 - half * half).sqrt()))
        };
        let bulges = ends.into_iter().zip([[start, end], [end, start]]).filter_map(bulge).collect();
        Self { mesh, side, start, direction, length, bulges }
    }

    /// From the side's line to a point.
    fn offset(&self, point: DVec3) -> DVec3 {
        (point - self.start).reject_from_normalized(self.direction)
    }

    /// What closes the gap to `vertex`, if its border `other` runs along this one across a crack.
    fn stitch(&self, body: &Body, vertex: u32, other: Side) -> Option<Stitch> {
        let (mesh, tolerance) = (self.mesh, body.tolerance.distance);
        let ends = mesh.ends(self.side);
        if ends.contains(&vertex) || mesh.face(other) == mesh.face(self.side) {
            return None;
        }
        let [point, far] =
            [vertex, mesh.far_end(other, vertex)].map(|it| mesh.vertices[it as usize]);
        let [along, far_along] = [point, far].map(|it| (it - self.start).dot(self.direction));
        // The two run side by side from `along` to here.
        let until = far_along.clamp(0.0, self.length);
        let shared = (until - along.clamp(0.0, self.length)).abs();
        if (far_along - along).abs() < GENTLE * point.distance(far) || shared <= tolerance {
            return None;
        }
        let gaps = [point, point.lerp(far, (until - along) / (far_along - along))]
            .map(|it| self.offset(it));
        let widest = gaps[0].length().max(gaps[1].length());
        let even = gaps[0].distance(gaps[1]) <= EVEN * widest;
        let square =
            even && self.direction.abs().max_element() == 1.0 && body.tolerance.rounded_alike;
        let width = |side| {
            let [a, b, apex] = mesh.points(side);
            (apex - a).reject_from(b - a).length()
        };
        let narrow = NARROW * width(self.side).min(width(other)).min(shared);
        let limit = match (square, even) {
            (true, _) => COINCIDENT,
            (_, true) => tolerance,
            _ => tolerance.max(HAIRLINE_CRACK),
        };
        let limit = limit.min(narrow).max(COINCIDENT);

        let gap_to = |end: &u32| mesh.vertices[*end as usize].distance(point);
        let end = if gap_to(&ends[0]) < gap_to(&ends[1]) { ends[0] } else { ends[1] };
        let share = along / self.length;
        let on_curve = |bulge: &DVec3| {
            let bulge = *bulge * 4.0 * share * (1.0 - share);
            !square && gaps[0].distance(bulge) <= tolerance.min(narrow) + ON_CURVE * bulge.length()
        };
        if gap_to(&end) <= limit
            && (widest <= limit || !self.bulges.is_empty() || gap_to(&end) <= tolerance)
        {
            Some(Stitch::Weld([end, vertex]))
        } else {
            let closes = widest <= limit || self.bulges.iter().any(on_curve);
            (0.0 < share && share < 1.0 && closes).then_some(Stitch::Insert(self.side, vertex))
        }
    }
}
