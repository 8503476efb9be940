//! What a region is painted with.

use glam::DVec4;

use crate::color::{Color, OPACITY_STEPS, is_opaque, opacity_step};

/// What regions that become one shape have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Paint {
    /// In [`OPACITY_STEPS`].
    pub opacity: u16,
    pub part: u32,
    pub color: Color,
}

impl Paint {
    /// The part of a region that is all there is of one opacity. It sorts after all others.
    pub const GLASS_OUTLINE: u32 = u32::MAX;
    const MIXED_PARTS: u32 = u32::MAX - 1;
    /// The last step of [`Self::coarser`], which leaves 512 colours.
    pub const COARSEST: u32 = 6;

    /// The paint of an opaque colour.
    pub fn opaque(part: u32, color: Color) -> Self {
        Self { opacity: OPACITY_STEPS, part, color }
    }

    /// The paint of `light`, which is premultiplied by its opacity, over the page's `background`.
    pub fn blended(part: u32, mut light: DVec4, background: Option<Color>) -> Self {
        if let Some(page) = background {
            light += page.to_unit().extend(1.0) * (1.0 - light.w);
        }
        Self { opacity: opacity_step(light.w), part, color: Color::from_unit(light.project()) }
    }

    pub fn opacity(self) -> f64 {
        f64::from(self.opacity) / f64::from(OPACITY_STEPS)
    }

    /// The paint that stands for all of this one's opacity, unless it is opaque.
    pub fn glass_outline(self) -> Option<Self> {
        (!is_opaque(self.opacity())).then_some(Self {
            part: Self::GLASS_OUTLINE,
            color: Color::BLACK,
            ..self
        })
    }

    /// A paint that more regions share, for pictures with too many: first colours lose two bits,
    /// then parts are given up, then colours go on losing bits.
    pub fn coarser(self, step: u32) -> Self {
        match step {
            _ if self.part == Self::GLASS_OUTLINE => self,
            ..3 => Self { color: self.color.rounded(step), ..self },
            3 => Self { part: Self::MIXED_PARTS, ..self },
            _ => Self { color: self.color.rounded(step - 1), ..self },
        }
    }
}
