//! Gives chosen elements another colour or opacity.

use super::{Material, Model, Selection};
use crate::color::Color;

impl Model {
    /// Gives the selected elements `color`, whatever colours the file gave them.
    pub fn set_color(&mut self, selection: &Selection, color: Color) {
        self.restyle(selection, |old| Material { color: Some(color), chosen: true, ..old });
    }

    /// Gives the selected elements `opacity`, from 0, clear, to 1, opaque.
    pub fn set_opacity(&mut self, selection: &Selection, opacity: f64) {
        let opacity = if opacity.is_nan() { 1.0 } else { opacity.clamp(0.0, 1.0) };
        let own = self.face_attributes.opacities.0.iter_mut().zip(&self.faces.tags);
        own.filter(|(_, tag)| selection.contains(**tag)).for_each(|(own, _)| *own = None);
        self.restyle(selection, |old| Material { opacity, ..old });
    }

    /// A material that other elements share is copied first, so earlier selections are spent.
    fn restyle(&mut self, selection: &Selection, change: impl Fn(Material) -> Material) {
        let mut shared = vec![false; self.materials.len()];
        for &tag in self.elements().into_iter().flat_map(|elements| &elements.tags) {
            shared[tag.material as usize] |= !selection.contains(tag);
        }
        let mut materials = std::mem::take(&mut self.materials);
        let mut changed = vec![None; materials.len()];
        let tags = self.elements_mut().into_iter().flat_map(|elements| &mut elements.tags);
        for tag in tags.filter(|tag| selection.contains(**tag)) {
            let old = tag.material as usize;
            tag.material = *changed[old].get_or_insert_with(|| {
                let material = change(materials[old].clone());
                if shared[old] {
                    materials.push(material);
                    return materials.len() as u32 - 1;
                }
                materials[old] = material;
                old as u32
            });
        }
        self.materials = materials;
    }
}
