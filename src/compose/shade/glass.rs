//! Seeing through glass.

use glam::{DVec2, DVec4};

use super::shader::Shader;
use crate::scene::Body;
use crate::view::Projected;
use crate::visibility::Translucency;

/// Puts a `stack` of facets behind the `light` gathered so far, which is premultiplied by its
/// opacity. The cell is cut wherever one of them changes its look.
pub fn blend(
    shader: &Shader,
    cell: &[DVec2],
    stack: &[u32],
    light: DVec4,
    emit: &mut impl FnMut(&[DVec2], DVec4),
) {
    let Some((&facet, behind)) = stack.split_first() else { return emit(cell, light) };
    let left = 1.0 - light.w;
    shader.split(facet, cell, left, |cell, look| {
        let own = look.color(&shader.bands).to_unit().extend(1.0);
        blend(shader, cell, behind, light + own * (look.opacity * left), emit);
    });
}

/// Glass as if it had no colour, for finding what is behind it: all glass of a part looks alike.
pub struct Clear<'a> {
    pub body: &'a Body,
    pub projected: &'a Projected<'a>,
}

impl Translucency for Clear<'_> {
    /// A part and an opacity.
    type Look = (u32, f64);

    fn opacity(&self, facet: u32) -> f64 {
        self.body.opacity(self.projected.face(facet))
    }

    fn look(&self, facet: u32, _: f64) -> Option<Self::Look> {
        let face = self.projected.face(facet);
        (!self.body.is_opaque(face)).then(|| (self.body.tag(face).part, self.body.opacity(face)))
    }
}
