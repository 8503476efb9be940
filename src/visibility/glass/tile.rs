//! A convex cell of a translucent facet, with what is known and still open behind it.

use glam::DVec2;
use smallvec::SmallVec;

use crate::geom::convex::{Convex, Linear, contains, overlap};
use crate::view::Projected;

/// Facets behind so much glass that less than this share of their light gets out change no colour.
pub const UNSEEN: f64 = 1.0 / 512.0;

/// What must be known of facets to see through them.
pub trait Translucency {
    /// Facets with equal looks may stand for one another.
    type Look: PartialEq;

    /// From 0 to 1.
    fn opacity(&self, facet: u32) -> f64;

    /// How a facet looks when this share of its `light` gets out, if it is the same all over.
    fn look(&self, facet: u32, light: f64) -> Option<Self::Look>;
}

pub struct Tile {
    pub cell: Convex,
    /// The facets that are foremost over all of the cell, from the front.
    pub stack: SmallVec<[u32; 6]>,
    /// The share of light that gets through those.
    pub light: f64,
    /// All other facets that overlap the cell.
    pub behind: Vec<u32>,
}

impl Tile {
    /// The facets behind that lie over a point.
    pub fn over(&self, projected: &Projected, point: DVec2) -> impl Iterator<Item = u32> {
        self.behind.iter().copied().filter(move |&facet| contains(&projected.outline(facet), point))
    }

    /// The two sides of a line, if it runs through the cell.
    pub fn split(&self, line: &Linear, projected: &Projected) -> Option<[Self; 2]> {
        let cells = Some(line.split(&self.cell)).filter(|[a, b]| !a.is_empty() && !b.is_empty())?;
        Some(cells.map(|cell| {
            let over = |&facet: &u32| overlap(&cell, &projected.outline(facet));
            let behind = self.behind.iter().copied().filter(over).collect();
            Self { cell, stack: self.stack.clone(), light: self.light, behind }
        }))
    }

    /// The same, if each side has clearly less behind it.
    pub fn halve(&self, line: &Linear, projected: &Projected) -> Option<[Self; 2]> {
        let emptier = |half: &Self| 5 * half.behind.len() <= 4 * self.behind.len();
        self.split(line, projected).filter(|halves| halves.iter().all(emptier))
    }
}
