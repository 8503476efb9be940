//! Which outer ring each hole belongs to, and polygons with their holes bridged away.
//!
//! Outer rings have positive area and holes negative. Rings may touch, and where their borders were
//! simplified they may cross a little.

use std::cell::LazyCell;

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::geom::convex::area;
use crate::geom::tolerance::TOUCHING;
use crate::geom::{Lists, Rect};

/// A level line through the inside, from a hole's top corner leftward to the next ring.
#[derive(Clone, Copy)]
struct Bridge {
    hole: usize,
    corner: usize,
    from: DVec2,
    /// The slope of the hole's own side below `from`, which breaks ties with touching rings.
    slope: f64,
    /// How many times the other rings wind around `from`. Unless rings cross, once.
    winding: i32,
    to: Option<Landing>,
}

#[derive(Clone, Copy)]
struct Landing {
    ring: usize,
    /// The edge from this corner to the next.
    edge: usize,
    x: f64,
    slope: f64,
}

/// Visits each outer ring, followed by its holes.
pub fn each_polygon(rings: &[&[DVec2]], mut visit: impl FnMut(&[&[DVec2]])) {
    if rings.len() == 1 {
        return visit(rings);
    }
    let bridges = bridges(rings);
    let mut outer_of: Vec<_> = (0..rings.len()).collect();
    // A bridge lands on an outer ring or on a hole that came earlier.
    for bridge in &bridges {
        outer_of[bridge.hole] = bridge.to.map_or(bridge.hole, |to| outer_of[to.ring]);
    }
    let mut order: Vec<_> = (0..rings.len()).collect();
    order.sort_by_key(|&ring| (outer_of[ring], outer_of[ring] != ring));
    let polygons = order.chunk_by(|&a, &b| outer_of[a] == outer_of[b]);

    // The bridge of a hole that pokes out of its region would run across whatever lies beyond.
    let bounds = |ring: usize| Rect::around(rings[ring].iter().copied());
    let holds_its_holes = |members: &[usize]| {
        let outer = LazyCell::new(|| bounds(members[0]));
        members[1..].iter().all(|&hole| outer.union(bounds(hole)) == *outer)
    };
    if bridges.iter().any(|it| it.winding != 1) || !polygons.clone().all(holds_its_holes) {
        return each_untangled(rings, visit);
    }
    let mut polygon = Vec::new();
    for members in polygons {
        polygon.clear();
        polygon.extend(members.iter().map(|&ring| rings[ring]));
        visit(&polygon);
    }
}

/// Visits the polygons of the area that crossing rings wind around, with new rings that do not cross.
fn each_untangled(rings: &[&[DVec2]], mut visit: impl FnMut(&[&[DVec2]])) {
    let plain = |ring: &&[DVec2]| Vec::from_iter(ring.iter().map(DVec2::to_array));
    for polygon in Vec::from_iter(rings.iter().map(plain)).simplify_shape(FillRule::NonZero) {
        let rings: Lists<DVec2> =
            polygon.into_iter().map(|ring| ring.into_iter().map(DVec2::from)).collect();
        visit(&Vec::from_iter(rings.iter()));
    }
}

/// One ring for an outer ring and its holes, which goes out to each hole and back.
///
/// The bridges lie inside the polygon, so an outline in its own colour does not show them.
pub fn bridged(polygon: &[&[DVec2]]) -> Vec<DVec2> {
    let bridges = bridges(polygon);
    let mut starts = vec![0; polygon.len()];
    bridges.iter().for_each(|bridge| starts[bridge.hole] = bridge.corner);

    // Each ring is a linked list of points that begins and ends at its bridge's corner.
    let (mut nodes, mut heads) = (Vec::new(), Vec::new());
    for (ring, &start) in polygon.iter().zip(&starts) {
        heads.push(nodes.len());
        for &point in ring[start..].iter().chain(&ring[..start]) {
            nodes.push((point, Some(nodes.len() + 1)));
        }
        nodes.push((ring[start], None));
    }
    for bridge in bridges {
        let Some(to) = bridge.to else { continue };
        let corners = polygon[to.ring].len();
        let before = heads[to.ring] + (to.edge + corners - starts[to.ring]) % corners;
        let (head, landing) = (heads[bridge.hole], DVec2::new(to.x, bridge.from.y));
        let (out, back) = (nodes.len(), nodes.len() + 1);
        nodes.extend([(landing, Some(head)), (landing, nodes[before].1)]);
        nodes[before].1 = Some(out);
        nodes[head + polygon[bridge.hole].len()].1 = Some(back);
    }
    std::iter::successors(Some(nodes[0]), |node| Some(nodes[node.1?])).map(|node| node.0).collect()
}

/// The bridge of each hole, from the top of the page down and then from left to right.
fn bridges(rings: &[&[DVec2]]) -> Vec<Bridge> {
    let holes = rings.iter().enumerate().filter(|(_, ring)| is_hole(ring));
    let mut bridges: Vec<_> = holes.map(|(index, ring)| Bridge::new(index, ring)).collect();
    bridges.sort_by(|a, b| {
        (a.from.y.total_cmp(&b.from.y))
            .then(a.from.x.total_cmp(&b.from.x))
            .then(a.slope.total_cmp(&b.slope))
    });
    if !bridges.is_empty() {
        rings.iter().enumerate().for_each(|(index, ring)| land(&mut bridges, index, ring));
    }
    bridges
}

impl Bridge {
    fn new(hole: usize, ring: &[DVec2]) -> Self {
        let higher = |a: DVec2, b: DVec2| (a.y, a.x) < (b.y, b.x);
        let corner = (1..ring.len())
            .fold(0, |best, corner| if higher(ring[corner], ring[best]) { corner } else { best });
        let (from, side) = (ring[corner], ring[(corner + 1) % ring.len()] - ring[corner]);
        Self { hole, corner, from, slope: side.x / side.y, winding: 0, to: None }
    }
}

/// Shortens the bridges that `ring` lies across. They run infinitesimally below their corners, so
/// a corner of `ring` at the same height is no special case.
fn land(bridges: &mut [Bridge], index: usize, ring: &[DVec2]) {
    for (edge, &start) in ring.iter().enumerate() {
        let end = ring[(edge + 1) % ring.len()];
        // Only an edge that runs up the page has the inside on its right.
        let rises = end.y < start.y;
        let (low, high) = if rises { (start, end) } else { (end, start) };
        let slope = (low.x - high.x) / (low.y - high.y);
        let first = bridges.partition_point(|bridge| bridge.from.y < high.y);
        for bridge in bridges[first..].iter_mut().take_while(|bridge| bridge.from.y < low.y) {
            let x = high.x + slope * (bridge.from.y - high.y);
            let x = if (x - bridge.from.x).abs() < TOUCHING { bridge.from.x } else { x };
            if bridge.hole == index || (x, slope) >= (bridge.from.x, bridge.slope) {
                continue;
            }
            bridge.winding += if rises { 1 } else { -1 };
            if rises && bridge.to.is_none_or(|to| (to.x, to.slope) < (x, slope)) {
                bridge.to = Some(Landing { ring: index, edge, x, slope });
            }
        }
    }
}

fn is_hole(ring: &[DVec2]) -> bool {
    area(ring) < 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(x: f64, y: f64, side: f64) -> Vec<DVec2> {
        [(x, y), (x + side, y), (x + side, y + side), (x, y + side)].map(DVec2::from).to_vec()
    }

    fn hole(x: f64, y: f64, side: f64) -> Vec<DVec2> {
        square(x, y, side).into_iter().rev().collect()
    }

    fn bridged_areas(rings: &[Vec<DVec2>]) -> Vec<f64> {
        let mut areas = Vec::new();
        each_polygon(&Vec::from_iter(rings.iter().map(Vec::as_slice)), |polygon| {
            areas.push(area(&bridged(polygon)));
        });
        areas
    }

    #[test]
    fn holes_stay_with_the_ring_around_them() {
        let rings = [
            hole(4.0, 4.0, 1.0),
            square(0.0, 0.0, 20.0),
            hole(12.0, 1.0, 2.0),
            hole(1.0, 1.0, 10.0),
            square(2.0, 2.0, 6.0),
            hole(14.0, 3.0, 3.0),
        ];
        assert_eq!(bridged_areas(&rings), [400.0 - 4.0 - 100.0 - 9.0, 36.0 - 1.0]);
    }

    #[test]
    fn hole_that_pokes_out_of_its_ring_is_still_a_hole_and_gets_no_bridge_to_a_neighbour() {
        let poking = [(25.0, 1.9), (22.0, 8.0), (28.0, 8.0)].map(DVec2::from).to_vec();
        let inverted_sliver = [(40.0, 3.0), (40.0, 6.0), (40.1, 4.0)].map(DVec2::from).to_vec();
        let rings = [square(0.0, 0.0, 10.0), square(20.0, 2.0, 10.0), poking, inverted_sliver];
        let mut total = 0.0;
        each_polygon(&Vec::from_iter(rings.iter().map(Vec::as_slice)), |polygon| {
            let ring = bridged(polygon);
            assert!(Rect::around(ring.iter().copied()).size().x < 10.1, "{ring:?}");
            total += area(&ring);
        });
        assert!((total - (200.0 - 18.3 + 0.15)).abs() < 0.02, "{total}");
    }

    #[test]
    fn island_that_touches_its_holes_top_corner_does_not_take_the_hole() {
        let island = [(2.0, 2.0), (6.0, 4.0), (4.0, 6.0)].map(DVec2::from).to_vec();
        let rings = [square(0.0, 0.0, 10.0), island, hole(2.0, 2.0, 6.0)];
        assert_eq!(bridged_areas(&rings), [64.0, 6.0]);
    }
}
