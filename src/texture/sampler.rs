//! The colour of a texture at a point, or over a box of texels.

use glam::{DVec2, DVec3, IVec2, U64Vec4, Vec2};

use super::blend::{Blend, EDGE_REACH};
use crate::color::Color;
use crate::model::{Texture, Wrap};

/// Reads a texture whose image is decoded. Points are in the image's own square, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub texture: &'a Texture,
    pub size: IVec2,
    pixels: &'a [[u8; 4]],
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// The colours as they are.
    Plain,
    /// The colours, tinted. Those of clear texels, which may be anything, do not count if `cut`.
    Color { cut: bool },
    /// The opacity as a grey, which is halfway at `cutoff`.
    Alpha { cutoff: f64 },
}

impl PartialEq for Sampler<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.texture, self.reading) == (other.texture, other.reading)
    }
}

impl<'a> Sampler<'a> {
    /// Reads colours, if the image can be decoded. It is `cut` if its clear parts are holes.
    pub fn colors(texture: &'a Texture, cut: bool) -> Option<Self> {
        let plain = !cut
            && texture.tint == Color::WHITE
            && texture.lift == 0.0
            && texture.backdrop.is_none();
        Self::new(texture, if plain { Reading::Plain } else { Reading::Color { cut } })
    }

    /// Reads opacities as greys, of which those above `cutoff` are nearer to white than to black.
    pub fn alphas(texture: &'a Texture, cutoff: f64) -> Option<Self> {
        Self::new(texture, Reading::Alpha { cutoff: cutoff.clamp(0.002, 0.998) })
    }

    fn new(texture: &'a Texture, reading: Reading) -> Option<Self> {
        Some(Self {
            texture,
            size: texture.image.size(),
            pixels: texture.image.pixels().ok()?,
            reading,
        })
    }

    /// Where a UV is in the image.
    #[inline]
    pub fn place(&self, uv: Vec2) -> DVec2 {
        self.texture.transform.transform_point2(uv.as_dvec2())
    }

    /// The colour at a point, as the texture's filter gives it.
    pub fn at(&self, point: DVec2) -> Color {
        let at = self.texels(point);
        if self.texture.nearest {
            return self.texel(at.floor().as_ivec2());
        }
        let (first, share) = ((at - 0.5).floor().as_ivec2(), (at - 0.5).fract_gl());
        let texel = |x, y| self.texel(first + IVec2::new(x, y)).to_unit();
        let row = |y| texel(0, y).lerp(texel(1, y), share.x);
        Color::from_unit(row(0).lerp(row(1), share.y))
    }

    /// The colour of the region that a point is in, even where two regions blend.
    pub fn region_at(&self, point: DVec2) -> Color {
        let at = self.texels(point).floor().as_ivec2();
        let blend =
            Blend::at(|at| self.texel(at), at, EDGE_REACH).filter(|_| !self.texture.nearest);
        blend.map_or(self.texel(at), |blend| blend.color(false))
    }

    /// A point in texels, brought near to the image.
    fn texels(&self, point: DVec2) -> DVec2 {
        let near = |axis: usize| match self.texture.wrap[axis] {
            Wrap::Clamp => point[axis].clamp(0.0, 1.0),
            Wrap::Repeat | Wrap::Mirror => point[axis].rem_euclid(2.0),
        };
        DVec2::new(near(0), near(1)) * self.size.as_dvec2()
    }

    fn texel(&self, at: IVec2) -> Color {
        let wrapped = |axis: usize| {
            let (at, size) = (at[axis], self.size[axis]);
            match self.texture.wrap[axis] {
                Wrap::Repeat => at.rem_euclid(size),
                Wrap::Mirror => at.rem_euclid(2 * size).min((-1 - at).rem_euclid(2 * size)),
                Wrap::Clamp => at.clamp(0, size - 1),
            }
        };
        self.within(IVec2::new(wrapped(0), wrapped(1)))
    }

    /// The colour of a texel of the image.
    #[inline]
    pub(super) fn within(&self, at: IVec2) -> Color {
        if self.reading != Reading::Plain {
            return self.mean(at, at + 1);
        }
        let [red, green, blue, _] = self.pixels[(at.y * self.size.x + at.x) as usize];
        Color([red, green, blue])
    }

    /// The mean colour of the texels from `min` up to `max`.
    pub(super) fn mean(&self, min: IVec2, max: IVec2) -> Color {
        let count = f64::from((max - min).element_product());
        let tinted = |color: DVec3| {
            Color::from_unit(color * self.texture.tint.to_unit() + self.texture.lift)
        };
        let plain = || self.sum(min, max, |texel| texel).as_dvec4() / (255.0 * count);
        let weighted = |texel: U64Vec4| texel.with_w(1) * texel.w;
        match self.reading {
            Reading::Color { .. } if let Some(backdrop) = self.texture.backdrop => {
                let sum = self.sum(min, max, weighted).as_dvec4() / (255.0 * count);
                tinted(sum.truncate() / 255.0 + backdrop.to_unit() * (1.0 - sum.w))
            }
            Reading::Plain | Reading::Color { cut: false } => tinted(plain().truncate()),
            Reading::Color { cut: true } => {
                let mut sum = self.sum(min, max, weighted);
                if (sum.w as f64) < 128.0 * count {
                    // The rim of a hole takes the colour of what is solid beside it.
                    let (low, high) = (2 * min - max, 2 * max - min);
                    sum = self.sum(low.max(IVec2::ZERO), high.min(self.size), weighted);
                }
                tinted(if sum.w > 0 {
                    sum.as_dvec4().project() / 255.0
                } else {
                    plain().truncate()
                })
            }
            Reading::Alpha { cutoff } => {
                let mean = plain();
                let has_alpha = self.texture.image.has_alpha();
                let alpha = if has_alpha { mean.w } else { mean.truncate().element_sum() / 3.0 };
                let room = if alpha < cutoff { cutoff } else { 1.0 - cutoff };
                Color::from_unit(DVec3::splat(0.5 + (alpha - cutoff) / room / 2.0))
            }
        }
    }

    #[inline]
    fn sum(&self, min: IVec2, max: IVec2, term: impl Fn(U64Vec4) -> U64Vec4) -> U64Vec4 {
        let mut sum = U64Vec4::ZERO;
        for y in min.y..max.y {
            let row = &self.pixels[(y * self.size.x) as usize..][min.x as usize..max.x as usize];
            row.iter().for_each(|texel| sum += term(texel.map(u64::from).into()));
        }
        sum
    }
}
