//! The normals of what is seen of organic surfaces, on a grid over the page.

use glam::{DVec2, IVec2, Vec3};
use rayon::prelude::*;

use crate::compose::body_view::BodyView;
use crate::geom::Rect;
use crate::geom::convex::{area, contains};
use crate::visibility::Exposure;

/// The side of a cell is at least this many line widths, this share of the image, and this share of a
/// facet's side, so that a coarse mesh does not show its facets.
const PER_LINE_WIDTH: f64 = 1.25;
const PER_IMAGE: f64 = 1.0 / 600.0;
const PER_FACET: f64 = 0.12;
/// Each pass blurs by half a square cell.
const PASSES: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// Right, down the page and toward the eye. Zero where nothing is seen.
    pub normal: Vec3,
    /// Toward the eye, in pixels.
    depth: f32,
    /// Whether the surface goes on into the next cell along x, and along y.
    pub goes_on: [bool; 2],
}

pub struct NormalMap {
    /// Row by row, with an empty border.
    pub cells: Vec<Cell>,
    pub columns: usize,
    /// The middle of the first cell, and the side of each.
    pub origin: DVec2,
    pub cell: f64,
    /// The side of a square as large as the image.
    pub image: f64,
}

impl NormalMap {
    /// None if nothing organic is seen.
    pub fn new(shown: &BodyView) -> Option<Self> {
        let (visibility, seen, body) = (shown.visibility(), shown.seen(), shown.body);
        let (projected, view) = (&visibility.projected, &shown.view);
        let triangle = |facet: u32| projected.facets[facet as usize].triangle as usize;
        let wanted = |&facet: &u32| {
            seen.exposures[facet as usize] != Exposure::Hidden
                && body.surfaces().is_organic(triangle(facet))
        };
        let facets: Vec<u32> = (0..projected.facets.len() as u32).filter(wanted).collect();
        let bounds = Rect::around(facets.iter().flat_map(|&facet| projected.outline(facet)));
        let covered: f64 = facets.iter().map(|&facet| area(&projected.outline(facet))).sum();
        let facet_side = (covered > 0.0).then(|| (2.0 * covered / facets.len() as f64).sqrt())?;
        let cell = (PER_LINE_WIDTH * shown.style.line_width)
            .max(PER_IMAGE * bounds.size().max_element())
            .max(PER_FACET * facet_side);
        let size = (bounds.size() / cell).as_ivec2() + 7;
        let (origin, columns) = (bounds.min - 3.0 * cell, size.x as usize);
        let mut map = Self {
            cells: vec![Cell::default(); columns * size.y as usize],
            columns,
            origin,
            cell,
            image: covered.sqrt(),
        };

        // Facets no larger than a cell are smoothed enough with the map.
        let smooth = (facet_side > 1.5 * cell).then(|| body.smooth_normals());
        let usual_z = view.z_per_pixel(projected.corners(facets[facets.len() / 2])[0].z);
        for facet in facets {
            let corners =
                smooth.map_or([body.normals[projected.face(facet)]; 3], |all| all[triangle(facet)]);
            let on_page = |normal: Vec3| {
                view.pose.rotation
                    * normal.as_dvec3()
                    * f64::from(projected.facing_of(facet))
                    * glam::dvec3(1.0, -1.0, 1.0)
            };
            let fields = std::cell::LazyCell::new(|| {
                let corners = corners.map(on_page);
                (
                    [0, 1, 2].map(|axis| projected.interpolate(facet, corners.map(|it| it[axis]))),
                    projected.plane(facet),
                )
            });
            seen.pieces_of(visibility, facet, |piece| {
                let around = Rect::around(piece.iter().map(|&corner| (corner - origin) / cell));
                let (first, last) = (around.min.ceil().as_ivec2(), around.max.floor().as_ivec2());
                for place in (first.y..=last.y)
                    .flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
                {
                    let at = origin + place.as_dvec2() * cell;
                    if contains(piece, at) {
                        let normal = Vec3::from(fields.0.map(|field| field.at(at) as f32))
                            .normalize_or_zero();
                        let depth = (fields.1.at(at) / usual_z) as f32;
                        map.cells[place.y as usize * columns + place.x as usize] =
                            Cell { normal, depth, goes_on: [false; 2] };
                    }
                }
            });
        }
        Some(map)
    }

    /// The steps in [`Self::cells`] along x and y.
    pub fn steps(&self) -> [usize; 2] {
        [1, self.columns]
    }

    /// Empties the cells under a polyline.
    pub fn clear_along(&mut self, line: &[DVec2]) {
        for ends in line.windows(2) {
            let count = (2.0 * ends[0].distance(ends[1]) / self.cell).ceil().max(1.0);
            for step in 0..=count as u32 {
                let place = ((ends[0].lerp(ends[1], f64::from(step) / count) - self.origin)
                    / self.cell)
                    .round();
                let inside = place.min_element() >= 0.0 && place.x < self.columns as f64;
                if let Some(cell) = self
                    .cells
                    .get_mut(place.y as usize * self.columns + place.x as usize)
                    .filter(|_| inside)
                {
                    *cell = Cell::default();
                }
            }
        }
    }

    /// Blurs the normals, but not across a step in depth.
    pub fn smooth(&mut self) {
        let (steps, side) = (self.steps(), self.cell as f32);
        for index in 0..self.cells.len() - self.columns {
            let here = self.cells[index];
            self.cells[index].goes_on = [0, 1].map(|axis| {
                let there = self.cells[index + steps[axis]];
                let slope = |cell: Cell| cell.normal[axis].abs() / cell.normal.z.max(0.1);
                here.normal != Vec3::ZERO
                    && there.normal != Vec3::ZERO
                    && (here.depth - there.depth).abs()
                        < side * (2.0 + 2.0 * slope(here).max(slope(there)))
            });
        }
        let mut other = self.cells.clone();
        for axis in (0..2 * PASSES).map(|pass| pass % 2) {
            let (cells, step) = (&self.cells, steps[axis]);
            other
                .par_iter_mut()
                .enumerate()
                .with_min_len(1 << 14)
                .filter(|(_, cell)| cell.normal != Vec3::ZERO)
                .for_each(|(index, cell)| {
                    let beside = |goes_on: bool, other: usize| {
                        cells[if goes_on { other } else { index }].normal
                    };
                    let around = beside(cell.goes_on[axis], index + step)
                        + beside(cells[index - step].goes_on[axis], index - step);
                    cell.normal = 0.5 * cells[index].normal + 0.25 * around;
                });
            std::mem::swap(&mut self.cells, &mut other);
        }
    }
}
