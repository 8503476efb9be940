//! Texels on the soft border between two regions. Traced as they are, they would give fringes.

use glam::{IVec2, IVec3};

use super::grid::channels;
use crate::color::Color;

/// Two regions differ by at least this in some channel.
const EDGE: i32 = 20;
/// A border is stark if they differ by this.
const STARK: i32 = 80;
/// A border of no more texels than this has no room for a band that holds together.
pub const CRISP: f32 = 2.0;
/// How far from a blend the regions on its two sides are sought, in texels.
pub const EDGE_REACH: i32 = 9;

/// A texel between two regions.
pub struct Blend {
    sides: [IVec3; 2],
    /// Of the way from the first to the second.
    share: f32,
    /// The width of the border in texels, if it were as steep throughout as here.
    pub width: f32,
}

impl Blend {
    /// The blend that a texel is, of regions within `reach` of it.
    #[inline]
    pub fn at(texel: impl Fn(IVec2) -> Color, at: IVec2, reach: i32) -> Option<Self> {
        let get = |at| channels(texel(at));
        let contrast = |step: IVec2| (get(at + step) - get(at - step)).abs().max_element();
        let [across, down] = IVec2::AXES.map(contrast);
        if across.max(down) < 2 {
            return None;
        }
        let step = if across > down { IVec2::X } else { IVec2::Y };
        let (here, slope) = (get(at), get(at + step) - get(at - step));
        // A region is reached where the colour stops going on as it did, or failing that all but stops.
        let side = |sign: i32| {
            let (mut color, mut nearly) = (here, None);
            for distance in 1..=reach {
                let next = get(at + step * sign * distance);
                if sign * slope.dot(next - color) <= 0 {
                    return Some(color);
                }
                nearly = nearly.or(((next - color).abs().max_element() <= 1).then_some(color));
                color = next;
            }
            nearly
        };
        let (before, after) = (side(-1)?, side(1)?);
        let [from, to] = [before, after].map(|side| (side - here).as_vec3());
        // A thin line of a third colour is no blend.
        let is_blend = (after - before).abs().max_element() >= EDGE
            && from.cross(to).length() <= 0.15 * from.distance_squared(to);
        is_blend.then(|| Self {
            sides: [before, after],
            share: from.dot(from - to) / from.distance_squared(to),
            width: 2.0 * (after - before).abs().max_element() as f32
                / (across as f32).hypot(down as f32),
        })
    }

    /// Whether it is in the middle half of a stark border.
    pub fn is_halfway(&self) -> bool {
        (0.25..0.75).contains(&self.share)
            && (self.sides[1] - self.sides[0]).abs().max_element() >= STARK
    }

    /// The colour of the nearer region, or with `halftone` perhaps the one between the two.
    pub fn color(&self, halftone: bool) -> Color {
        let between = (halftone && self.width > CRISP && self.is_halfway())
            .then(|| (self.sides[0] + self.sides[1]) / 2);
        Color(between.unwrap_or(self.sides[usize::from(self.share > 0.5)]).as_u8vec3().into())
    }
}
