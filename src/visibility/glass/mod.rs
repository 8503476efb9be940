//! What lies behind a translucent facet: the stack of facets that are seen through one another.
//!
//! Here a patch goes on only as far as its facets look alike. One that covers a tile in front of
//! all else is peeled off and stacked as one facet, so tiles are cut only where the picture changes.
//! The deeper a surface, the less light it gives, and the larger its patches. What is left over is
//! stacked facet by facet.

mod columns;
pub mod tile;

use glam::DVec2;
use smallvec::SmallVec;

use self::tile::{Tile, Translucency, UNSEEN};
use crate::color::is_opaque;
use crate::geom::Rect;
use crate::geom::convex::{
    Convex, Linear, cuts, edges, intersect, is_convex, middle, overlap, range, surrounds,
};
use crate::view::Facet;
use crate::visibility::Visibility;
use crate::visibility::index::Probe;
use crate::visibility::order::Order;
use crate::visibility::patch::Patch;

/// A tile with more facets than this behind it is halved if it can be.
const CROWD: usize = 24;
/// A tile with no more than this is not worth looking for patches in.
const FEW: usize = 8;
/// Of a stack deeper than this most facets are never seen, and stacking passes over those sooner.
const DEEP: usize = 64;
/// How many patches of a tile are tried, each found in front of the one before.
const TRIES: usize = 3;

/// What a tile's foremost patch does.
enum Peel {
    /// It ends along this line, or passes through another there.
    Ends(Linear),
    /// It covers the tile, and this facet stands for it.
    Covers(u32),
    /// It was not found, or not worth finding.
    Unsettled,
}

impl Visibility<'_> {
    /// Cuts a visible piece of `facet` into convex cells, and gives `emit` each with the facets
    /// that are seen through one another there, from the front. A facet may stand for others of the
    /// same look.
    pub fn stacks(
        &self,
        facet: u32,
        piece: &[DVec2],
        glass: &impl Translucency,
        mut emit: impl FnMut(&[DVec2], &[u32]),
    ) {
        let mut emit = |cell: &[DVec2], stack: &[u32]| {
            debug_assert!(is_convex(cell) && stack[0] == facet, "{cell:?} is no cell of the piece");
            emit(cell, stack);
        };
        if is_opaque(glass.opacity(facet)) {
            return emit(piece, &[facet]);
        }
        let projected = &self.projected;
        let mut patch = None;
        let mut tiles: SmallVec<[_; 1]> = smallvec::smallvec![self.tile(facet, piece, glass)];
        while let Some(mut tile) = tiles.pop() {
            if tile.behind.is_empty() || tile.light < UNSEEN {
                emit(&tile.cell, &tile.stack);
            } else if let Some(halves) = self.halve_at_corner(&tile) {
                tiles.extend(halves);
            } else if self.one_patch(&tile) {
                self.last_patch(tile, glass, &mut emit);
            } else if tile.behind.len() <= FEW {
                self.stack_each(tile, glass, &mut emit);
            } else {
                let patch = patch.get_or_insert_with(Patch::default);
                let halves = match self.foremost(&tile, glass, patch) {
                    Peel::Covers(facet) => {
                        tile.behind.retain(|&other| !patch.has(other));
                        tile.stack.push(facet);
                        tile.light *= 1.0 - glass.opacity(facet);
                        tiles.push(tile);
                        continue;
                    }
                    Peel::Ends(line) => tile.split(&line, projected),
                    Peel::Unsettled => self.halve_across(&tile),
                };
                match halves {
                    Some(halves) => tiles.extend(halves),
                    None => self.stack_each(tile, glass, &mut emit),
                }
            }
        }
    }

    /// The tile of a visible piece. As that is foremost, whatever else is over it is behind it.
    fn tile(&self, facet: u32, piece: &[DVec2], glass: &impl Translucency) -> Tile {
        let projected = &self.projected;
        let mut behind = Vec::with_capacity(CROWD);
        let bounds = Rect::around(piece.iter().copied());
        let probe = Probe::polygon(piece, &projected.plane(facet)).reaching(0.0, f64::INFINITY);
        self.index.each(&probe, |other| {
            if other != facet
                && bounds.meets(Rect::around(projected.outline(other)))
                && overlap(piece, &projected.outline(other))
                && glass.opacity(other) > 0.0
            {
                behind.push(other);
            }
        });
        let (stack, light) = (smallvec::smallvec![facet], 1.0 - glass.opacity(facet));
        Tile { cell: Convex::from_slice(piece), stack, light, behind }
    }

    /// Halves a crowded tile at a corner inside it.
    fn halve_at_corner(&self, tile: &Tile) -> Option<[Tile; 2]> {
        if tile.behind.len() <= CROWD {
            return None;
        }
        let sample = tile.behind.iter().step_by(tile.behind.len() / CROWD);
        let corners = sample.flat_map(|&facet| self.projected.outline(facet));
        let mut inside: Vec<_> = corners.filter(|&corner| surrounds(&tile.cell, corner)).collect();
        tile.halve(&Linear::median(&mut inside)?, &self.projected)
    }

    /// Halves a crowded tile across its longest side, for slivers have no corners inside it.
    fn halve_across(&self, tile: &Tile) -> Option<[Tile; 2]> {
        if tile.behind.len() <= CROWD {
            return None;
        }
        let sides = edges(&tile.cell).map(|[a, b]| b - a);
        let gradient = sides.max_by_key(|side| side.length_squared().to_bits())?;
        let line = Linear { origin: middle(&tile.cell), value: 0.0, gradient };
        tile.halve(&line, &self.projected)
    }

    /// Whether all that is behind a tile is one patch that covers it once.
    fn one_patch(&self, tile: &Tile) -> bool {
        let Tile { cell, behind, .. } = tile;
        let has_rim = |&facet: &u32| {
            let mut sides = self.projected.sides(facet).into_iter();
            sides.any(|(edge, next)| {
                (next == Facet::NONE || !behind.contains(&next)) && cuts(edge, cell)
            })
        };
        let over = tile.over(&self.projected, middle(cell));
        behind.len() <= 2 * CROWD && over.count() == 1 && !behind.iter().any(has_rim)
    }

    /// Cuts a tile by the one patch behind it.
    fn last_patch(
        &self,
        Tile { cell, mut stack, light, behind }: Tile,
        glass: &impl Translucency,
        emit: &mut impl FnMut(&[DVec2], &[u32]),
    ) {
        let look = glass.look(behind[0], light);
        if look.is_some() && behind[1..].iter().all(|&other| glass.look(other, light) == look) {
            stack.push(behind[0]);
            return emit(&cell, &stack);
        }
        for other in behind {
            stack.push(other);
            emit(&intersect(&cell, &self.projected.outline(other), drop), &stack);
            stack.pop();
        }
    }

    /// Walks the patch that is foremost in the middle of a tile, or one that is in front of it.
    fn foremost(&self, tile: &Tile, glass: &impl Translucency, patch: &mut Patch) -> Peel {
        let (projected, point) = (&self.projected, middle(&tile.cell));
        let over = tile.over(projected, point);
        let depths: SmallVec<[_; 16]> =
            over.map(|facet| (projected.plane(facet).at(point), facet)).collect();
        if depths.len() > DEEP {
            return Peel::Unsettled;
        }
        let nearest = depths.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let mut seed = nearest.map_or(tile.behind[tile.behind.len() / 2], |(_, facet)| facet);
        for _ in 0..TRIES {
            let look = glass.look(seed, tile.light);
            let belongs = |facet| look.is_some() && glass.look(facet, tile.light) == look;
            patch.walk(projected, seed, &tile.cell, belongs);
            if let Some([a, b]) = patch.rim_edge() {
                return Peel::Ends(Linear::left_of(a, b));
            }
            // A patch can wind twice around a vertex, and is then in the stack twice.
            if patch.over(projected, point).count() != 1 {
                break;
            }
            match self.rival(tile, patch, seed) {
                None => return Peel::Covers(seed),
                Some((_, Order::Crossing(line))) => return Peel::Ends(line),
                Some((rival, _)) => seed = rival,
            }
        }
        Peel::Unsettled
    }

    /// A facet that passes through the walked patch in a tile, or else one in front of it anywhere.
    fn rival(&self, tile: &Tile, patch: &Patch, seed: u32) -> Option<(u32, Order)> {
        let (projected, level) = (&self.projected, self.subject(seed));
        let within = |facet| intersect(&tile.cell, &projected.outline(facet), drop);
        let heights =
            |facet, cell: &[DVec2]| projected.plane(facet).minus(&level.plane).range_over(cell);
        let members: Vec<_> = (patch.members())
            .map(|facet| (self.subject(facet), within(facet)))
            .map(|(subject, cell)| {
                (heights(subject.facet, &cell)[0] - subject.most_slack, subject, cell)
            })
            .collect();
        let lowest = range(members.iter().map(|member| member.0))[0];
        let mut rival = None;
        for &other in &tile.behind {
            if patch.has(other) || heights(other, &tile.cell)[1] < lowest {
                continue;
            }
            let highest = heights(other, &within(other))[1];
            for (_, subject, cell) in members.iter().filter(|member| member.0 <= highest) {
                match self.covering(subject, other, cell) {
                    Some(crossing @ Order::Crossing(_)) => return Some((other, crossing)),
                    order => rival = rival.or(order.map(|order| (other, order))),
                }
            }
        }
        rival
    }
}
