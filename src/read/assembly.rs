//! Meshes placed by a hierarchy of nodes, as glTF and 3MF have them, made into one model.

use anyhow::{Context, Result, bail};
use glam::DAffine3;

use super::limits;
use crate::model::{Model, Part, Tag};

/// A place in the hierarchy. It may be the child of many others.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub transform: DAffine3,
    /// An index into [`Assembly::meshes`].
    pub mesh: Option<usize>,
    /// What replaces material 0 here and below, down to a node that has its own.
    pub material: Option<u32>,
    /// Indices into [`Assembly::nodes`], not yet checked.
    pub children: Vec<usize>,
}

#[derive(Default)]
pub struct Assembly {
    pub nodes: Vec<Node>,
    /// Their tags index the materials of the whole model.
    pub meshes: Vec<Model>,
}

/// What a node comes to once every instance under it is placed.
#[derive(Clone, Copy, Default)]
struct Size {
    depth: u64,
    instances: u64,
    vertices: u64,
    faces: u64,
    corners: u64,
    name_bytes: u64,
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Done(Size),
}

impl Assembly {
    /// Places everything under the nodes `roots`. Each placed mesh becomes a part.
    pub fn flatten(mut self, roots: Vec<usize>) -> Result<Model> {
        let root = self.nodes.len();
        let known = |&child: &usize| child < root;
        let mut children = self.nodes.iter().flat_map(|node| &node.children).chain(&roots);
        if let Some(child) = children.find(|child| !known(child)) {
            bail!("there is no node {child}");
        }
        self.nodes.push(Node { children: roots, ..Node::default() });
        let size = self.measure(root, 0, &mut vec![Visit::NotYet; self.nodes.len()])?;

        self.meshes.iter_mut().for_each(|mesh| mesh.precision = mesh.rounding_step());
        let mut model = Model::default();
        model.positions.reserve(size.vertices as usize);
        let firsts = &mut vec![None; self.meshes.len()];
        self.place(root, (DAffine3::IDENTITY, 0), &mut Vec::new(), firsts, &mut model)?;
        Ok(model)
    }

    /// Visits each node once, so that a small file cannot ask for much work before it is refused.
    fn measure(&self, index: usize, depth: u64, visits: &mut [Visit]) -> Result<Size> {
        match visits[index] {
            Visit::NotYet => visits[index] = Visit::Open,
            Visit::Open => bail!("an object or node contains itself"),
            Visit::Done(size) => return Ok(size),
        }
        limits::DEPTH.check(depth)?;
        let node = &self.nodes[index];
        let mut size = Size { instances: 1, ..Size::default() };
        if let Some(mesh) = node.mesh {
            let mesh = self.meshes.get(mesh).with_context(|| format!("there is no mesh {mesh}"))?;
            size.vertices = mesh.positions.len() as u64;
            size.faces = mesh.faces.tags.len() as u64;
            size.corners = mesh.elements().iter().map(|e| e.corners.items().len() as u64).sum();
            size.name_bytes = mesh.name.len() as u64;
        }
        for &child in &node.children {
            let child = self.measure(child, depth + 1, visits)?;
            size.depth = size.depth.max(child.depth + 1);
            size.instances += child.instances;
            size.vertices += child.vertices;
            size.faces += child.faces;
            size.corners += child.corners;
            size.name_bytes += child.name_bytes;
        }
        limits::DEPTH.check(size.depth)?;
        limits::INSTANCES.check(size.instances)?;
        limits::FACES.check(size.faces)?;
        limits::PLACED.check(size.vertices.max(size.corners))?;
        if !node.name.is_empty() {
            size.name_bytes += size.instances * (node.name.len() + size_of::<String>()) as u64;
        }
        limits::PLACED_NAMES.check(size.name_bytes)?;
        visits[index] = Visit::Done(size);
        Ok(size)
    }

    /// `names` are those of the named nodes above, the outermost first. `firsts` has
    /// the first part that each mesh became.
    fn place<'a>(
        &'a self,
        index: usize,
        (outer, material): (DAffine3, u32),
        names: &mut Vec<&'a str>,
        firsts: &mut [Option<u32>],
        model: &mut Model,
    ) -> Result<()> {
        let node = &self.nodes[index];
        let (transform, material) = (outer * node.transform, node.material.unwrap_or(material));
        let above = names.len();
        names.extend(Some(node.name.as_str()).filter(|name| !name.is_empty()));
        // A scale of zero is how animators hide a thing.
        let is_hidden = transform.matrix3 == glam::DMat3::ZERO;
        if let Some(index) = node.mesh.filter(|_| !is_hidden) {
            let (mesh, part) = (&self.meshes[index], model.parts.len() as u32);
            let choices = [node.name.as_str(), &mesh.name, names.last().unwrap_or(&"")];
            let name = choices.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            let named = Part::new(name, names.iter().copied().chain([mesh.name.as_str()]));
            let retag = |tag: Tag| Tag {
                part,
                material: if tag.material == 0 { material } else { tag.material },
            };
            model.append(mesh, transform, retag)?;
            model.parts.push(Part { mesh: Some(*firsts[index].get_or_insert(part)), ..named });
        }
        for &child in &node.children {
            self.place(child, (transform, material), names, firsts, model)?;
        }
        names.truncate(above);
        Ok(())
    }
}
