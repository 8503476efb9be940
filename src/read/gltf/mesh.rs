//! A glTF mesh's primitives as faces, lines and points, in the shape that the file gives them.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat4, DVec2, DVec3};
use gltf::json;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::accessor::Accessor;
use super::document::{Document, item};
use super::material;
use crate::model::{Model, Tag};
use crate::read::polygons::strip_triangles;

/// How a node bends its mesh.
#[derive(Default)]
pub struct Deformation<'a> {
    /// One per morph target.
    pub weights: &'a [f32],
    /// From the mesh to the world, for each joint of the skin.
    pub joints: Vec<DMat4>,
}

impl Document<'_> {
    /// A bound on how many corners and sparse rows reading `mesh` takes, from its counts alone.
    pub fn cost(&self, mesh: &json::Mesh, deformation: &Deformation) -> u64 {
        let accessor = |index: json::Index<_>| self.root.accessors.get(index.value());
        let costs = mesh.primitives.iter().map(|primitive| {
            let positions = primitive.attributes.get(&Valid(Semantic::Positions)).copied();
            let count = primitive.indices.or(positions).and_then(accessor).map_or(0, |a| a.count.0);
            let shares = matches!(primitive.mode, Valid(Mode::TriangleStrip | Mode::TriangleFan));
            let morphs = morphs(primitive, deformation).map(|(_, offsets)| offsets);
            let passes = if shares { 3 } else { 1 } + morphs.clone().count() as u64;
            let used =
                primitive.attributes.values().copied().chain(primitive.indices).chain(morphs);
            let sparse = used.filter_map(|index| Some(accessor(index)?.sparse.as_ref()?.count.0));
            sparse.fold(count.max(1).saturating_mul(passes), u64::saturating_add)
        });
        costs.fold(0, u64::saturating_add)
    }

    pub fn mesh(&self, json: &json::Mesh, deformation: &Deformation) -> Result<Model> {
        let mut mesh = Model::default();
        for (index, primitive) in json.primitives.iter().enumerate() {
            let piece = self.primitive(primitive, deformation)?;
            if index == 0 {
                mesh = piece;
            } else {
                mesh.append(&piece, DAffine3::IDENTITY, |tag| tag)?;
            }
        }
        Ok(Model { name: json.name.clone().unwrap_or_default(), ..mesh })
    }

    fn attribute(
        &self,
        of: &Primitive,
        name: Semantic,
        width: usize,
    ) -> Result<Option<Accessor<'_>>> {
        of.attributes.get(&Valid(name)).map(|&index| self.accessor(index, width)).transpose()
    }

    fn primitive(&self, json: &Primitive, deformation: &Deformation) -> Result<Model> {
        let mut model = Model::default();
        let Some(positions) = self.attribute(json, Semantic::Positions, 3)? else {
            return Ok(model);
        };
        let (corners, rows) = self.corners(json, positions.count)?;
        model.positions = rows.iter().map(|&row| positions.vector(row)).collect();
        let normals = self.attribute(json, Semantic::Normals, 3)?;
        let mut normals: Vec<_> =
            normals.iter().flat_map(|all| rows.iter().map(|&row| all.vector(row))).collect();

        for (weight, offsets) in morphs(json, deformation) {
            let offsets = self.accessor(offsets, 3)?;
            for (position, &row) in model.positions.iter_mut().zip(&rows) {
                *position += offsets.vector(row) * f64::from(weight);
            }
            normals.clear();
        }
        self.skin(json, deformation, &rows, &mut model.positions, &mut normals)?;

        let materials = &self.root.materials;
        let material = json.material.map(|index| item(materials, index, "material")).transpose()?;
        let index = json.material.map_or(materials.len(), |index| index.value()) as u32;
        let Valid(mode) = json.mode else { bail!("a primitive's mode is not one of glTF's") };
        connect(&mut model, mode, &corners, Tag { part: 0, material: index })?;
        let set = self.uv_sets.get(index as usize).copied().flatten();
        if let Some(set) = set
            && let Some(uvs) = self.attribute(json, Semantic::TexCoords(set), 2)?
        {
            let uv = |&row: &usize| {
                Some(DVec2::from(uvs.row(row)).as_vec2()).filter(|it| it.is_finite())
            };
            model.vertex_attributes.uvs = rows.iter().map(uv).collect();
        }
        if let Some(colors) = self.attribute(json, Semantic::Colors(0), 3)? {
            material::paint(&mut model, material, &colors.normalized(), &rows);
        }
        model.vertex_attributes.normals =
            normals.iter().map(|it| it.normalize_or_zero().as_vec3()).collect();
        model.move_to_corners();
        Ok(model)
    }

    /// A primitive's corners, and the rows of its attributes that they number.
    fn corners(&self, json: &Primitive, vertices: usize) -> Result<(Vec<u32>, Vec<usize>)> {
        let all = || (0..vertices).collect();
        let Some(indices) = json.indices else {
            return Ok(((0..vertices as u32).collect(), all()));
        };
        let indices = self.accessor(indices, 1)?;
        let mut corners: Vec<_> =
            (0..indices.count).map(|i| indices.row::<1>(i)[0] as u32).collect();
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= vertices) {
            bail!("vertex {corner} is used, but there are {vertices}, numbered from 0");
        }
        if vertices <= corners.len() {
            return Ok((corners, all()));
        }
        // Many small primitives may share one long list of vertices.
        let mut used = IndexSet::with_hasher(FxBuildHasher);
        corners.iter_mut().for_each(|corner| *corner = used.insert_full(*corner as usize).0 as u32);
        Ok((corners, used.into_iter().collect()))
    }

    fn skin(
        &self,
        json: &Primitive,
        deformation: &Deformation,
        rows: &[usize],
        positions: &mut [DVec3],
        normals: &mut [DVec3],
    ) -> Result<()> {
        let mut sets = Vec::new();
        for set in (0..4).filter(|_| !deformation.joints.is_empty()) {
            let joints = self.attribute(json, Semantic::Joints(set), 4)?;
            let weights = self.attribute(json, Semantic::Weights(set), 4)?;
            sets.extend(joints.zip(weights.map(Accessor::normalized)));
        }
        for (vertex, &row) in rows.iter().enumerate().take_while(|_| !sets.is_empty()) {
            let (mut matrix, mut total) = (DMat4::ZERO, 0.0);
            let pulls =
                sets.iter().flat_map(|(j, w)| j.row::<4>(row).into_iter().zip(w.row::<4>(row)));
            for (joint, weight) in pulls.filter(|&(_, weight)| weight > 0.0) {
                let bone = deformation.joints.get(joint as usize);
                matrix += *bone.with_context(|| format!("the skin has no joint {joint}"))? * weight;
                total += weight;
            }
            if total > 0.0 {
                let transform = DAffine3::from_mat4(matrix / total);
                positions[vertex] = transform.transform_point3(positions[vertex]);
                if let Some(normal) = normals.get_mut(vertex) {
                    *normal = transform.transform_vector3(*normal);
                }
            }
        }
        Ok(())
    }
}

/// The weight and the offsets of each morph target that moves the vertices.
fn morphs(
    json: &Primitive,
    deformation: &Deformation,
) -> impl Iterator<Item = (f32, json::Index<json::Accessor>)> + Clone {
    let targets = deformation.weights.iter().zip(json.targets.iter().flatten());
    targets
        .filter_map(|(&weight, target)| Some((weight, target.positions.filter(|_| weight != 0.0)?)))
}

fn connect(model: &mut Model, mode: Mode, corners: &[u32], tag: Tag) -> Result<()> {
    let (count, all) = (corners.len(), corners.iter().copied());
    let mut face = |face: [u32; 3]| model.faces.push(face, tag);
    match mode {
        _ if count == 0 => {}
        Mode::Points => model.points.push(all, tag),
        Mode::Lines => {
            ensure!(count % 2 == 0, "{count} vertices do not make whole lines");
            corners.as_chunks::<2>().0.iter().for_each(|&line| model.lines.push(line, tag));
        }
        Mode::LineStrip | Mode::LineLoop if count == 1 => {}
        Mode::LineStrip => model.lines.push(all, tag),
        Mode::LineLoop => model.lines.push(all.chain([corners[0]]), tag),
        Mode::Triangles => {
            ensure!(count % 3 == 0, "{count} vertices do not make whole triangles");
            corners.as_chunks().0.iter().copied().for_each(face);
        }
        Mode::TriangleStrip => strip_triangles(corners).for_each(face),
        Mode::TriangleFan => corners[1..].windows(2).for_each(|w| face([corners[0], w[0], w[1]])),
    }
    Ok(())
}
