//! Measures of lines on the page.

use glam::DVec2;

/// Points in page pixels. A closed one ends on its first point.
pub type Polyline = Vec<DVec2>;

pub fn segments(lines: &[Polyline]) -> impl Iterator<Item = [DVec2; 2]> {
    lines.iter().flat_map(|line| line.windows(2).map(|ends| [ends[0], ends[1]]))
}

pub fn length(lines: &[Polyline]) -> f64 {
    segments(lines).map(|[a, b]| a.distance(b)).sum()
}

/// The area within closed rings, where holes are wound against outer rings.
pub fn area(rings: &[Polyline]) -> f64 {
    segments(rings).map(|[a, b]| a.perp_dot(b) / 2.0).sum::<f64>().abs()
}

/// The top left and bottom right corners.
pub fn bounds(lines: &[Polyline]) -> [DVec2; 2] {
    let empty = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    lines.iter().flatten().fold(empty, |[min, max], &point| [min.min(point), max.max(point)])
}

/// How far `point` is from the nearest of `lines`.
pub fn distance(point: DVec2, lines: &[Polyline]) -> f64 {
    let to_segment = |[a, b]: [DVec2; 2]| {
        let along = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
        point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
    };
    segments(lines).map(to_segment).fold(f64::INFINITY, f64::min)
}

/// Whether two rectangles, given as by [`bounds`], share any area.
pub fn overlap([a_min, a_max]: [DVec2; 2], [b_min, b_max]: [DVec2; 2]) -> bool {
    a_min.max(b_min).cmplt(a_max.min(b_max)).all()
}
