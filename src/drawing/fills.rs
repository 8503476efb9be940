//! Filled shapes.

use std::ops::Range;

use glam::DVec2;
use rayon::prelude::*;

use super::seam::{Seam, is_hairline};
use crate::color::Color;
use crate::geom::Lists;

/// Filled shapes, in paint order.
#[derive(Clone, Debug, Default)]
pub struct Fills {
    /// Runs of shapes of one part.
    pub groups: Vec<FillGroup>,
    /// How the shapes lie on one another.
    pub stacking: Stacking,
    /// Makes the layer as a whole translucent.
    pub glass: Option<Glass>,
    /// How the cracks between the shapes are closed.
    pub seam: Seam,
}

impl Fills {
    /// The number of shapes in all groups.
    pub fn shape_count(&self) -> usize {
        self.groups.iter().map(|group| group.shapes.len()).sum()
    }

    /// The seam's coats, unless translucent shapes would darken with each.
    pub(crate) fn coats(&self) -> u8 {
        let mut shapes = self.groups.iter().flat_map(|group| &group.shapes);
        if self.seam.coats > 1 && shapes.all(|it| it.opacity >= 1.0) { self.seam.coats } else { 1 }
    }

    /// The opacity of one of its shapes, with the layer's own.
    pub(crate) fn opacity(&self, shape: &Shape) -> f64 {
        f64::from(shape.opacity) * self.glass.as_ref().map_or(1.0, |glass| glass.opacity)
    }
}

/// How the shapes of a layer lie on one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    /// They do not overlap, so any order gives the same picture.
    #[default]
    Disjoint,
    /// Later ones cover earlier ones; FIG spreads them over its depths.
    Ranked,
    /// They overlap in no meaningful order; FIG gives them one depth.
    Unranked,
    /// Each lies within the one before it in its group, and they are translucent and of one colour.
    /// FIG paints each as it looks over those.
    Nested,
}

/// The translucency of a layer whose shapes have only the page behind them.
///
/// The shapes are painted opaque, so that their seam strokes do not add up, and the result is
/// clipped and faded as one.
#[derive(Clone, Debug)]
pub struct Glass {
    /// Between 0 and 1.
    pub opacity: f64,
    /// The union of the layer's shapes, to which they are clipped; empty for no clip.
    pub outline: Lists<DVec2>,
}

/// Shapes of one part.
#[derive(Clone, Debug, Default)]
pub struct FillGroup {
    /// The part's name; empty where there is none, or where the order mixes parts.
    pub name: String,
    /// The rings of all shapes. A ring does not repeat its first point, nor any other, but rings
    /// may touch. Outer rings have positive area by the shoelace formula and holes negative.
    pub rings: Lists<DVec2>,
    /// In paint order.
    pub shapes: Vec<Shape>,
}

impl FillGroup {
    /// Opaque regions that do not overlap, each a colour and its rings. Rings that a seam would
    /// swamp become shapes of their own, under the others.
    pub(crate) fn of_regions(name: &str, regions: &[(Color, &Lists<DVec2>)]) -> Self {
        let hairlines: Vec<Vec<bool>> =
            regions.par_iter().map(|(_, rings)| rings.iter().map(is_hairline).collect()).collect();
        let mut group = Self { name: name.into(), ..Self::default() };
        for sealed in [false, true] {
            for (&(color, rings), thin) in regions.iter().zip(&hairlines) {
                let start = group.rings.len() as u32;
                for (ring, _) in rings.iter().zip(thin).filter(|(_, thin)| **thin != sealed) {
                    group.rings.push(ring.iter().copied());
                }
                let rings = start..group.rings.len() as u32;
                if !rings.is_empty() {
                    group.shapes.push(Shape { color, rings, opacity: 1.0, sealed });
                }
            }
        }
        group
    }

    /// The rings of one of the group's shapes.
    pub fn rings_of(&self, shape: &Shape) -> impl ExactSizeIterator<Item = &[DVec2]> + Clone {
        shape.rings.clone().map(|ring| &self.rings[ring as usize])
    }
}

/// A region of one colour: any number of outer rings and holes, in any order.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The fill.
    pub color: Color,
    /// Indices into [`FillGroup::rings`].
    pub rings: Range<u32>,
    /// Below 1 only for shadows on the ground, and for whole translucent faces under the inexact sorts.
    pub opacity: f32,
    /// Whether the layer's [`Seam`] is stroked around it, wherever it is painted opaque. A shape
    /// without that stroke to cover its rounding is written with finer coordinates.
    pub sealed: bool,
}
