//! Cast shadows: the lit part of a body is what a view from the light sees of it.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use crate::geom::convex::{Convex, Linear};
use crate::geom::tolerance::SAME_BORDER;
use crate::geom::{Lists, Partition, Rect, Union};
use crate::scene::Body;
use crate::view::{Facet, Placement, Pose, Projected, View};
use crate::visibility::{Exposure, Seen, Translucency, Visibility};

/// The light that gets through glass is told apart in this many steps.
const FULL: u8 = 32;
/// The pixels for each diagonal of the model in the view from the light.
const SCALE: f64 = 4000.0;

/// Where the light from one direction falls on a body. It is the same in every view.
pub struct Shadows {
    view: View,
    /// For each triangle: 1 if its front is toward the light, -1 if its back, 0 if neither.
    facing: Vec<i8>,
    /// For each triangle, the light on all of it, or if above [`FULL`] its place among the `cut`.
    light: Vec<u32>,
    cut: Vec<Partition>,
    /// What the body casts behind it, if that was asked for: rings of scene points, for each share
    /// of the light that gets through.
    pub outlines: Vec<(f64, Lists<DVec3>)>,
}

/// The light that reaches a facet.
pub enum Sunlight<'a> {
    /// This share of it, all over.
    Even(f64),
    /// A shadow ends on it.
    Cut(Pattern<'a>),
}

/// The shadows on one triangle.
pub struct Pattern<'a>(&'a View, &'a Partition);

/// A facet, a convex cell of it, and the light there in steps up to [`FULL`].
type Lit = (u32, Convex, u8);

impl Shadows {
    /// Faces that face away from the light let it pass if `culls` says so.
    pub fn new(
        body: &Body,
        toward_light: DVec3,
        culls: impl Fn(usize) -> bool,
        with_outlines: bool,
    ) -> Self {
        let window = Rect { min: DVec2::ZERO, max: DVec2::splat(1.1 * SCALE) };
        let placement = Placement::centred(DVec2::ZERO, SCALE, window);
        let view = View { pose: Pose::from_direction(toward_light), placement };
        let visibility = Visibility::new(Projected::new(body.mesh(), view, culls));
        let (seen, projected) = (visibility.faces(), &visibility.projected);
        let panes = Panes { body, projected };
        let (mut lit, passed) = panes.follow(&visibility, &seen);

        let triangle = |facet: u32| projected.facets[facet as usize].triangle as usize;
        let mut light = vec![0; projected.facing.len()];
        for (facet, _) in (0..).zip(&seen.exposures).filter(|it| *it.1 == Exposure::Whole) {
            light[triangle(facet)] = FULL.into();
        }
        lit.par_sort_by_key(|lit| lit.0);
        let divide = |cells: &[Lit]| {
            let tiles = cells.iter().map(|(_, cell, light)| (cell.clone(), *light)).collect();
            (cells[0].0, Partition::new(&projected.outline(cells[0].0), tiles))
        };
        let (partitions, outlines) = rayon::join(
            || lit.par_chunk_by(|a, b| a.0 == b.0).map(divide).collect::<Vec<_>>(),
            || if with_outlines { panes.outlines(&visibility, &seen, &passed) } else { Vec::new() },
        );
        let mut cut = Vec::new();
        for (facet, partition) in partitions {
            light[triangle(facet)] = partition.uniform().map(u32::from).unwrap_or_else(|| {
                cut.push(partition);
                u32::from(FULL) + cut.len() as u32
            });
        }
        Self { view, facing: visibility.projected.facing, light, cut, outlines }
    }

    /// The light on the front of a triangle if `facing` is 1, or on its back if that is -1.
    #[inline]
    pub fn on(&self, triangle: usize, facing: i8) -> Sunlight<'_> {
        let light = if self.facing[triangle] == facing { self.light[triangle] } else { 0 };
        match light.checked_sub(u32::from(FULL) + 1) {
            None => Sunlight::Even(share(light as u8)),
            Some(place) => Sunlight::Cut(Pattern(&self.view, &self.cut[place as usize])),
        }
    }
}

impl Pattern<'_> {
    /// Gives `emit` the cells of a convex `piece` of a facet of the triangle, each with the share of
    /// the light that reaches it.
    pub fn split(
        &self,
        projected: &Projected,
        facet: u32,
        piece: &[DVec2],
        mut emit: impl FnMut(&[DVec2], f64),
    ) {
        let (Self(from_light, partition), view) = (self, &projected.view);
        let outline = projected.outline(facet);
        // In perspective a function that is linear on the triangle is so on the page once it is
        // multiplied by z, which keeps its sign.
        let corners = projected
            .corners(facet)
            .map(|corner| (from_light.on_page(view.unproject(corner)), view.z_per_pixel(corner.z)));
        let carry =
            |line: &Linear| Linear::through(outline, corners.map(|(at, z)| line.at(at) * z));
        partition.split(piece, carry, |cell, light| emit(cell, share(light)));
    }
}

fn share(light: u8) -> f64 {
    f64::from(light) / f64::from(FULL)
}

/// The facets in the view from the light, as things that let some of it pass.
struct Panes<'a> {
    body: &'a Body,
    projected: &'a Projected<'a>,
}

impl Translucency for Panes<'_> {
    type Look = ();

    fn opacity(&self, facet: u32) -> f64 {
        self.body.opacity(self.projected.face(facet))
    }

    /// None may stand for another, since each must learn its own light.
    fn look(&self, _: u32, _: f64) -> Option<()> {
        None
    }
}

impl Panes<'_> {
    fn is_opaque(&self, facet: u32) -> bool {
        self.body.is_opaque(self.projected.face(facet))
    }

    /// The lit cells of all facets but those that are wholly in the open, and the cells of glass
    /// with the light that is left behind everything.
    fn follow(&self, visibility: &Visibility, seen: &Seen) -> (Vec<Lit>, Vec<Lit>) {
        let pieces = seen.owners.iter().zip(seen.pieces.iter());
        let mut lit: Vec<Lit> = pieces.map(|(&facet, piece)| (facet, piece.into(), FULL)).collect();
        let steps = |light: f64| (light * f64::from(FULL)).round() as u8;
        let through = |(mut lit, mut passed): (Vec<Lit>, Vec<Lit>), facet: u32| {
            seen.pieces_of(visibility, facet, |piece| {
                visibility.stacks(facet, piece, self, |cell, stack| {
                    let mut light = 1.0 - self.opacity(facet);
                    for &behind in &stack[1..] {
                        lit.push((behind, cell.into(), steps(light)));
                        light *= 1.0 - self.opacity(behind);
                    }
                    passed.push((facet, cell.into(), steps(light)));
                });
            });
            (lit, passed)
        };
        let count = if self.body.has_glass { seen.exposures.len() as u32 } else { 0 };
        let glass = (0..count).into_par_iter().filter(|&facet| !self.is_opaque(facet));
        let mut passed = Vec::new();
        for more in glass.fold(Default::default, through).collect::<Vec<_>>() {
            lit.extend(more.0.into_iter().filter(|lit| lit.2 > 0));
            passed.extend(more.1);
        }
        (lit, passed)
    }

    /// All that the light meets, by the share of it that gets through.
    fn outlines(
        &self,
        visibility: &Visibility,
        seen: &Seen,
        passed: &[Lit],
    ) -> Vec<(f64, Lists<DVec3>)> {
        let mut unions = BTreeMap::<u8, Union>::new();
        let dark = unions.entry(0).or_default();
        let whole = |facet: u32| {
            facet != Facet::NONE
                && seen.exposures[facet as usize] == Exposure::Whole
                && self.is_opaque(facet)
        };
        for facet in 0..seen.exposures.len() as u32 {
            if whole(facet) {
                let sides = self.projected.sides(facet).into_iter();
                sides.filter(|side| !whole(side.1)).for_each(|side| dark.add_edge(side.0));
            } else if self.is_opaque(facet) {
                seen.pieces_of(visibility, facet, |piece| dark.add_polygon(piece));
            }
        }
        for (_, cell, light) in passed.iter().filter(|passed| passed.2 < FULL) {
            unions.entry(*light).or_default().add_polygon(cell);
        }
        let in_scene = |at: &DVec2| self.projected.view.unproject(at.extend(0.0));
        let outline = |(light, union): (u8, Union)| {
            let rings = union.finish(SAME_BORDER);
            (share(light), rings.iter().map(|ring| ring.iter().map(in_scene)).collect())
        };
        unions.into_iter().map(outline).collect()
    }
}
