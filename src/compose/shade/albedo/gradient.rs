//! Colours that run on across a facet, as bands.

use glam::{DVec2, DVec3};

use crate::color::Color;
use crate::compose::field::ColorScale;
use crate::geom::convex::{middle, range};
use crate::geom::tolerance::{NARROWEST_BAND, NARROWEST_BLEND};
use crate::geom::{Rect, Varying};
use crate::texture::Palette;

/// The steps of each channel from black to full, too fine to be seen.
const STEPS: f64 = 85.0;

type Emit<'a> = &'a mut dyn FnMut(&[DVec2], Color);

fn span(outline: &[DVec2; 3]) -> f64 {
    Rect::around(*outline).size().max_element()
}

/// How many bands are taken as one, so that `count` of them across a facet are not too narrow. It
/// is a power of two, so the borders that are left go on in the next facet.
fn stride(count: f64, room: f64) -> f64 {
    (count / room).log2().ceil().max(0.0).exp2()
}

pub fn is_in_one_band(shares: [f64; 3], scale: &ColorScale, outline: &[DVec2; 3]) -> bool {
    let [a, b, c] = shares.map(|share| scale.color(share));
    (a == b && b == c) || span(outline) < NARROWEST_BAND
}

/// Cuts a piece of the facet with this `outline` into the bands of a field.
pub fn of_field(
    shares: &Varying,
    scale: &ColorScale,
    outline: &[DVec2; 3],
    piece: &[DVec2],
    emit: Emit,
) {
    let bands = ColorScale::BANDS as f64;
    if span(outline) < NARROWEST_BAND {
        return emit(piece, scale.color(shares.at(middle(outline)).x));
    }
    let [low, high] = range(outline.map(|corner| shares.at(corner).x.clamp(0.0, 1.0)));
    let uphill = shares.above(DVec3::X, (low + high) / 2.0).gradient.normalize_or_zero();
    let [foot, top] = range(outline.map(|corner| corner.dot(uphill)));
    let step = stride((high - low) * bands, (top - foot) / NARROWEST_BAND).min(bands) / bands;
    shares.bands(piece, 0, [step, 1.0], |cell| emit(cell, scale.color(shares.at(middle(cell)).x)));
}

pub fn may_be_one_color([a, b, c]: [Color; 3], outline: &[DVec2; 3]) -> bool {
    let is_near = |other: Color| a.to_unit().abs_diff_eq(other.to_unit(), 1.0 / STEPS);
    (is_near(b) && is_near(c)) || span(outline) < NARROWEST_BLEND
}

/// Cuts a piece of the facet with this `outline` wherever a channel of `colors` takes a step, or
/// else into the colours of a palette.
pub fn of_colors(
    colors: &Varying,
    palette: Option<&Palette>,
    outline: &[DVec2; 3],
    piece: &[DVec2],
    emit: Emit,
) {
    let stepped = |at: DVec2| Color::from_unit((colors.at(at) * STEPS).round() / STEPS);
    let room = span(outline) / NARROWEST_BLEND;
    match palette {
        Some(palette) if span(outline) < NARROWEST_BAND => {
            emit(piece, palette.snap(stepped(middle(outline))))
        }
        Some(palette) => palette.split(colors, piece, emit),
        None if room < 1.0 => emit(piece, stepped(middle(outline))),
        None => {
            let [a, b, c] = outline.map(|corner| colors.at(corner));
            let count = (a.max(b).max(c) - a.min(b).min(c)).max_element() * STEPS;
            let limits = [stride(count, room), STEPS + 1.0];
            let steps = colors.mapped(DVec3::splat(STEPS), DVec3::splat(0.5));
            steps.bands(piece, 0, limits, |red| {
                steps.bands(red, 1, limits, |green| {
                    steps.bands(green, 2, limits, |cell| emit(cell, stepped(middle(cell))));
                });
            });
        }
    }
}
