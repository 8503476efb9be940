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
    stack: SmallVec<[u32; 6]>,
    /// If nothing is seen behind the last of them, how far that is behind the first at most.
    floor: Option<f64>,
}

impl Visibility<'_> {
    /// Cuts a tile by all that is behind it, from near to far until no more is seen. The time goes
    /// with the number of facets times that of the cells.
    pub(super) fn stack_each(
        &self,
        Tile { cell, stack, behind, .. }: Tile,
        glass: &impl Translucency,
        emit: &mut impl FnMut(&[DVec2], &[u32]),
    ) {
        let (front, known) = (self.projected.plane(stack[0]), stack.len());
        let nearest = |other: u32| {
            let over_cell = self.depths(other, &front, &cell)[0];
            over_cell.max(-range(self.heights(other, &front))[1])
        };
        let mut behind: Vec<(f64, u32)> =
            behind.iter().map(|&other| (nearest(other), other)).collect();
        behind.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut columns = vec![Column { cell, stack, floor: None }];
        for (depth, other) in behind {
            let subject = self.subject(other);
            let settled = |column: &mut Column| {
                column.floor.is_some_and(|floor| floor + subject.most_slack < depth)
            };
            columns.extract_if(.., settled).for_each(|column| emit(&column.cell, &column.stack));
            if columns.is_empty() {
                break;
            }
            self.insert(&mut columns, &subject, &front, known, glass);
        }
        columns.iter().for_each(|column| emit(&column.cell, &column.stack));
    }

    /// The least and most by which a facet's plane is behind `front` over a cell.
    fn depths(&self, facet: u32, front: &Linear, cell: &[DVec2]) -> [f64; 2] {
        let plane = self.projected.plane(facet);
        range(cell.iter().map(|&corner| front.at(corner) - plane.at(corner)))
    }

    /// Puts a facet in its place in every column where it is seen, cutting columns as needed.
    /// It is behind the first `known` of each stack.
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
                    self.order(subject, column.stack[place], cell)
                }
            };
            if !overlap(&column.cell, &subject.outline)
                || (column.floor.is_some()
                    && matches!(order(column.stack.len() - 1, &column.cell), Order::Front))
            {
                continue;
            }
            let mut parts = SmallVec::<[Convex; 3]>::new();
            let mut cell = intersect(&column.cell, &subject.outline, |rest| parts.push(rest));
            let mut place = column.stack.len();
            loop {
                match order(place - 1, &cell) {
                    Order::Front => break,
                    Order::Behind => {}
                    Order::Crossing(gap) => {
                        // Where the stacked facet is in front, a column of its own comes round later.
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
            let mut stack = column.stack.clone();
            stack.insert(place, subject.facet);
            let mut light = 1.0;
            let last = stack.iter().position(|&facet| {
                light *= 1.0 - glass.opacity(facet);
                light < UNSEEN
            });
            stack.truncate(last.map_or(usize::MAX, |last| last + 1));
            let floor = last.map(|last| self.depths(stack[last], front, &cell)[1]);
            let before = std::mem::replace(&mut columns[next - 1], Column { cell, stack, floor });
            columns.extend(parts.into_iter().map(|cell| Column {
                cell,
                stack: before.stack.clone(),
                ..before
            }));
        }
    }
}
