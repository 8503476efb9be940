//! Regions and lines in pieces of bounded size, for readers that have a limit.

use std::ops::Range;

use glam::DVec2;

use super::holes;
use crate::drawing::Path;
use crate::geom::{Lists, Split};

/// A polyline in pieces that share their ends.
pub fn pieces(line: &[DVec2], most_points: usize) -> impl Iterator<Item = &[DVec2]> {
    overlapping(line.len(), most_points).map(|points| &line[points])
}

/// The same for a path, in which a point that a curve leads to takes the room of many.
pub fn path_pieces(path: Path<'_>, most_points: usize) -> impl Iterator<Item = Path<'_>> {
    let most_points = if path.is_polyline() { most_points } else { most_points / 16 };
    overlapping(path.points().len(), most_points).map(move |points| path.stretch(points))
}

fn overlapping(count: usize, most: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count.saturating_sub(1)).step_by(most - 1).map(move |start| start..count.min(start + most))
}

/// Visits the polygons of a region, each an outer ring followed by its holes. One with more than
/// `most_points` is cut along straight lines, which seam strokes then hide.
pub fn each_polygon(rings: &[&[DVec2]], most_points: usize, visit: &mut dyn FnMut(&[&[DVec2]])) {
    holes::each_polygon(rings, |polygon| {
        // The bridge to a hole adds three points.
        let points: usize = polygon.iter().map(|ring| ring.len() + 3).sum();
        let halves = (points > most_points).then(|| halves(polygon)).flatten();
        match halves {
            None => visit(polygon),
            Some(halves) => halves.iter().for_each(|half| {
                each_polygon(&Vec::from_iter(half.iter()), most_points, visit);
            }),
        }
    });
}

/// The two sides of the better of two cuts through the median point, if that makes both smaller.
fn halves(polygon: &[&[DVec2]]) -> Option<[Lists<DVec2>; 2]> {
    let points = || polygon.iter().copied().flatten();
    let cuts = [DVec2::X, DVec2::Y].into_iter().filter_map(|normal| {
        let mut heights: Vec<_> = points().map(|point| point.dot(normal)).collect();
        heights.sort_unstable_by(f64::total_cmp);
        heights.dedup();
        // Between two points, so that none lies on the cut.
        let middle = heights.len() / 2;
        let height = heights[middle.checked_sub(1)?].midpoint(heights[middle]);
        Some([side(polygon, normal, height), side(polygon, -normal, -height)])
    });
    let larger = |halves: &[Lists<DVec2>; 2]| halves[0].items().len().max(halves[1].items().len());
    cuts.min_by_key(larger).filter(|halves| larger(halves) < points().count())
}

/// The rings of the part of a polygon that lies beyond `height` along `normal`.
fn side(polygon: &[&[DVec2]], normal: DVec2, height: f64) -> Lists<DVec2> {
    let beyond = |point: DVec2| point.dot(normal) > height;
    let crossing = |a: DVec2, b: DVec2| a.lerp(b, (height - a.dot(normal)) / (b - a).dot(normal));
    Split::new(polygon.iter().copied(), beyond, crossing).close(|point| normal.perp_dot(point)).0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::convex::area;

    #[test]
    fn perforated_plate_is_cut_into_small_polygons_of_the_same_area() {
        let plate = [(0.0, 0.0), (90.0, 0.0), (90.0, 90.0), (0.0, 90.0)].map(DVec2::from);
        let mut rings = Lists::from_iter([plate]);
        for (column, row) in (0..900).map(|index| (f64::from(index % 30), f64::from(index / 30))) {
            let centre = DVec2::new(column, row) * 3.0 + 1.5;
            rings.push([-DVec2::Y, -DVec2::X, DVec2::Y, DVec2::X].map(|step| centre + step));
        }
        let mut total = 0.0;
        each_polygon(&Vec::from_iter(rings.iter()), 100, &mut |polygon| {
            let ring = holes::bridged(polygon);
            assert!(ring.len() <= 100 && area(&ring) > 0.0);
            total += area(&ring);
        });
        assert!((total - (8100.0 - 1800.0)).abs() < 1e-6, "{total}");
    }
}
