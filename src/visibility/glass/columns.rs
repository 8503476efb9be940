//! Stacks translucent facets one by one, however they cross.

use glam::DVec2;
use smallvec::SmallVec;

use super::tile::{Tile, Translucency, UNSEEN};
use crate::geom::convex::{Convex, Linear, intersect, overlap, range};
use crate::visibility::Visibility;
use crate::visibility::order::{Order, Subject};

/// A convex cell of the page, and the facets over all of it, from the front.
#[derive(Clone)]
struct Column {
    cell: Convex,
    layers: SmallVec<[u32; 6]>,
    /// If nothing is seen behind the last layer, how far that is behind the first at most.
    floor: Option<f64>,
}

impl Visibility<'_> {
    /// Cuts a tile by all that is behind it, from near to far until no more is seen. The time goes
    /// with the number of facets times that of the cells.
    pub(super) fn stack(
        &self,
        Tile { cell, layers, behind, .. }: Tile,
        glass: &impl Translucency,
        emit: &mut impl FnMut(&[DVec2], &[u32]),
    ) {
        let (front, known) = (self.projected.plane(layers[0]), layers.len());
        let nearest = |other: u32| {
            let over_cell = self.depths(other, &front, &cell)[0];
            over_cell.max(-range(self.heights(other, &front))[1])
        };
        let mut behind: Vec<(f64, u32)> =
            behind.iter().map(|&other| (nearest(other), other)).collect();
        behind.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut columns = vec![Column { cell, layers, floor: None }];
        for (depth, other) in behind {
            let subject = self.subject(other);
            let settled = |column: &mut Column| {
                column.floor.is_some_and(|floor| floor + subject.most_slack < depth)
            };
            columns.extract_if(.., settled).for_each(|column| emit(&column.cell, &column.layers));
            if columns.is_empty() {
                break;
            }
            self.insert(&mut columns, &subject, &front, known, glass);
        }
        columns.iter().for_each(|column| emit(&column.cell, &column.layers));
    }

    /// The least and most by which a facet's plane is behind `front` over a cell.
    fn depths(&self, facet: u32, front: &Linear, cell: &[DVec2]) -> [f64; 2] {
        let plane = self.projected.plane(facet);
        range(cell.iter().map(|&corner| front.at(corner) - plane.at(corner)))
    }

    /// Puts a facet in its place in every column where it is seen, cutting columns as needed.
    /// It is behind the first `known` layers.
    fn insert(
        &self,
        columns: &mut Vec<Column>,
        subject: &Subject,
        front: &Linear,
        known: usize,
        glass: &impl Translucency,
    ) {
        let mut next = 0;
        while let Some(column) = columns.get(next) {
            next += 1;
            let order = |place: usize, cell: &[DVec2]| {
                if place < known {
                    Order::Front
                } else {
                    self.order(subject, column.layers[place], cell)
                }
            };
            if !overlap(&column.cell, &subject.outline)
                || (column.floor.is_some()
                    && matches!(order(column.layers.len() - 1, &column.cell), Order::Front))
            {
                continue;
            }
            let mut parts = SmallVec::<[Convex; 3]>::new();
            let mut cell = intersect(&column.cell, &subject.outline, |rest| parts.push(rest));
            let mut place = column.layers.len();
            loop {
                match order(place - 1, &cell) {
                    Order::Front => break,
                    Order::Behind => {}
                    Order::Crossing(gap) => {
                        // Where the layer is in front, a column of its own comes round later.
                        let [hidden, clear] = gap.split(&cell);
                        if clear.is_empty() {
                            break;
                        }
                        parts.extend(Some(hidden).filter(|hidden| !hidden.is_empty()));
                        cell = clear;
                    }
                }
                place -= 1;
            }
            let mut layers = column.layers.clone();
            layers.insert(place, subject.facet);
            let mut light = 1.0;
            let last = layers.iter().position(|&layer| {
                light *= 1.0 - glass.opacity(layer);
                light < UNSEEN
            });
            layers.truncate(last.map_or(usize::MAX, |last| last + 1));
            let floor = last.map(|last| self.depths(layers[last], front, &cell)[1]);
            let before = std::mem::replace(&mut columns[next - 1], Column { cell, layers, floor });
            columns.extend(parts.into_iter().map(|cell| Column {
                cell,
                layers: before.layers.clone(),
                ..before
            }));
        }
    }
}
