//! glTF 2, as JSON or GLB: the nodes of its scene.

mod accessor;
mod document;
mod draco;
mod material;
mod mesh;
mod meshopt;
mod texture;
mod transform;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DVec4};
use gltf::json::{self, Index, Value};
use indexmap::IndexMap;
use rayon::prelude::*;

use super::assembly::{Assembly, Node};
use super::source::Source;
use super::{in_order, limits};
use crate::model::{Material, Model};
use document::{Document, item};
use mesh::Deformation;

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let mut document = Document::read(bytes, source)?;
    let mut materials: Vec<_> = document.root.materials.iter().map(material::convert).collect();
    document.uv_sets = texture::add(&document, &mut materials, source);
    let root = &document.root;
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            item(&root.nodes, child, "node")?;
            parents[child.value()] = Some(parent);
        }
    }
    let assembly = assemble(&document, &parents)?;

    let roots = match root.scene.or((!root.scenes.is_empty()).then(|| Index::new(0))) {
        Some(scene) => item(&root.scenes, scene, "scene")?.nodes.iter().map(Index::value).collect(),
        None => (0..parents.len()).filter(|&node| parents[node].is_none()).collect(),
    };
    materials.push(Material { single_sided: true, ..Material::default() });
    Ok(Model { materials, unit_mm: Some(1000.0), ..assembly.flatten(roots)? })
}

/// The file's nodes under their own numbers, then those made for instances; and their meshes.
fn assemble(document: &Document, parents: &[Option<usize>]) -> Result<Assembly> {
    let root = &document.root;
    let mut nodes: Vec<_> = root.nodes.iter().zip(&document.transforms).map(node).collect();
    // A mesh is read once, and once more for each node that deforms it.
    let mut wanted = IndexMap::new();
    let mut cost = 0_u64;
    for (index, json) in root.nodes.iter().enumerate().filter(|(_, json)| is_visible(json)) {
        let Some(mesh_index) = json.mesh else { continue };
        let mesh = item(&root.meshes, mesh_index, "mesh")?;
        let key =
            (mesh_index.value(), (json.skin.is_some() || json.weights.is_some()).then_some(index));
        if !wanted.contains_key(&key) {
            let weights = json.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
            let mut deformation = Deformation { weights, joints: Vec::new() };
            if let Some(skin) = json.skin {
                deformation.joints =
                    joints(document, item(&root.skins, skin, "skin")?, index, &nodes, parents)?;
            }
            cost = cost.saturating_add(document.cost(mesh, &deformation));
            // A joint takes as much room as some thirty corners.
            cost = cost.saturating_add(32 * deformation.joints.len() as u64);
            limits::PLACED.check(cost)?;
            wanted.insert(key, (mesh, deformation));
        }
        let mesh = wanted.get_index_of(&key);
        match instances(document, json, nodes.len())? {
            None => nodes[index].mesh = mesh,
            Some(transforms) => {
                let first = nodes.len();
                nodes[index].children.extend(first..first + transforms.len());
                let instance = |transform| Node { transform, mesh, ..Node::default() };
                nodes.extend(transforms.into_iter().map(instance));
            }
        }
    }
    let wanted: Vec<_> = wanted.into_iter().collect();
    let meshes = wanted.par_iter().map(|((index, _), (mesh, deformation))| {
        document.mesh(mesh, deformation).with_context(|| format!("mesh {index}"))
    });
    Ok(Assembly { nodes, meshes: in_order(meshes)? })
}

fn extension<'a>(node: &'a json::Node, name: &str) -> Option<&'a Value> {
    node.extensions.as_ref()?.others.get(name)
}

fn is_visible(node: &json::Node) -> bool {
    extension(node, "KHR_node_visibility").is_none_or(|fields| fields["visible"] != false)
}

fn node((json, &transform): (&json::Node, &DAffine3)) -> Node {
    let children = json.children.iter().flatten().filter(|_| is_visible(json));
    let name = json.name.clone().unwrap_or_default();
    Node { name, transform, children: children.map(Index::value).collect(), ..Node::default() }
}

/// The transforms of a node's `EXT_mesh_gpu_instancing`. `others` nodes already count.
fn instances(
    document: &Document,
    node: &json::Node,
    others: usize,
) -> Result<Option<Vec<DAffine3>>> {
    let Some(fields) = extension(node, "EXT_mesh_gpu_instancing") else { return Ok(None) };
    let accessor = |name, width| {
        let index = fields["attributes"][name].as_u64().and_then(|index| index.try_into().ok());
        index.map(|index| document.accessor(Index::new(index), width)).transpose()
    };
    let all = [accessor("SCALE", 3)?, accessor("ROTATION", 4)?, accessor("TRANSLATION", 3)?];
    let Some(count) = all.iter().flatten().map(|rows| rows.count).max() else { return Ok(None) };
    limits::INSTANCES.check(others + count)?;
    let [scales, rotations, translations] = all.each_ref().map(Option::as_ref);
    let transform = |index| {
        transform::compose(
            scales.map(|rows| rows.vector(index)),
            rotations.map(|rows| DVec4::from_array(rows.row(index))),
            translations.map(|rows| rows.vector(index)),
        )
    };
    Ok(Some((0..count).map(transform).collect()))
}

/// The matrices of a skin's joints, into the space of the node `owner`.
///
/// Joints alone place a skinned mesh, so the transform that the owner will apply is undone.
fn joints(
    document: &Document,
    skin: &json::Skin,
    owner: usize,
    nodes: &[Node],
    parents: &[Option<usize>],
) -> Result<Vec<DMat4>> {
    let world = |node: usize| {
        let line = std::iter::successors(Some(node), |&node| parents[node]);
        line.enumerate().try_fold(DAffine3::IDENTITY, |inner, (depth, node)| {
            limits::DEPTH.check(depth).map(|()| nodes[node].transform * inner)
        })
    };
    let undo = Some(world(owner)?.inverse()).filter(DAffine3::is_finite).unwrap_or_default();
    let binds = skin.inverse_bind_matrices.map(|index| document.accessor(index, 16)).transpose()?;
    let matrix = |(index, joint): (usize, &Index<json::Node>)| {
        ensure!(joint.value() < parents.len(), "there is no node {joint}");
        let bind =
            binds.as_ref().map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.row(index)));
        Ok(DMat4::from(undo * world(joint.value())?) * bind)
    };
    skin.joints.iter().enumerate().map(matrix).collect()
}
