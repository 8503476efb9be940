//! The used texels of an image as runs of one colour, without the blends between regions.

use glam::IVec2;

use super::blend::{Blend, CRISP, EDGE_REACH};
use super::cover::Cover;
use super::grid::Texels;
use super::quantize::Histogram;
use crate::color::Color;
use crate::geom::tolerance::SOFT_BORDER;

/// How far tracing goes on beyond what is used, in texels.
pub const MARGIN: i32 = 2;
/// About how many texels are counted for a palette, and looked at for the width of borders.
const COUNTED: f64 = 300_000.0;
const MEASURED: f64 = 30_000.0;

pub struct Runs<'a> {
    texels: &'a Texels,
    cover: &'a Cover,
    /// How far the two regions of a blend may be from it.
    reach: i32,
    /// Whether borders are so soft on the page that they get a band between their two colours.
    halftone: bool,
}

impl<'a> Runs<'a> {
    /// Blends are kept unless borders are to be `sharp`. A texel is `texel` pixels wide.
    pub fn new(
        texels: &'a Texels,
        cover: &'a Cover,
        sharp: bool,
        grainy: bool,
        texel: f64,
    ) -> Self {
        // Grain is all blends, and only the steepest are borders.
        let reach = i32::from(sharp) * if grainy { 2 } else { EDGE_REACH };
        let rows = (0..texels.size.y).step_by((texels.used(cover) / MEASURED) as usize + 1);
        let mut widths = Vec::new();
        for y in rows.take_while(|_| sharp && !grainy) {
            let row = texels.row(y);
            let columns = cover.spans(texels.size, y, 0).into_iter().flatten();
            let changing = columns.filter(|&x| x > 0 && row[x as usize] != row[x as usize - 1]);
            let blends =
                changing.filter_map(|x| Blend::at(|at| texels.color(at), IVec2::new(x, y), reach));
            widths.extend(blends.filter(Blend::is_halfway).map(|blend| f64::from(blend.width)));
        }
        let width = widths.iter().sum::<f64>() / widths.len() as f64;
        Self {
            texels,
            cover,
            reach,
            halftone: width > 1.2 * f64::from(CRISP) && width * texel > SOFT_BORDER,
        }
    }

    /// With `flats`, colours that fill a region are marked to be kept.
    pub fn histogram(&self, flats: bool) -> Histogram {
        let mut histogram = Histogram::default();
        let counted = if flats { COUNTED } else { COUNTED / 8.0 };
        self.each((self.texels.used(self.cover) / counted) as usize + 1, |start, length, color| {
            let inside = start + IVec2::X * (length as i32 / 2);
            let level = |y| self.texels.color(inside + IVec2::Y * y) == color;
            histogram.add(
                color,
                length as u32,
                flats && length >= 8 && [-4, 4].into_iter().all(level),
            );
        });
        histogram
    }

    /// Gives `visit` the start, length and colour of each run, in every `stride`th row.
    pub fn each(&self, stride: usize, mut visit: impl FnMut(IVec2, usize, Color)) {
        let Self { texels, cover, reach, halftone } = *self;
        for y in (0..texels.size.y).step_by(stride) {
            let [above, row, below] =
                [y - 1, y, y + 1].map(|y| texels.row(y.clamp(0, texels.size.y - 1)));
            for span in cover.spans(texels.size, y, MARGIN) {
                let (mut start, mut color) = (span.start, Color::BLACK);
                for x in span.clone() {
                    let (before, here) = ((x - 1).max(0) as usize, x as usize);
                    let own = row[here];
                    let goes_on = |row: &[[u8; 3]]| row[here] == row[before];
                    let is_inside = || {
                        own == above[here]
                            || (goes_on(above) && goes_on(below) && row.get(here + 1) == Some(&own))
                    };
                    if x > span.start && color.0 == own && goes_on(row) && is_inside() {
                        continue;
                    }
                    let blend = Blend::at(|at| texels.color(at), IVec2::new(x, y), reach);
                    let next = blend.map_or(Color(own), |blend| blend.color(halftone));
                    if next != color && x > start {
                        visit(IVec2::new(start, y), (x - start) as usize, color);
                        start = x;
                    }
                    color = next;
                }
                visit(IVec2::new(start, y), (span.end - start) as usize, color);
            }
        }
    }
}
