//! Simplifies the borders of bands.
//!
//! Between two bands that can hardly be told apart, a border may stray much farther than an outline.
//! No seam would cover the crack if each side did that for itself, so both make the same choice.

use glam::DVec2;
use rayon::prelude::*;

use super::paint::Paint;
use crate::geom::convex::area;
use crate::geom::tolerance::{FAINT_BORDER, GRID};
use crate::geom::{Lists, simplify_line, simplify_ring};

/// The most by which a channel differs across a faint border.
const FAINT: u8 = 4;

/// The edge that starts at a corner of a region's rings.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    region: u32,
    /// The corner's place among all of the region's.
    corner: u32,
}

/// The rings of regions that share their corners exactly, with borders moved by up to `tolerance`,
/// and faint ones by more.
pub fn simplified(regions: &[(Paint, &Lists<DVec2>)], tolerance: f64) -> Vec<Lists<DVec2>> {
    let twins = faint_twins(regions);
    let simplify = |(region, (_, rings)): (usize, &(Paint, &Lists<DVec2>))| {
        let mut simple = Lists::default();
        for (index, ring) in rings.iter().enumerate() {
            let twins = &twins[region][rings.range(index)];
            let mut ring = by_stretches(ring, twins, region as u32, tolerance);
            if area(&ring) * area(&rings[index]) < 0.0 {
                ring.reverse();
            }
            if ring.len() >= 3 {
                simple.push(ring);
            }
        }
        simple
    };
    regions.par_iter().enumerate().with_max_len(4).map(simplify).collect()
}

/// For each edge of each region, the opposite edge of a neighbour that looks nearly the same.
fn faint_twins(regions: &[(Paint, &Lists<DVec2>)]) -> Vec<Vec<Option<Edge>>> {
    // Corners lie on a grid that 32 bits hold.
    let key = |at: DVec2| (at / GRID).as_ivec2().to_array();
    let mut edges = Vec::with_capacity(regions.iter().map(|it| it.1.items().len()).sum());
    for (region, (_, rings)) in (0..).zip(regions) {
        for (index, ring) in rings.iter().enumerate() {
            let ends = ring.iter().zip(ring.iter().cycle().skip(1));
            edges.extend(ends.zip(rings.range(index)).map(|((&a, &b), corner)| {
                let (a, b) = (key(a), key(b));
                ([a.min(b), a.max(b)], Edge { region, corner: corner as u32 })
            }));
        }
    }
    edges.par_sort_unstable_by_key(|edge| edge.0);
    let mut twins: Vec<_> = regions.iter().map(|it| vec![None; it.1.items().len()]).collect();
    for same in edges.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a), (_, b)] = *same
            && a.region != b.region
            && are_alike(regions[a.region as usize].0, regions[b.region as usize].0)
        {
            twins[a.region as usize][a.corner as usize] = Some(b);
            twins[b.region as usize][b.corner as usize] = Some(a);
        }
    }
    twins
}

fn are_alike(a: Paint, b: Paint) -> bool {
    (a.part, a.opacity) == (b.part, b.opacity)
        && a.color.0.iter().zip(b.color.0).all(|(a, b)| a.abs_diff(b) <= FAINT)
}

/// Simplifies a ring of a `region`, stretch by stretch. Its edges have these `twins`.
fn by_stretches(ring: &[DVec2], twins: &[Option<Edge>], region: u32, tolerance: f64) -> Vec<DVec2> {
    let count = ring.len();
    // A stretch ends where either of its rings begins, as only there does a corner's number jump.
    let goes_on = |corner: usize| match (twins[(corner + count - 1) % count], twins[corner % count])
    {
        (None, None) => true,
        (Some(last), Some(next)) => {
            !corner.is_multiple_of(count) && Edge { corner: next.corner + 1, ..next } == last
        }
        _ => false,
    };
    let Some(first) = (0..count).find(|&corner| !goes_on(corner)) else {
        let mut ring = ring.to_vec();
        simplify_ring(&mut ring, tolerance);
        return ring;
    };
    let (mut simple, mut stretch, mut start) = (Vec::new(), Vec::new(), first);
    for end in (first + 1..=first + count).filter(|&corner| !goes_on(corner)) {
        stretch.clear();
        stretch.extend((start..=end).map(|corner| ring[corner % count]));
        match twins[start % count] {
            None => simplify_line(&mut stretch, tolerance),
            Some(twin) if region < twin.region => {
                simplify_line(&mut stretch, FAINT_BORDER * tolerance)
            }
            Some(_) => {
                stretch.reverse();
                simplify_line(&mut stretch, FAINT_BORDER * tolerance);
                stretch.reverse();
            }
        }
        simple.extend(&stretch[..stretch.len() - 1]);
        start = end;
    }
    simple
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    /// The regions to the left and right of a border that wavers by 0.2, simplified.
    fn halves(greys: [u8; 2]) -> Vec<Lists<DVec2>> {
        let border = (0..=40).map(|y| DVec2::new(20.0 + 0.2 * f64::from(y).sin(), y.into()));
        let border = border.map(|at| (at * 1024.0).round() / 1024.0);
        let left = border.clone().chain([DVec2::new(0.0, 40.0), DVec2::ZERO]);
        let right = border.rev().chain([DVec2::new(40.0, 0.0), DVec2::splat(40.0)]);
        let rings = [Lists::from_iter([left]), Lists::from_iter([right])];
        simplified(&[0, 1].map(|it| (Paint::opaque(0, Color([greys[it]; 3])), &rings[it])), 0.12)
    }

    #[test]
    fn a_faint_border_loses_more_corners_than_a_plain_one_and_the_same_on_both_sides() {
        let (faint, plain) = (halves([100, 102]), halves([100, 130]));
        assert!(faint[0].items().len() <= 6 && plain[0].items().len() > 12);
        assert!((area(&faint[0][0]) + area(&faint[1][0]) - 1600.0).abs() < 1e-9);
    }
}
