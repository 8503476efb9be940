//! What a model's colours need before any view: decoded images, a palette, the scale of a field.

use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::field::ColorScale;
use super::resolved::Resolved;
use super::shade::of_sample;
use crate::color::Color;
use crate::geom::Lists;
use crate::model::{AlphaMode, Image, Material, Model};
use crate::scene::cut_out;
use crate::texture::Palette;

/// How many points of a model decide its palette, and of a material the colour of its caps.
const PALETTE_SAMPLES: usize = 50_000;
const CAP_SAMPLES: usize = 200;

/// What all views of a model share.
#[derive(Clone, Debug, Default)]
pub struct Coloring {
    /// The field that is shown.
    pub scale: Option<ColorScale>,
    /// The only colours that textures and vertex colours may have.
    pub palette: Option<Palette>,
    /// One for each image that could not be decoded.
    pub warnings: Vec<String>,
}

impl Coloring {
    /// Leaves in a model only the sources of colour that the style shows, and cuts its holes. The
    /// model is `sectioned` if it will get caps.
    pub fn prepare(model: &mut Model, style: &Resolved, sectioned: bool) -> Result<Self> {
        let scale = style.field.as_ref().map(|field| ColorScale::new(field, model)).transpose()?;
        for table in [&mut model.vertex_attributes, &mut model.face_attributes] {
            table.fields.retain(|name, _| style.field.as_ref().is_some_and(|it| it.name == *name));
        }
        let shows_own = style.shows_own_colors() && scale.is_none();
        if scale.is_some() {
            model.vertex_attributes.colors = Default::default();
        }
        let warnings = decode(model, shows_own);
        cut_out(model);
        if model.materials.iter().all(|material| material.texture.is_none()) {
            model.corner_attributes.uvs = Default::default();
        } else if sectioned {
            color_caps(model);
        }
        let palette = style.colors.filter(|_| shows_own).map(|most| palette(model, most));
        Ok(Self { scale, palette, warnings })
    }

    /// The scale that is to stand beside the picture.
    pub fn bar(&self) -> Option<&ColorScale> {
        self.scale.as_ref().filter(|scale| scale.field.colorbar)
    }

    /// The colour that stands for one of a texture or of vertices.
    #[inline]
    pub fn allowed(&self, color: Color) -> Color {
        self.palette.as_ref().map_or(color, |palette| palette.snap(color))
    }
}

/// Decodes the images that will be seen, and drops the others and those that are broken.
fn decode(model: &mut Model, shows_own: bool) -> Vec<String> {
    if model.materials.iter().all(|it| it.texture.is_none() && it.cutout.is_none()) {
        return Vec::new();
    }
    let mut used = vec![false; model.materials.len()];
    model.faces.tags.iter().for_each(|tag| used[tag.material as usize] = true);
    let mut images = IndexMap::<*const Image, Arc<Image>>::new();
    for (Material { texture, cutout, chosen, .. }, used) in model.materials.iter_mut().zip(used) {
        cutout.take_if(|it| !used || (!shows_own && it.mode == AlphaMode::Unstated));
        texture.take_if(|_| !used || !shows_own || *chosen);
        let textures = texture.iter().chain(cutout.iter().map(|it| &it.texture));
        images.extend(textures.map(|it| (Arc::as_ptr(&it.image), it.image.clone())));
    }
    let warning = |image: Arc<Image>| {
        let cause = image.pixels().err()?;
        Some(format!("{}: drawn without the image {:?}: {cause}", model.name, image.name()))
    };
    let warnings =
        Vec::from_iter(images.into_values()).into_par_iter().filter_map(warning).collect();
    for Material { texture, cutout, .. } in &mut model.materials {
        texture.take_if(|it| it.image.pixels().is_err());
        cutout.take_if(|it| it.texture.image.pixels().is_err());
    }
    warnings
}

/// Caps have no UVs, so they get the commonest colour of the textured material that is cut.
fn color_caps(model: &mut Model) {
    let numbered = model.faces.tags.iter().zip(0..).map(|(tag, face)| (tag.material, face));
    let by_material: Lists<u32> = Lists::grouped(model.materials.len(), numbered);
    for (index, faces) in by_material.iter().enumerate() {
        if model.materials[index].texture.is_some() {
            let colors = colors(model, faces, CAP_SAMPLES);
            let palette = Palette::of(colors.iter().copied(), 4);
            let share =
                |it: &&Color| colors.iter().filter(|&&color| palette.snap(color) == **it).count();
            let commonest =
                palette.colors().iter().max_by_key(share).filter(|_| !colors.is_empty());
            let material = &mut model.materials[index];
            material.color = commonest.copied().or(material.color);
        }
    }
}

fn palette(model: &Model, most: usize) -> Palette {
    let mut colors =
        colors(model, &Vec::from_iter(0..model.faces.tags.len() as u32), PALETTE_SAMPLES);
    let points = model.points.corners.items();
    let points = points.iter().step_by(points.len() / PALETTE_SAMPLES + 1);
    colors.extend(points.filter_map(|&vertex| model.vertex_color(vertex)));
    Palette::of(colors, most)
}

/// The colours that textures and vertices give to about `count` points of some faces.
fn colors(model: &Model, faces: &[u32], count: usize) -> Vec<Color> {
    model.samples(faces, count).iter().filter_map(|sample| of_sample(model, sample)).collect()
}
