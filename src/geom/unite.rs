//! Unites polygons that do not overlap, by cancelling the edges they share.
//!
//! Each step keeps as many edges leaving every point as entering it. Whatever rounding does, the
//! result is therefore closed rings, and a missed cancellation costs bytes but not correctness.

use std::collections::hash_map::Entry;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::convex::{area, edges};
use super::junctions::{snap, unsnap};
use super::tolerance::SAME_BORDER;
use super::{Junctions, Lists, Rect, rings, simplify_ring};

/// The edges of a region, gathered in any order, each with the region on its left.
#[derive(Default)]
pub struct Union {
    borders: Vec<[IVec2; 2]>,
    loose: Vec<[IVec2; 2]>,
    tiles: Vec<[IVec2; 2]>,
}

impl Union {
    /// Adds a polygon with positive area, or a hole with negative.
    pub fn add_polygon(&mut self, polygon: &[DVec2]) {
        edges(polygon).for_each(|edge| self.add_edge(edge));
    }

    /// Adds a polygon whose edges cancel only against those with the same ends. That is much quicker,
    /// but leaves a seam where two polygons meet at a T.
    pub fn add_tile(&mut self, polygon: &[DVec2]) {
        self.tiles.extend(edges(polygon).map(|[a, b]| [snap(a), snap(b)]));
    }

    /// Adds an edge that others may cancel, in whole or in part.
    #[inline]
    pub fn add_edge(&mut self, [a, b]: [DVec2; 2]) {
        self.loose.push([snap(a), snap(b)]);
    }

    /// Adds an edge known to be on the region's border, which saves looking for its opposite.
    #[inline]
    pub fn add_border(&mut self, [a, b]: [DVec2; 2]) {
        self.borders.push([snap(a), snap(b)]);
    }

    /// Cancels what it can already, which is quickest while the edges are few and in the cache.
    pub fn compact(&mut self) {
        for edges in [&mut self.loose, &mut self.tiles] {
            cancel(edges);
            edges.shrink_to_fit();
        }
    }

    /// Takes over the edges of another.
    pub fn absorb(&mut self, mut other: Self) {
        self.borders.append(&mut other.borders);
        self.loose.append(&mut other.loose);
        self.tiles.append(&mut other.tiles);
    }

    /// The region's outer rings and holes, without points that lie within `straight` of a line.
    pub fn finish(mut self, straight: f64) -> Lists<DVec2> {
        cancel(&mut self.loose);
        if self.loose.len() > 4 {
            self.loose = meet_at_junctions(&self.loose);
            cancel(&mut self.loose);
        }
        if !self.tiles.is_empty() {
            self.loose.append(&mut self.tiles);
            cancel(&mut self.loose);
        }
        self.borders.append(&mut self.loose);
        self.borders.retain(|[a, b]| a != b);
        let mut region = Lists::default();
        rings::trace(&self.borders, |ring| {
            simplify_ring(ring, straight);
            let length = Rect::around(ring.iter().copied()).size().max_element();
            if ring.len() >= 3 && area(ring).abs() > length * SAME_BORDER / 2.0 {
                region.push(ring.iter().copied());
            }
        });
        region
    }
}

/// Removes pairs of opposite edges, and edges of no length. The rest keep their order.
fn cancel(edges: &mut Vec<[IVec2; 2]>) {
    let key = |p: IVec2| (i64::from(p.x) << 32) + i64::from(p.y);
    let mut unpaired = FxHashMap::with_capacity_and_hasher(edges.len() / 2, Default::default());
    for index in 0..edges.len() {
        let [a, b] = edges[index];
        match unpaired.entry((key(a).min(key(b)), key(a).max(key(b)))) {
            Entry::Occupied(entry) if edges[*entry.get()] == [b, a] => {
                edges[entry.remove()] = [a, a];
                edges[index] = [a, a];
            }
            entry => _ = entry.insert_entry(index),
        }
    }
    edges.retain(|[a, b]| a != b);
}

/// Splits each edge where the end of another lies on it.
fn meet_at_junctions(edges: &[[IVec2; 2]]) -> Vec<[IVec2; 2]> {
    let junctions = Junctions::new(edges.iter().map(|edge| edge.map(unsnap)), SAME_BORDER);
    let mut pieces = Vec::with_capacity(edges.len() * 5 / 4);
    for (index, &[start, end]) in edges.iter().enumerate() {
        // The edge keeps its own ends, where a border that was not merged may go on.
        let route = junctions.route(index);
        let stops = route.iter().map(|&junction| snap(junctions.points[junction as usize]));
        let mut from = start;
        for to in stops.chain([end]) {
            if from != to {
                pieces.push([from, to]);
            }
            from = to;
        }
    }
    pieces
}
