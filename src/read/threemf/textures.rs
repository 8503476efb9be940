//! 3MF's textures, each of which becomes a material.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::package::{self, Element, Package};
use crate::color::Color;
use crate::model::{Material, Texture, Wrap};
use crate::read::images::Images;
use crate::read::source::Source;

/// A texture whose image is yet to be unpacked.
#[derive(Clone)]
struct Named {
    path: String,
    wrap: [Wrap; 2],
    nearest: bool,
    backdrop: Option<Color>,
}

#[derive(Default)]
pub struct Textures {
    /// The material of each texture of the entry that is being read.
    pub by_id: FxHashMap<u32, u32>,
    by_material: indexmap::IndexMap<u32, Named>,
    layered: FxHashMap<(u32, Color), u32>,
}

impl Textures {
    /// Takes a `texture2d` element.
    pub fn add(&mut self, element: &Element, materials: &mut Vec<Material>) -> Result<()> {
        let [path, across, down, filter] =
            element.texts(["path", "tilestyleu", "tilestylev", "filter"])?;
        let wrap = [across, down].map(|style| match &*style {
            "mirror" => Wrap::Mirror,
            "clamp" | "none" => Wrap::Clamp,
            _ => Wrap::Repeat,
        });
        let material = self
            .push(Named { path, wrap, nearest: filter == "nearest", backdrop: None }, materials);
        self.by_id.insert(element.numbers(["id"])?[0].unwrap_or_default(), material);
        Ok(())
    }

    /// The material of a texture's, as a layer over a colour.
    pub fn over(&mut self, material: u32, color: Color, materials: &mut Vec<Material>) -> u32 {
        if let Some(&known) = self.layered.get(&(material, color)) {
            return known;
        }
        let Some(named) = self.by_material.get(&material) else { return material };
        let layered = self.push(Named { backdrop: Some(color), ..named.clone() }, materials);
        *self.layered.entry((material, color)).or_insert(layered)
    }

    fn push(&mut self, named: Named, materials: &mut Vec<Material>) -> u32 {
        let name = named.path.rsplit('/').next().unwrap_or_default().to_owned();
        materials.push(Material { name, color: named.backdrop, ..Material::default() });
        self.by_material.insert(materials.len() as u32 - 1, named);
        materials.len() as u32 - 1
    }

    /// Gives the materials their images.
    pub fn unpack(self, materials: &mut [Material], package: &mut Package, source: &mut Source) {
        let mut images = Images::default();
        for (material, Named { path, wrap, nearest, backdrop }) in self.by_material {
            let image = images.held(&path, source, || package.image(&package::key(&path)));
            let texture = |image| Texture { wrap, nearest, backdrop, ..Texture::new(image) };
            materials[material as usize].texture = image.map(texture);
        }
    }
}
