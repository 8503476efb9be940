//! A body's textures, traced as finely as one view shows them.

use glam::{DVec2, DVec3, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::compose::body_view::BodyView;
use crate::geom::convex::area;
use crate::model::Material;
use crate::texture::{Sampler, Survey, Tracing};
use crate::visibility::Exposure;

pub struct Tracings<'a> {
    /// An index into `all`, for each material that has a texture.
    indices: Vec<Option<usize>>,
    all: Vec<Tracing<'a>>,
}

impl<'a> Tracings<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        let (body, projected) = (view.body, &view.visibility().projected);
        let (mut surveys, mut by_image) =
            (Vec::<Survey>::new(), FxHashMap::<_, Vec<usize>>::default());
        let survey_of = |Material { texture, cutout, .. }: &'a Material| {
            let texture = texture.as_ref()?;
            let is_cut = cutout.as_ref().is_some_and(|it| it.texture.image == texture.image);
            let sampler = Sampler::colors(texture, is_cut)?;
            let kin = by_image.entry(std::sync::Arc::as_ptr(&texture.image)).or_default();
            Some(kin.iter().copied().find(|&it| surveys[it].sampler == sampler).unwrap_or_else(
                || {
                    kin.push(surveys.len());
                    surveys.push(Survey::new(sampler));
                    surveys.len() - 1
                },
            ))
        };
        let indices: Vec<_> = body.model.materials.iter().map(survey_of).collect();
        let exposures = if surveys.is_empty() { &[][..] } else { &view.seen().exposures };
        for (facet, &exposure) in (0..).zip(exposures) {
            if (exposure != Exposure::Hidden || body.has_glass)
                && let Some(index) = indices[body.tag(projected.face(facet)).material as usize]
                && let triangle = projected.facets[facet as usize].triangle as usize
                && let Some(&corners) = projected.mesh.face_corners.get(triangle)
                && let Some(uvs) = body.model.uvs_at(corners)
            {
                let survey = &mut surveys[index];
                let places =
                    projected.at_corners(facet, uvs.map(|uv| survey.sampler.place(uv).extend(0.0)));
                survey.add(places.map(DVec3::truncate), area(&projected.outline(facet)));
            }
        }
        let palette = view.style.coloring.palette.as_ref();
        Self { indices, all: surveys.into_par_iter().map(|survey| survey.trace(palette)).collect() }
    }

    /// The tracing of a material that has a texture.
    #[inline]
    pub fn of(&self, material: u32) -> &Tracing<'a> {
        &self.all[self.indices[material as usize].expect("broken images were dropped")]
    }

    /// Whether a facet might be of one colour, going by its corners.
    pub fn may_be_uniform(&self, material: u32, uvs: [Vec2; 3], outline: &[DVec2; 3]) -> bool {
        let tracing = self.of(material);
        tracing.may_be_uniform(uvs.map(|uv| tracing.sampler.place(uv)), outline)
    }
}
