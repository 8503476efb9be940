//! Cuts pieces of the page along the borders in a texture, however often that repeats.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, IVec2};

use super::cover::Cover;
use super::level::{Level, Request};
use super::palette::Palette;
use super::sampler::Sampler;
use crate::color::Color;
use crate::geom::convex::{Convex, area, middle};
use crate::geom::tolerance::{SMALLEST_REPEAT, UNTRACED};
use crate::geom::{Rect, Varying};
use crate::model::Wrap;

/// A piece is cut by a coarser level if it would have more segments than this for each pixel, with
/// so many to spare.
const SEGMENTS_PER_PIXEL: f64 = 0.6;
const SPARE_SEGMENTS: f64 = 24.0;
/// How far a place may be beyond the image and still count as on its edge. UVs have seven digits.
const EDGE: f64 = 1e-6;

/// A texture as regions of flat colour.
pub struct Tracing<'a> {
    pub sampler: Sampler<'a>,
    cover: Cover,
    palette: Option<&'a Palette>,
    /// How often the image is halved for the first level.
    halvings: i32,
    /// The size on the page of the image's own texels, where it is large.
    texel: f64,
    /// Each half as fine as the one before, down to one texel. Making one starts no task, so it is
    /// safe to wait for.
    levels: Vec<OnceLock<Level>>,
    mean: OnceLock<Color>,
}

impl<'a> Tracing<'a> {
    pub(super) fn new(
        sampler: Sampler<'a>,
        cover: Cover,
        palette: Option<&'a Palette>,
        halvings: i32,
        texel: f64,
    ) -> Self {
        let last = (sampler.size.max_element() as u32).next_power_of_two().ilog2() as i32;
        let halvings = halvings.min(last);
        let levels = (halvings..=last).map(|_| OnceLock::new()).collect();
        let tracing =
            Self { sampler, cover, palette, halvings, texel, levels, mean: OnceLock::new() };
        tracing.level(0);
        tracing
    }

    fn level(&self, index: usize) -> &Level {
        self.levels[index].get_or_init(|| {
            Level::new(Request {
                sampler: &self.sampler,
                cover: &self.cover,
                palette: self.palette,
                halvings: self.halvings + index as i32,
                // Coarser levels are for where the texture is smaller.
                texel: if index == 0 { self.texel * 2f64.powi(self.halvings) } else { 1.0 },
            })
        })
    }

    /// The colour of a triangle whose corners all have one place.
    pub fn at(&self, place: DVec2) -> Color {
        self.allowed(self.sampler.at(place))
    }

    /// Whether a triangle with this `outline` on the page might be of one colour, going by the
    /// `places` of its corners.
    pub fn may_be_uniform(&self, places: [DVec2; 3], outline: &[DVec2; 3]) -> bool {
        let colors = places.map(|place| self.level(0).at(place.fract_gl()));
        colors == [colors[0]; 3] || Rect::around(*outline).size().max_element() < UNTRACED
    }

    fn allowed(&self, color: Color) -> Color {
        self.palette.map_or(color, |palette| palette.snap(color))
    }

    /// Gives `emit` the convex cells of one colour each that a convex piece of the page has, given
    /// its `places` in the image.
    pub fn split(&self, places: &Varying, piece: &[DVec2], emit: &mut impl FnMut(&[DVec2], Color)) {
        let corners: Convex = piece.iter().map(|&corner| places.at(corner).truncate()).collect();
        let [first, last] = self.tiles(Rect::around(corners.iter().copied()));
        let span = Rect::around(piece.iter().copied()).size().max_element();
        let (pixels, images) = (area(piece), area(&corners).abs());
        let (more, axis) = ((last - first).max_element(), (last - first).max_position());
        if more > 2.0 {
            let repeats = images.min((last - first + 1.0).element_product());
            let is_fine =
                more * SMALLEST_REPEAT > span || repeats * SMALLEST_REPEAT.powi(2) > pixels;
            if span < SMALLEST_REPEAT || (is_fine && places.depth_ratio(piece) < 1.5) {
                let mean = || self.allowed(self.sampler.mean(IVec2::ZERO, self.sampler.size));
                return emit(piece, *self.mean.get_or_init(mean));
            }
        }
        if more > 0.0 && span >= UNTRACED {
            let seam = places.above(DVec3::AXES[axis], first[axis] + (more / 2.0).ceil());
            if seam.sides(piece).both() {
                return seam.split(piece).iter().for_each(|half| self.split(places, half, emit));
            }
        }
        let centre = middle(piece);
        let places =
            self.within_image(places, places.at(centre).truncate().floor().max(first).min(last));
        let is_affordable = |level: &&Level| {
            level.density * images.min(1.0) <= SEGMENTS_PER_PIXEL * pixels + SPARE_SEGMENTS
        };
        let level = (0..self.levels.len()).map(|index| self.level(index)).find(is_affordable);
        let level = level.unwrap_or(self.level(0));
        if span < UNTRACED {
            emit(piece, level.at(places.at(centre).truncate()));
        } else {
            level.split(&places, piece, emit);
        }
    }

    /// The first and last copy of the image that a box reaches into, along each axis.
    fn tiles(&self, Rect { min, max }: Rect) -> [DVec2; 2] {
        let first = (min + EDGE).floor();
        let mut tiles = [first, (max - EDGE).floor().max(first)];
        for axis in (0..2).filter(|&axis| self.sampler.texture.wrap[axis] == Wrap::Clamp) {
            tiles.iter_mut().for_each(|tile| tile[axis] = tile[axis].clamp(-1.0, 1.0));
        }
        tiles
    }

    /// The places in the image itself that those in one copy of it stand for.
    fn within_image(&self, places: &Varying, tile: DVec2) -> Varying {
        let (mut scale, mut offset) = (DVec3::ONE, -tile.extend(0.0));
        for axis in 0..2 {
            (scale[axis], offset[axis]) = match (self.sampler.texture.wrap[axis], tile[axis]) {
                (Wrap::Clamp, ..0.0) => (0.0, EDGE),
                (Wrap::Clamp, 1.0..) => (0.0, 1.0 - EDGE),
                (Wrap::Mirror, tile) if tile % 2.0 != 0.0 => (-1.0, tile + 1.0),
                _ => continue,
            };
        }
        places.mapped(scale, offset)
    }
}
