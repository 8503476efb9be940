//! Which parts are in the way of which, found by rays through each part.

use std::collections::BTreeMap;

use glam::{DMat3, DVec2, DVec3};
use rayon::prelude::*;

use crate::geom::convex::range;
use crate::geom::{Bounds, BoxTree, Lists};
use crate::scene::mesh::Mesh;

/// The rays along one axis: for all parts, and the fewest and most for each.
const RAYS: usize = 8000;
const RAYS_EACH: [usize; 2] = [16, 256];
/// In diagonals of the model: how deep parts may overlap and still slide apart, and how wide a gap
/// is still a contact.
const OVERLAP: f64 = 1e-4;
const CONTACT: f64 = 5e-3;
/// A part that stops no larger share of another's rays only grazes it, as a faceted shaft its bore.
const GRAZING: f64 = 0.03;

/// How another part stands to a part. A *way* is twice an axis's index, plus 1 if it runs backward.
#[derive(Clone, Default)]
pub struct Link {
    /// For each way, how much the other is in it, from 0 to 1.
    pub blocks: Vec<f64>,
    /// A bit for each way in which the part would meet the other at once.
    pub touches: u32,
}

/// For each part, the others that are in any of its ways.
pub fn links(
    mesh: &Mesh,
    part_of: &[u32],
    parts: usize,
    axes: &[DMat3],
) -> Vec<BTreeMap<usize, Link>> {
    let triangles = Lists::grouped(parts, part_of.iter().copied().zip(0..part_of.len() as u32));
    let rays = (RAYS / parts).clamp(RAYS_EACH[0], RAYS_EACH[1]);
    let mut links = vec![BTreeMap::<usize, Link>::new(); parts];
    for (axis, turn) in axes.iter().enumerate() {
        let vertices: Vec<_> = mesh.vertices.par_iter().map(|&vertex| *turn * vertex).collect();
        let corners = |it: usize| mesh.triangles[it].corners.map(|it| vertices[it as usize]);
        let tree = BoxTree::new(part_of.len(), |triangle| {
            let [a, b, c] = corners(triangle).map(DVec3::truncate);
            Bounds::new(a.min(b).min(c).into(), a.max(b).max(c).into())
        });
        let probe = |part: usize| {
            let (mut met, mut hits) = (BTreeMap::<_, (f64, bool)>::new(), Vec::new());
            for at in samples(triangles[part].iter().map(|&it| corners(it as usize)), rays) {
                let ray = Bounds::new(at.into(), at.into());
                hits.clear();
                tree.search(
                    |bounds| bounds.meets(&ray, 2),
                    |it| hits.extend(depth(corners(it), at).map(|z| (part_of[it] as usize, z))),
                );
                hits.sort_unstable_by_key(|hit| hit.0);
                let own = Vec::from_iter(hits.iter().filter(|it| it.0 == part).map(|it| it.1));
                let [low, high] = range(own.iter().copied());
                for others in hits.chunk_by(|a, b| a.0 == b.0).filter(|it| it[0].0 != part) {
                    let [first, last] = range(others.iter().map(|hit| hit.1));
                    let near = |z: f64| own.iter().any(|own| (own - z).abs() < CONTACT);
                    let is_sunk =
                        first.max(low) < last.min(high) && others.len() == 2 && own.len() == 2;
                    let touches = is_sunk || others.iter().any(|hit| near(hit.1));
                    // What is sunk a little way into a solid comes out the way that it went in.
                    let ways = match is_sunk && (first - low) * (last - high) > OVERLAP * OVERLAP {
                        true => [last > high, first < low],
                        false => [last > low + OVERLAP, first < high - OVERLAP],
                    };
                    for back in (0..2).filter(|&back| ways[back]) {
                        let entry = met.entry((others[0].0, back)).or_default();
                        *entry = (entry.0 + 1.0 / rays as f64, entry.1 | touches);
                    }
                }
            }
            met
        };
        let probed: Vec<_> = (0..parts).into_par_iter().map(probe).collect();
        for (part, met) in probed.into_iter().enumerate() {
            for ((other, back), (share, touches)) in met.into_iter().filter(|it| it.1.0 > GRAZING) {
                // The rays of a large part may all miss a small one.
                for (a, b, way) in
                    [(part, other, 2 * axis + back), (other, part, 2 * axis + 1 - back)]
                {
                    let link = links[a].entry(b).or_default();
                    link.blocks.resize(2 * axes.len(), 0.0);
                    link.blocks[way] = link.blocks[way].max(share);
                    link.touches |= u32::from(touches) << way;
                }
            }
        }
    }
    links
}

/// Points spread evenly over the triangles, as those are seen along z.
fn samples(triangles: impl Iterator<Item = [DVec3; 3]> + Clone, count: usize) -> Vec<DVec2> {
    let flat = triangles.map(|corners| corners.map(DVec3::truncate));
    let area = |[a, b, c]: [DVec2; 3]| (b - a).perp_dot(c - a).abs();
    let step = flat.clone().map(area).sum::<f64>() / count as f64;
    let (mut points, mut passed) = (Vec::new(), step / 2.0);
    for corners @ [a, b, c] in flat.filter(|_| step.is_normal()) {
        passed += area(corners);
        while passed > step {
            passed -= step;
            // Multiples of these two never bunch.
            let [u, v] =
                [0.754_877_666, 0.569_840_291].map(|it| (it * (points.len() + 1) as f64).fract());
            points.push(a.lerp(b.lerp(c, v), u.sqrt()));
        }
    }
    points
}

/// The z at which the ray through `at` meets a triangle.
fn depth(corners: [DVec3; 3], at: DVec2) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| corner.truncate() - at);
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let inside = weights.min_element() > 0.0 || weights.max_element() < 0.0;
    inside.then(|| weights.dot(corners.map(|it| it.z).into()) / weights.element_sum())
}
