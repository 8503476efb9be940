//! The colours that a visible piece of a facet shows: its bands of tone, and what is behind glass.

use glam::{DVec2, DVec4};

use super::Stage;
use crate::color::Color;
use crate::geom::convex::{Convex, Linear};
use crate::visibility::{Translucency, Visibility};

const OPAQUE: u16 = 200;

/// What regions that become one shape have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Paint {
    /// In steps of half a percent.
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

    pub fn opacity(self) -> f64 {
        f64::from(self.opacity) / f64::from(OPAQUE)
    }

    /// The paint that stands for all of this one's opacity, unless it is opaque.
    pub fn glass_outline(self) -> Option<Self> {
        (self.opacity < OPAQUE).then_some(Self {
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

/// Works out the paints of a stage's facets.
pub struct Painter<'a> {
    pub stage: &'a Stage<'a>,
    pub visibility: &'a Visibility<'a>,
}

impl Painter<'_> {
    /// A facet's paint, if it is opaque and all in one band.
    #[inline]
    pub fn plain(&self, facet: u32) -> Option<Paint> {
        let (Stage { body, style, tones, .. }, projected) =
            (self.stage, &self.visibility.projected);
        let face = projected.face(facet);
        let [darkest, lightest] =
            self.bands(&self.stage.tone(projected, facet), &projected.outline(facet));
        (darkest == lightest && body.opacity(face) >= 1.0).then(|| Paint {
            opacity: OPAQUE,
            part: body.tag(face).part,
            color: tones.shade(body.face_color(face, style.fill), darkest),
        })
    }

    /// The darkest and lightest band over a convex cell.
    #[inline]
    fn bands(&self, tone: &Linear, cell: &[DVec2]) -> [usize; 2] {
        if tone.gradient == DVec2::ZERO {
            return [self.stage.tones.band(tone.value); 2];
        }
        tone.range_over(cell).map(|tone| self.stage.tones.band(tone))
    }

    /// Cuts a visible piece of a facet into convex cells of one paint each.
    pub fn cells(&self, facet: u32, piece: &[DVec2], emit: &mut impl FnMut(&[DVec2], Paint)) {
        let (body, projected) = (self.stage.body, &self.visibility.projected);
        let part = body.tag(projected.face(facet)).part;
        let mut finish = |cell: &[DVec2], mut light: DVec4| {
            if let Some(page) = self.stage.style.background {
                light += page.to_unit().extend(1.0) * (1.0 - light.w);
            }
            let opacity = (light.w * f64::from(OPAQUE) + 0.5) as u16;
            emit(cell, Paint { opacity, part, color: Color::from_unit(light.project()) });
        };
        self.visibility.layers(facet, piece, self, |cell, layers| {
            self.blend(cell, layers, DVec4::ZERO, &mut finish);
        });
    }

    /// Puts `layers` behind the `light` gathered so far, which is premultiplied by its opacity,
    /// cutting the cell wherever one of them changes band.
    fn blend(
        &self,
        cell: &[DVec2],
        layers: &[u32],
        light: DVec4,
        emit: &mut impl FnMut(&[DVec2], DVec4),
    ) {
        let Some((&facet, behind)) = layers.split_first() else { return emit(cell, light) };
        let (Stage { body, style, tones, .. }, projected) =
            (self.stage, &self.visibility.projected);
        let face = projected.face(facet);
        let (color, share) =
            (body.face_color(face, style.fill), body.opacity(face) * (1.0 - light.w));
        let tone = self.stage.tone(projected, facet);
        let stride = tones.stride(share);
        // A facet that stands for others keeps its own bands beyond its edges.
        let [low, high] = self.bands(&tone, &projected.outline(facet));
        let [darkest, lightest] =
            self.bands(&tone, cell).map(|band| band.clamp(low, high) / stride);
        let mut paint = |cell: &[DVec2], band: usize| {
            let own = tones.shade(color, (band * stride + stride / 2).min(tones.steps.len()));
            self.blend(cell, behind, light + own.to_unit().extend(1.0) * share, emit);
        };
        if darkest == lightest {
            return paint(cell, darkest);
        }
        let mut rest = Convex::from_slice(cell);
        for band in darkest..lightest {
            let [lighter, this] = tone.plus(-tones.steps[(band + 1) * stride - 1]).split(&rest);
            if !this.is_empty() {
                paint(&this, band);
            }
            rest = lighter;
        }
        if !rest.is_empty() {
            paint(&rest, lightest);
        }
    }
}

impl Translucency for Painter<'_> {
    /// A band, a colour and an opacity.
    type Look = (usize, Color, f64);

    #[inline]
    fn opacity(&self, facet: u32) -> f64 {
        self.stage.opacity(&self.visibility.projected, facet)
    }

    fn look(&self, facet: u32, light: f64) -> Option<Self::Look> {
        let (Stage { body, style, tones, .. }, projected) =
            (self.stage, &self.visibility.projected);
        let (opacity, tone) = (self.opacity(facet), self.stage.tone(projected, facet));
        let stride = tones.stride(opacity * light);
        let [darkest, lightest] =
            self.bands(&tone, &projected.outline(facet)).map(|band| band / stride);
        (darkest == lightest)
            .then(|| (darkest, body.face_color(projected.face(facet), style.fill), opacity))
    }
}
