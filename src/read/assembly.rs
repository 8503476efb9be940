//! Meshes placed by a hierarchy of nodes, as glTF and 3MF have them, made into one model.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, Vec3};

use super::limits;
use crate::model::{Model, Part, Tag};

/// A place in the hierarchy. It may be the child of many others.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub transform: DAffine3,
    /// An index into [`Assembly::meshes`].
    pub mesh: Option<usize>,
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

        let mut model = Model::default();
        model.positions.reserve(size.vertices as usize);
        self.place(root, DAffine3::IDENTITY, &mut Vec::new(), &mut model)?;
        fill(&mut model.colors, model.positions.len());
        fill(&mut model.face_colors, model.faces.tags.len());
        fill(&mut model.normals, model.faces.corners.items().len());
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
            size.corners = mesh.elements().iter().map(|e| e.corners.items().len() as u64).sum();
            size.name_bytes = mesh.name.len() as u64;
        }
        for &child in &node.children {
            let child = self.measure(child, depth + 1, visits)?;
            size.depth = size.depth.max(child.depth + 1);
            size.instances += child.instances;
            size.vertices += child.vertices;
            size.corners += child.corners;
            size.name_bytes += child.name_bytes;
        }
        limits::DEPTH.check(size.depth)?;
        limits::INSTANCES.check(size.instances)?;
        limits::PLACED.check(size.vertices.max(size.corners))?;
        if !node.name.is_empty() {
            size.name_bytes += size.instances * (node.name.len() + size_of::<String>()) as u64;
        }
        limits::PLACED_NAMES.check(size.name_bytes)?;
        visits[index] = Visit::Done(size);
        Ok(size)
    }

    /// `names` are those of the named nodes above, the outermost first.
    fn place<'a>(
        &'a self,
        index: usize,
        outer: DAffine3,
        names: &mut Vec<&'a str>,
        model: &mut Model,
    ) -> Result<()> {
        let node = &self.nodes[index];
        let transform = outer * node.transform;
        let above = names.len();
        names.extend(Some(node.name.as_str()).filter(|name| !name.is_empty()));
        // A scale of zero is how animators hide a thing.
        let is_hidden = transform.matrix3 == glam::DMat3::ZERO;
        if let Some(mesh) = node.mesh.map(|mesh| &self.meshes[mesh]).filter(|_| !is_hidden) {
            let choices = [node.name.as_str(), &mesh.name, names.last().unwrap_or(&"")];
            let name = choices.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            let part = Part::new(name, names.iter().copied().chain([mesh.name.as_str()]));
            append(model, mesh, transform, model.parts.len() as u32)?;
            model.parts.push(part);
        }
        for &child in &node.children {
            self.place(child, transform, names, model)?;
        }
        names.truncate(above);
        Ok(())
    }
}

/// Adds `mesh` to `model` as part number `part`.
///
/// The model's colours and normals may be left short; they are filled before more are added.
pub fn append(model: &mut Model, mesh: &Model, transform: DAffine3, part: u32) -> Result<()> {
    let first = model.positions.len();
    let (faces, corners) = (model.faces.tags.len(), model.faces.corners.items().len());
    model.positions.extend(mesh.positions.iter().map(|&p| transform.transform_point3(p)));
    let finite = model.positions[first..].iter().all(|position| position.is_finite());
    ensure!(finite, "a vertex has a coordinate that is not a finite number");
    extend_from(&mut model.colors, first, mesh.colors.iter().copied());
    extend_from(&mut model.face_colors, faces, mesh.face_colors.iter().copied());
    let for_normals = transform.matrix3.inverse().transpose();
    let turn = |normal: &Vec3| (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3();
    extend_from(&mut model.normals, corners, mesh.normals.iter().map(turn));
    for (all, more) in model.elements_mut().into_iter().zip(mesh.elements()) {
        for (corners, tag) in more.iter() {
            all.push(corners.iter().map(|corner| corner + first as u32), Tag { part, ..tag });
        }
    }
    // A mirror turns faces inside out.
    if transform.matrix3.determinant() < 0.0 {
        for face in faces..model.faces.tags.len() {
            let range = model.faces.corners.range(face);
            model.faces.corners.items_mut()[range.clone()].reverse();
            model.normals.get_mut(range).unwrap_or_default().reverse();
        }
    }
    Ok(())
}

fn extend_from<T: Clone + Default>(
    all: &mut Vec<T>,
    start: usize,
    more: impl ExactSizeIterator<Item = T>,
) {
    if more.len() > 0 {
        all.resize(start, T::default());
        all.extend(more);
    }
}

/// Gives a list that has any entry all its entries.
fn fill<T: Clone + Default>(all: &mut Vec<T>, count: usize) {
    if !all.is_empty() {
        all.resize(count, T::default());
    }
}

/// The triangles of a strip, all wound the same way.
pub fn strip_triangles(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    strip.windows(3).enumerate().map(|(i, w)| [w[0], w[1 + i % 2], w[2 - i % 2]])
}
