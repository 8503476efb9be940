//! Moves a model's parts apart.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::space::Space;
use crate::model::Model;

/// Moves each part away from the model's centre by `factor` times its distance from there.
/// Centres are those of bounding boxes.
pub fn explode(model: &mut Model, factor: f64) {
    let middle = |[min, max]: [DVec3; 2]| min / 2.0 + max / 2.0;
    let centre = middle(Space::of(model).bounds);
    let mut bounds = vec![[DVec3::INFINITY, DVec3::NEG_INFINITY]; model.parts.len()];
    for (corners, tag) in model.elements().into_iter().flat_map(|elements| elements.iter()) {
        let [min, max] = &mut bounds[tag.part as usize];
        for position in corners.iter().map(|&vertex| model.positions[vertex as usize]) {
            (*min, *max) = (min.min(position), max.max(position));
        }
    }

    // Parts may share vertices, so each gets copies of its own.
    let mut copies = FxHashMap::default();
    let mut originals = Vec::new();
    for elements in model.elements_mut() {
        for (index, tag) in elements.tags.iter().enumerate() {
            let range = elements.corners.range(index);
            for vertex in &mut elements.corners.items_mut()[range] {
                *vertex = *copies.entry((*vertex, tag.part)).or_insert_with(|| {
                    originals.push((*vertex as usize, tag.part as usize));
                    originals.len() as u32 - 1
                });
            }
        }
    }
    let moved = |&(vertex, part): &(usize, usize)| {
        let position = model.positions[vertex] + (middle(bounds[part]) - centre) * factor;
        position.clamp(DVec3::MIN, DVec3::MAX)
    };
    model.positions = originals.iter().map(moved).collect();
    model.vertex_attributes = model.vertex_attributes.gather(originals.iter().map(|it| it.0));
}
