//! An image traced at one resolution.

use glam::{DVec2, DVec3, IVec2};

use super::blend::EDGE_REACH;
use super::borders::Borders;
use super::cover::Cover;
use super::grid::{Grid, Texels};
use super::palette::Palette;
use super::partition::Partition;
use super::quantize::Tolerance;
use super::runs::{MARGIN, Runs};
use super::sampler::Sampler;
use super::specks;
use crate::color::Color;
use crate::geom::Varying;
use crate::geom::convex::middle;

/// The most colours that an image gets by itself.
const MOST_COLORS: usize = 1024;

/// One more than an index into a palette.
pub type Label = u16;
/// The label of texels that are not used.
pub const UNUSED: Label = 0;

/// What is asked of a level.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub sampler: &'a Sampler<'a>,
    pub cover: &'a Cover,
    /// The colours to use, if the image is not to choose its own.
    pub palette: Option<&'a Palette>,
    pub halvings: i32,
    /// The size of a texel on the page, where it is large.
    pub texel: f64,
}

/// Regions of flat colour over the used part of an image.
pub struct Level {
    /// By label.
    colors: Vec<Color>,
    labels: Grid<Label>,
    partition: Partition,
    /// The number of border segments that the whole image would have.
    pub density: f64,
}

impl Level {
    pub fn new(request: Request) -> Self {
        let Request { sampler, cover, halvings, texel, .. } = request;
        let texels = Texels::resampled(sampler, halvings, cover, MARGIN + EDGE_REACH);
        let squares = sampler.texture.nearest && halvings == 0 && texel >= 1.5;
        let grainy = !squares && texels.is_grainy(cover);
        let sharp =
            !squares && halvings >= 0 && request.palette.is_none_or(|it| it.colors().len() > 2);
        let runs = Runs::new(&texels, cover, sharp, grainy, texel);
        let own;
        let palette = if let Some(palette) = request.palette {
            palette
        } else {
            let tolerance = match (squares, grainy) {
                (true, _) => Tolerance::EXACT,
                (_, true) => Tolerance::GRAINY,
                _ => Tolerance::SMOOTH,
            };
            own = runs.histogram(!grainy).palette(MOST_COLORS, tolerance);
            &own
        };
        let colors = [&[Color::BLACK], palette.colors()].concat();
        let mut labels = Grid::new(texels.size);
        runs.each(1, |start, length, color| {
            let label = palette.nearest(color.to_unit()) as Label + 1;
            labels.row_mut(start.y)[start.x as usize..][..length].fill(label);
        });
        if grainy || (sharp && request.palette.is_none()) {
            specks::absorb(&mut labels, &colors, texel, grainy);
        }
        let segments =
            Borders { labels: &labels, texels: &texels, colors: &colors, squares, texel }.trace();
        let density = segments.len() as f64 / cover.share();
        Self { colors, labels, partition: Partition::new(segments), density }
    }

    /// Cuts a convex piece into cells of one colour. `places` are those in the image.
    pub fn split(&self, places: &Varying, piece: &[DVec2], mut emit: impl FnMut(&[DVec2], Color)) {
        let texels = places.mapped(self.labels.size.as_dvec2().extend(0.0), DVec3::ZERO);
        self.partition.split(&texels, piece, |cell, label| {
            emit(cell, self.checked(label, texels.at(middle(cell)).truncate()));
        });
    }

    /// The colour at a place in the image, to within a texel.
    pub fn at(&self, place: DVec2) -> Color {
        self.checked(UNUSED, place * self.labels.size.as_dvec2())
    }

    /// The colour of `label` if a texel near `at` has it, and else that of the texel there. Borders
    /// that were straightened may cross, and then mislabel what lies beyond.
    #[inline]
    fn checked(&self, label: Label, at: DVec2) -> Color {
        let at = at.as_ivec2().clamp(IVec2::ZERO, self.labels.size - 1);
        let has = |i: i32| self.labels.clamped(at + IVec2::new(i % 3 - 1, i / 3 - 1)) == label;
        let own = self.labels[at];
        let stands = own == label || (label != UNUSED && (0..9).any(has));
        self.colors[usize::from(if stands { label } else { own })]
    }
}
