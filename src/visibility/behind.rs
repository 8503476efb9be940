//! What lies behind a translucent facet, layer by layer.

use glam::DVec2;
use smallvec::SmallVec;

use super::Visibility;
use super::index::Probe;
use super::order::Order;
use crate::geom::convex::{Convex, intersect, overlap};

/// Layers behind so much glass that less than this share of their light gets out change no colour.
const UNSEEN: f64 = 1.0 / 512.0;

/// A convex cell of the page, and what is known so far to lie over all of it.
#[derive(Clone)]
struct Column {
    cell: Convex,
    /// From the front.
    layers: SmallVec<[u32; 6]>,
    /// Facets behind the last layer, each in front of the one before. The last may be the next layer.
    candidates: SmallVec<[u32; 6]>,
}

impl Visibility<'_> {
    /// Cuts a visible piece of `facet` into convex cells, and gives `emit` each with the facets
    /// that are seen through one another there, from the front.
    pub fn layers(
        &self,
        facet: u32,
        piece: &[DVec2],
        opacity: impl Fn(u32) -> f64,
        mut emit: impl FnMut(&[DVec2], &[u32]),
    ) {
        if opacity(facet) >= 1.0 {
            return emit(piece, &[facet]);
        }
        let layers = smallvec::smallvec![facet];
        let mut columns = vec![Column { cell: piece.into(), layers, candidates: SmallVec::new() }];
        while let Some(mut column) = columns.pop() {
            let light: f64 = column.layers.iter().map(|&layer| 1.0 - opacity(layer)).product();
            if light < UNSEEN {
                emit(&column.cell, &column.layers);
            } else if let Some((between, orders)) = self.between(&column) {
                let with = |cell| Column { cell, ..column.clone() };
                let outline = self.projected.outline(between);
                let shared = intersect(&column.cell, &outline, |rest| columns.push(with(rest)));
                if let [Order::Crossing(gap), _] | [_, Order::Crossing(gap)] = orders
                    && gap.sides(&shared).both()
                {
                    columns.extend(gap.split(&shared).map(with));
                } else {
                    column.candidates.push(between);
                    columns.push(Column { cell: shared, ..column });
                }
            } else if let Some(next) = column.candidates.pop() {
                column.layers.push(next);
                column.candidates.clear();
                columns.push(column);
            } else {
                emit(&column.cell, &column.layers);
            }
        }
    }

    /// A facet that is somewhere in the cell behind the last layer, and somewhere in front of the
    /// last candidate, with those two orders.
    fn between(&self, column: &Column) -> Option<(u32, [Order; 2])> {
        let Column { cell, layers, candidates } = column;
        let last = *layers.last()?;
        let plane = self.projected.plane(last);
        let floor = candidates.last().map(|&candidate| self.subject(candidate));
        let depth = floor.as_ref().map_or(f64::INFINITY, |floor| {
            cell.iter().map(|&corner| plane.at(corner) - floor.plane.at(corner)).fold(0.0, f64::max)
        });
        self.index.find(&Probe::polygon(cell, &plane).reaching(0.0, depth), last, |facet| {
            let outline = self.projected.outline(facet);
            if !overlap(cell, &outline) || layers.contains(&facet) || candidates.contains(&facet) {
                return None;
            }
            let shared = intersect(cell, &outline, drop);
            let orders = [
                self.order(&self.subject(facet), last, &shared),
                floor.as_ref().map_or(Order::Front, |floor| self.order(floor, facet, &shared)),
            ];
            (!orders.iter().any(|order| matches!(order, Order::Behind))).then_some((facet, orders))
        })
    }
}
