//! Where the elements of each tag are, and moving them.

use glam::DVec3;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Model, Tag};
use crate::geom::convex::edges;
use crate::geom::tolerance::COINCIDENT;
use crate::geom::triangulate;

/// A value for each tag in use, in the order of the file.
pub(crate) type ByTag<T> = IndexMap<Tag, T, FxBuildHasher>;

impl Model {
    /// Folds the elements of each tag, which come as their corners and whether they are faces.
    fn fold_by_tag<T: Clone>(&self, start: T, add: impl Fn(&mut T, &[DVec3], bool)) -> ByTag<T> {
        let (mut all, mut corners) = (ByTag::default(), Vec::new());
        for (kind, elements) in self.elements().into_iter().enumerate() {
            let mut lists = elements.corners.iter();
            for run in elements.tags.chunk_by(Tag::eq) {
                let value = all.entry(run[0]).or_insert_with(|| start.clone());
                // Points are not joined to one another.
                let most = if kind == 2 { 1 } else { usize::MAX };
                for list in lists.by_ref().take(run.len()).flat_map(|list| list.chunks(most)) {
                    corners.clear();
                    corners.extend(list.iter().map(|&vertex| self.positions[vertex as usize]));
                    add(value, &corners, kind == 0);
                }
            }
        }
        all
    }

    /// The least and greatest corner of each tag's bounding box.
    pub(crate) fn bounds_by_tag(&self) -> ByTag<[DVec3; 2]> {
        self.fold_by_tag([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], corners, _| {
            corners.iter().for_each(|&corner| (*min, *max) = (min.min(corner), max.max(corner)));
        })
    }

    /// How far each tag is from a point.
    pub(crate) fn distances(&self, point: DVec3) -> ByTag<f64> {
        let to_segment = |[a, b]: [DVec3; 2]| {
            let share = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
            point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
        };
        self.fold_by_tag(f64::INFINITY, |least, corners, is_face| {
            let sides = edges(corners)
                .filter(|&ends| is_face || ends != [corners[corners.len() - 1], corners[0]]);
            *least = sides.map(to_segment).fold(least.min(point.distance(corners[0])), f64::min);
            if is_face {
                triangulate(corners, |triangle| {
                    let triangle @ [a, b, c] = triangle.map(|corner| corners[corner]);
                    let normal = (b - a).cross(c - a).normalize_or_zero();
                    // On a diagonal, rounding must not put the point outside both triangles.
                    let is_within = |[p, q]: [DVec3; 2]| {
                        (q - p).cross(point - p).dot(normal) >= -COINCIDENT * p.distance_squared(q)
                    };
                    if normal != DVec3::ZERO && edges(&triangle).all(is_within) {
                        *least = least.min((point - a).dot(normal).abs());
                    }
                });
            }
        })
    }

    /// Moves the elements of each tag by an offset of its own.
    pub(crate) fn displace(&mut self, offset: impl Fn(Tag) -> DVec3) {
        let tags = self.unshare_vertices();
        for (position, tag) in self.positions.iter_mut().zip(tags) {
            *position = (*position + offset(tag)).max(DVec3::MIN).min(DVec3::MAX);
        }
    }

    /// Gives each tag vertices of its own and drops the unused. Returns the tag of each.
    pub(super) fn unshare_vertices(&mut self) -> Vec<Tag> {
        const UNSEEN: u32 = u32::MAX;
        let (mut first, mut later) = (vec![UNSEEN; self.positions.len()], FxHashMap::default());
        let (mut originals, mut tags) = (Vec::new(), Vec::new());
        for elements in self.elements_mut() {
            for (index, &tag) in elements.tags.iter().enumerate() {
                let range = elements.corners.range(index);
                for vertex in &mut elements.corners.items_mut()[range] {
                    let mut copy = &mut first[*vertex as usize];
                    if *copy != UNSEEN && tags[*copy as usize] != tag {
                        copy = later.entry((*vertex, tag)).or_insert(UNSEEN);
                    }
                    if *copy == UNSEEN {
                        *copy = originals.len() as u32;
                        originals.push(*vertex);
                        tags.push(tag);
                    }
                    *vertex = *copy;
                }
            }
        }
        self.positions = originals.iter().map(|&it| self.positions[it as usize]).collect();
        self.vertex_attributes = self.vertex_attributes.gather(originals.iter().copied());
        tags
    }
}
