//! Polylines: their length, and the points that they can do without.

use glam::DVec2;

/// The length of a polyline.
pub fn length(line: &[DVec2]) -> f64 {
    line.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// How far a point is from a segment that has a length.
pub fn distance_to_segment(point: DVec2, [start, end]: [DVec2; 2]) -> f64 {
    let share = (point - start).dot(end - start) / start.distance_squared(end);
    point.distance(start + (end - start) * share.clamp(0.0, 1.0))
}

/// Drops the inner points of a polyline that it can do without, moving it by no more than
/// `tolerance`. Takes linear time, by narrowing a cone of directions from the last point kept.
pub fn simplify_line(line: &mut Vec<DVec2>, tolerance: f64) {
    let mut kept = line.len().min(1);
    let mut next = 1;
    while next < line.len() {
        let anchor = line[kept - 1];
        let axis = line[next] - anchor;
        // Directions are slopes against `axis`, and lengths are scaled by its length.
        let mut cone = [f64::NEG_INFINITY, f64::INFINITY];
        let mut reached = axis.length_squared();
        let mut slope = 0.0;
        let leeway = tolerance * reached.sqrt();
        while let Some(&point) = line.get(next + 1)
            && reached > 0.0
        {
            cone = [cone[0].max(slope - leeway / reached), cone[1].min(slope + leeway / reached)];
            let along = axis.dot(point - anchor);
            slope = axis.perp_dot(point - anchor) / along;
            if along < reached || slope < cone[0] || slope > cone[1] {
                break;
            }
            reached = along;
            next += 1;
        }
        if line[next] != anchor {
            line[kept] = line[next];
            kept += 1;
        }
        next += 1;
    }
    line.truncate(kept);
}

/// The same for a closed ring that does not repeat its first point.
pub fn simplify_ring(ring: &mut Vec<DVec2>, tolerance: f64) {
    if ring.len() <= 3 {
        return;
    }
    // The point farthest from any other is a true corner, so it is safe to begin there.
    let distance = |&i: &usize| ring[i].distance_squared(ring[0]).to_bits();
    let corner = (0..ring.len()).max_by_key(distance).unwrap_or(0);
    ring.rotate_left(corner);
    ring.push(ring[0]);
    simplify_line(ring, tolerance);
    ring.pop();
}
