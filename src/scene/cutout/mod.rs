//! Makes the clear parts of textures real holes, so that all that hides anything honours them.

mod carve;
mod opacities;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::carve::{Carved, Carver};
use self::opacities::Opacities;
use super::space::Space;
use crate::geom::Lists;
use crate::geom::tolerance::SAME_CUT;
use crate::model::{Elements, Model, Tag};

/// Replaces each face that a material's cutout passes through by what is left of it.
pub fn cut_out(model: &mut Model) {
    if model.materials.iter().all(|material| material.cutout.is_none()) {
        return;
    }
    let numbered = model.faces.tags.iter().zip(0..).map(|(tag, face)| (tag.material, face));
    let by_material: Lists<u32> = Lists::grouped(model.materials.len(), numbered);
    let opacities: Vec<_> = (model.materials.par_iter().enumerate())
        .map(|(index, it)| Opacities::of(model, it.cutout.as_ref()?, &by_material[index]))
        .collect();
    let cut = |index: &usize| opacities[*index].is_some();
    let faces: Vec<u32> =
        (0..opacities.len()).filter(cut).flat_map(|it| &by_material[it]).copied().collect();
    let scale = carve::scale(model, &Space::of(model), &faces);
    let carvers: Vec<_> = (opacities.par_iter().enumerate())
        .map(|(index, it)| Some(Carver::new(model, it.as_ref()?, &by_material[index], scale)))
        .collect();
    let carve = |(face, tag): (usize, &Tag)| carvers[tag.material as usize].as_ref()?.carve(face);
    let carved: Vec<_> = model.faces.tags.par_iter().enumerate().map(carve).collect();

    let glass: Vec<_> = opacities.iter().map(|it| it.as_ref().map(|it| it.glass)).collect();
    for (material, glass) in model.materials.iter_mut().zip(&glass) {
        material.cutout.take_if(|_| glass.is_none());
    }
    if !faces.is_empty() {
        rebuild(model, &carved, &glass);
    }
}

/// `glass` has the opacity of the translucent parts of each material.
fn rebuild(model: &mut Model, carved: &[Option<Vec<Carved>>], glass: &[Option<f64>]) {
    let mut opacities = Vec::new();
    let mut vertices = Vertices { first: model.positions.len() as u32, ..Vertices::default() };
    let (mut faces, mut face_rows, mut corner_rows) = (Elements::default(), vec![], vec![]);
    for (face, ((corners, tag), carved)) in model.faces.iter().zip(carved).enumerate() {
        let Some(carved) = carved else {
            faces.push(corners.iter().copied(), tag);
            face_rows.push(face);
            corner_rows
                .extend(model.faces.corners.range(face).map(|it| ([it as u32; 3], DVec3::X)));
            continue;
        };
        for Carved { corners, weights, is_glass } in carved {
            let glass = glass[tag.material as usize].filter(|_| *is_glass);
            opacities
                .extend(glass.map(|glass| (face_rows.len(), glass * model.face_opacity(face))));
            let triangle = model.vertices_at(*corners);
            let ring = weights.iter().map(|&weights| vertices.at(model, triangle, weights));
            faces.push(ring, tag);
            face_rows.push(face);
            corner_rows.extend(weights.iter().map(|&weights| (*corners, weights)));
        }
    }
    let added = model.vertex_attributes.mix(vertices.mixes.iter().copied());
    model.vertex_attributes.append(model.positions.len(), &added);
    model.positions.append(&mut vertices.positions);
    model.face_attributes = model.face_attributes.gather(face_rows.iter().copied());
    model.corner_attributes = model.corner_attributes.mix(corner_rows.iter().copied());
    model.faces = faces;
    for (face, opacity) in opacities {
        model.face_attributes.opacities.set(face, Some(opacity as f32));
    }
}

/// The vertices that carving adds. Two triangles that are cut at one point of their edge get the
/// same position there, so that they stay joined.
#[derive(Default)]
struct Vertices {
    first: u32,
    positions: Vec<DVec3>,
    mixes: Vec<([u32; 3], DVec3)>,
    /// For the ends of an edge and a stretch of it, the share of the way at which it is cut.
    cuts: FxHashMap<([[u64; 3]; 2], i64), f64>,
}

impl Vertices {
    fn at(&mut self, model: &Model, triangle: [u32; 3], weights: DVec3) -> u32 {
        if weights.max_element() == 1.0 {
            return triangle[weights.max_position()];
        }
        let points = triangle.map(|vertex| model.positions[vertex as usize]);
        let position = if weights.min_element() == 0.0 {
            let bits = |corner: usize| (points[corner] + 0.0).to_array().map(f64::to_bits);
            let mut ends = [1, 2].map(|step| (weights.min_position() + step) % 3);
            ends.sort_by_key(|&end| bits(end));
            let (edge, share) = (ends.map(bits), weights[ends[1]]);
            let stretch = (share / SAME_CUT) as i64;
            let known =
                (stretch - 1..=stretch + 1).find_map(|it| self.cuts.get(&(edge, it)).copied());
            let share = known.unwrap_or_else(|| *self.cuts.entry((edge, stretch)).or_insert(share));
            points[ends[0]] + (points[ends[1]] - points[ends[0]]) * share
        } else {
            points[0] + (points[1] - points[0]) * weights.y + (points[2] - points[0]) * weights.z
        };
        self.positions.push(position);
        self.mixes.push((triangle, weights));
        self.first + self.positions.len() as u32 - 1
    }
}
