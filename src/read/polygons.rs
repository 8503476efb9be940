//! Lists of vertex numbers as faces, lines and points.

use anyhow::{Result, ensure};

use super::limits;
use crate::model::{Material, Model, Part, Tag};

/// A model with nothing but the one part and material that the default tag names.
pub fn plain_model() -> Model {
    Model { parts: vec![Part::default()], materials: vec![Material::default()], ..Model::default() }
}

/// Adds a polygon, and says whether it is a face: exporters write loose edges and vertices as
/// polygons of two corners and of one.
#[inline]
pub fn add(model: &mut Model, indices: &[f64], vertices: usize) -> Result<bool> {
    limits::FACE_CORNERS.check(indices.len())?;
    let corners = corners(indices, vertices)?;
    match indices.len() {
        0 => {}
        1 => model.points.push(corners, Tag::default()),
        2 => model.lines.push(corners, Tag::default()),
        _ => model.faces.push(corners, Tag::default()),
    }
    Ok(indices.len() > 2)
}

/// Numbers that must each be one of so many `vertices`.
#[inline]
pub fn corners(indices: &[f64], vertices: usize) -> Result<impl Iterator<Item = u32>> {
    for &index in indices {
        ensure!(
            index == f64::from(index as u32) && (index as usize) < vertices,
            "vertex {index} is used, but the file has {vertices}, numbered from 0"
        );
    }
    Ok(indices.iter().map(|&index| index as u32))
}

/// The triangles of a strip, all wound the same way.
pub fn strip_triangles(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    strip.windows(3).enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]])
}
