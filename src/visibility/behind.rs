//! What lies behind a translucent facet, layer by layer.

use glam::DVec2;
use smallvec::SmallVec;

use super::Visibility;
use super::index::Probe;
use super::order::{Order, Subject};
use crate::geom::Rect;
use crate::geom::convex::{
    Convex, Linear, contains, cuts, intersect, middle, overlap, range, surrounds,
};
use crate::view::Facet;

/// Layers behind so much glass that less than this share of their light gets out change no colour.
const UNSEEN: f64 = 1.0 / 512.0;
/// A piece with more facets than this behind it is halved first.
const CROWD: usize = 24;

/// A convex cell of the page, and the facets over all of it, from the front.
#[derive(Clone)]
struct Column {
    cell: Convex,
    layers: SmallVec<[u32; 6]>,
    /// If nothing is seen behind the last layer, how far that is behind the first at most.
    floor: Option<f64>,
}

impl Visibility<'_> {
    /// Cuts a visible piece of `facet` into convex cells, and gives `emit` each with the facets
    /// that are seen through one another there, from the front. Where the facets right behind are
    /// all `alike`, one may stand for all.
    pub fn layers(
        &self,
        facet: u32,
        piece: &[DVec2],
        opacity: impl Fn(u32) -> f64,
        alike: impl Fn(&[u32]) -> bool,
        mut emit: impl FnMut(&[DVec2], &[u32]),
    ) {
        if opacity(facet) >= 1.0 {
            return emit(piece, &[facet]);
        }
        let projected = &self.projected;

        // The piece is foremost, so whatever else is over it is behind it.
        let mut behind = Vec::with_capacity(CROWD);
        let bounds = Rect::around(piece.iter().copied());
        let probe = Probe::polygon(piece, &projected.plane(facet)).reaching(0.0, f64::INFINITY);
        self.index.each(&probe, |other| {
            if other != facet
                && bounds.meets(Rect::around(projected.outline(other)))
                && overlap(piece, &projected.outline(other))
                && opacity(other) > 0.0
            {
                behind.push(other);
            }
        });
        let mut tiles: SmallVec<[_; 1]> = smallvec::smallvec![(Convex::from_slice(piece), behind)];
        while let Some((tile, behind)) = tiles.pop() {
            if let Some(halves) = self.halve(&tile, &behind) {
                tiles.extend(halves);
            } else if self.one_sheet(&tile, &behind) {
                if alike(&behind) {
                    emit(&tile, &[facet, behind[0]]);
                    continue;
                }
                for other in behind {
                    emit(&intersect(&tile, &projected.outline(other), drop), &[facet, other]);
                }
            } else {
                self.stack(facet, tile, &behind, &opacity, &mut emit);
            }
        }
    }

    /// Halves a crowded tile at a corner inside it, if that leaves each half clearly less crowded.
    fn halve(&self, tile: &[DVec2], behind: &[u32]) -> Option<[(Convex, Vec<u32>); 2]> {
        if behind.len() <= CROWD {
            return None;
        }
        let sample = behind.iter().step_by(behind.len() / CROWD);
        let corners = sample.flat_map(|&facet| self.projected.outline(facet));
        let line = Linear::median(
            &mut corners.filter(|&corner| surrounds(tile, corner)).collect::<Vec<_>>(),
        )?;
        let halves = line.split(tile).map(|half| {
            let over = |&facet: &u32| overlap(&half, &self.projected.outline(facet));
            let behind: Vec<u32> = behind.iter().copied().filter(over).collect();
            (half, behind)
        });
        halves
            .iter()
            .all(|half| !half.0.is_empty() && 5 * half.1.len() <= 4 * behind.len())
            .then_some(halves)
    }

    /// Cuts a tile of `facet` by all that is `behind` it, from near to far until no more is seen.
    fn stack(
        &self,
        facet: u32,
        tile: Convex,
        behind: &[u32],
        opacity: &impl Fn(u32) -> f64,
        emit: &mut impl FnMut(&[DVec2], &[u32]),
    ) {
        let front = self.projected.plane(facet);
        let nearest = |other: u32| {
            let plane = self.projected.plane(other);
            let over_tile =
                range(tile.iter().map(|&corner| front.at(corner) - plane.at(corner)))[0];
            over_tile.max(-range(self.heights(other, &front))[1])
        };
        let mut behind: Vec<(f64, u32)> =
            behind.iter().map(|&other| (nearest(other), other)).collect();
        behind.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut columns =
            vec![Column { cell: tile, layers: smallvec::smallvec![facet], floor: None }];
        for (depth, other) in behind {
            let subject = self.subject(other);
            let settled = |column: &mut Column| {
                column.floor.is_some_and(|floor| floor + subject.most_slack < depth)
            };
            columns.extract_if(.., settled).for_each(|column| emit(&column.cell, &column.layers));
            if columns.is_empty() {
                break;
            }
            self.insert(&mut columns, &subject, &front, opacity);
        }
        columns.iter().for_each(|column| emit(&column.cell, &column.layers));
    }

    /// Whether some facets are one sheet that covers a tile once.
    fn one_sheet(&self, tile: &[DVec2], behind: &[u32]) -> bool {
        let has_rim = |&facet: &u32| {
            let mut sides = self.projected.sides(facet).into_iter();
            sides.any(|(edge, next)| {
                (next == Facet::NONE || !behind.contains(&next)) && cuts(edge, tile)
            })
        };
        let point = middle(tile);
        let over = behind.iter().filter(|&&facet| contains(&self.projected.outline(facet), point));
        behind.len() <= 2 * CROWD && over.count() == 1 && !behind.iter().any(has_rim)
    }

    /// Puts a facet in its place in every column where it is seen, cutting columns as needed.
    fn insert(
        &self,
        columns: &mut Vec<Column>,
        subject: &Subject,
        front: &Linear,
        opacity: &impl Fn(u32) -> f64,
    ) {
        let mut next = 0;
        while let Some(column) = columns.get(next) {
            next += 1;
            let order = |place: usize, cell: &[DVec2]| match place {
                0 => Order::Front,
                _ => self.order(subject, column.layers[place], cell),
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
                light *= 1.0 - opacity(layer);
                light < UNSEEN
            });
            layers.truncate(last.map_or(usize::MAX, |last| last + 1));
            let floor = last.map(|last| {
                let plane = self.projected.plane(layers[last]);
                range(cell.iter().map(|&corner| front.at(corner) - plane.at(corner)))[1]
            });
            let before = std::mem::replace(&mut columns[next - 1], Column { cell, layers, floor });
            columns.extend(parts.into_iter().map(|cell| Column {
                cell,
                layers: before.layers.clone(),
                ..before
            }));
        }
    }
}
