//! 3MF: the objects of its build, with their components and colours.

mod colors;
mod namespaces;
mod package;
mod settings;
mod textures;
mod volumes;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DVec3};
use indexmap::IndexSet;

use super::assembly::{Assembly, Node};
use super::source::Source;
use super::units::millimetres;
use super::{limits, text};
use crate::model::{Model, Tag, Up};
use colors::{Corners, Palette};
use package::{Element, Package};
use settings::Settings;
use volumes::Volumes;

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Model> {
    let mut package = Package::open(bytes)?;
    let mut reader = Reader::default();
    reader.entries.insert(package.root()?);
    // Reading one entry may add others to the list.
    while let Some(key) = reader.entries.get_index(reader.entry).cloned() {
        reader.palette.forget_groups();
        reader.object = None;
        package.walk(&key, |element| reader.visit(&element))?;
        reader.entry += 1;
    }
    if let Some((_, id)) = reader.objects.iter().find(|object| !reader.defined.contains(*object)) {
        bail!("object {id} is used, but not defined");
    }
    match Settings::read(&mut package) {
        Ok(settings) => reader.apply(&settings, source),
        Err(cause) => source.warn(format!("drawn without the slicer's settings: {cause:#}")),
    }
    let Reader { assembly, build, mut palette, unit_mm, left_out, .. } = reader;
    palette.textures.unpack(&mut palette.materials, &mut package, source);
    let model = assembly.flatten(build)?;
    if let Some(what) = left_out {
        ensure!(!model.is_empty(), "{what} are not supported");
        source.warn(format!("{what} are not supported, and are left out"));
    }
    Ok(Model { materials: palette.materials, unit_mm, up: Up::Z, ..model })
}

#[derive(Default)]
struct Reader {
    assembly: Assembly,
    palette: Palette,
    unit_mm: Option<f64>,
    /// The model entries of the archive, and which is being read.
    entries: IndexSet<String>,
    entry: usize,
    /// The entry and id of each object named so far, its node, and those that were defined.
    objects: IndexSet<(usize, u32)>,
    object_nodes: Vec<usize>,
    defined: IndexSet<(usize, u32)>,
    object: Option<Object>,
    build: Vec<usize>,
    left_out: Option<&'static str>,
}

/// The object being read.
#[derive(Clone, Copy)]
struct Object {
    node: usize,
    /// The property of triangles that name none.
    group: Option<u32>,
    index: Option<u32>,
}

impl Reader {
    fn visit(&mut self, element: &Element) -> Result<()> {
        match element.name() {
            "beamlattice" => self.left_out = Some("beam lattices"),
            "booleanshape" => self.left_out = Some("boolean shapes"),
            "levelset" => self.left_out = Some("level sets"),
            _ if element.is_foreign => {}
            "vertex" => {
                let [Some(x), Some(y), Some(z)] = element.numbers(["x", "y", "z"])? else {
                    bail!("a vertex lacks a coordinate");
                };
                self.mesh()?.positions.push(DVec3::new(x, y, z));
            }
            "triangle" => self.triangle(element)?,
            "model" => self.model(element)?,
            "object" => {
                let [id, group, index] = element.numbers(["id", "pid", "pindex"])?;
                let id = id.context("an object has no id")?;
                ensure!(self.defined.insert((self.entry, id)), "object {id} is defined twice");
                let node = self.object_node(self.entry, id)?;
                [self.assembly.nodes[node].name] = element.texts(["name"])?;
                self.object = Some(Object { node, group, index });
            }
            "component" => {
                let parent = self.object.context("a component is outside any object")?.node;
                let node = self.reference(element)?;
                self.assembly.nodes[parent].children.push(node);
            }
            "item" if self.entry == 0 => {
                let node = self.reference(element)?;
                self.build.push(node);
            }
            _ => self.palette.visit(element)?,
        }
        Ok(())
    }

    fn apply(&mut self, settings: &Settings, source: &mut Source) {
        let objects = self.objects.iter().zip(&self.object_nodes);
        let mut volumes = Volumes {
            assembly: &mut self.assembly,
            palette: &mut self.palette,
            ids: objects.map(|(&(_, id), &node)| (node, id)).collect(),
            filaments: &settings.filaments,
            materials: Default::default(),
            negatives: 0,
        };
        for (&id, object) in &settings.objects {
            if let Some(index) = self.objects.get_index_of(&(0, id)) {
                volumes.apply(self.object_nodes[index], object);
            }
        }
        if let count @ 1.. = volumes.negatives {
            source
                .warn(format!("negative volumes are left out, and not cut from the rest: {count}"));
        }
    }

    fn model(&mut self, element: &Element) -> Result<()> {
        let [unit, required] = element.texts(["unit", "requiredextensions"])?;
        limits::NAME_BYTES.check(required.len())?;
        for prefix in required.split_whitespace() {
            let namespace = element.namespaces.get(prefix);
            let known = namespaces::is_known(namespace);
            ensure!(known, "the required extension {prefix} ({namespace}) is not supported");
        }
        let unit_mm = if unit.is_empty() { Some(1.0) } else { millimetres(&unit) };
        let unit_mm = unit_mm.with_context(|| {
            format!("{} is not one of 3MF's units", text::quoted(unit.as_bytes()))
        })?;
        self.unit_mm.get_or_insert(unit_mm);
        Ok(())
    }

    fn mesh(&mut self) -> Result<&mut Model> {
        let node = self.object.context("a mesh is outside any object")?.node;
        let meshes = &mut self.assembly.meshes;
        let index = *self.assembly.nodes[node].mesh.get_or_insert_with(|| {
            meshes.push(Model::default());
            meshes.len() - 1
        });
        Ok(&mut meshes[index])
    }

    fn triangle(&mut self, element: &Element) -> Result<()> {
        let names = ["v1", "v2", "v3", "pid", "p1", "p2", "p3"];
        let [Some(a), Some(b), Some(c), group, p1, p2, p3] = element.numbers::<u32, 7>(names)?
        else {
            bail!("a triangle lacks a corner");
        };
        let object = self.object.context("a triangle is outside any object")?;
        let Corners { material, colors, uvs } = match p1 {
            Some(p1) => self
                .palette
                .corners(group.or(object.group), [p1, p2.unwrap_or(p1), p3.unwrap_or(p1)]),
            None => self.palette.corners(object.group, [object.index.unwrap_or(0); 3]),
        };
        let mesh = self.mesh()?;
        // Only the copies that are made below have colours.
        let copies = &mut mesh.vertex_attributes.colors;
        let count = copies.0.partition_point(Option::is_none);
        let count = if copies.is_empty() { mesh.positions.len() } else { count };
        let (last, mut vertices) = (a.max(b).max(c), [a, b, c]);
        ensure!(
            (last as usize) < count,
            "vertex {last} is used, but there are {count}, numbered from 0"
        );
        if colors.iter().all(Option::is_some) && colors != [colors[0]; 3] {
            // The next triangle may give the same vertex another colour.
            for (vertex, color) in vertices.iter_mut().zip(colors) {
                copies.set(mesh.positions.len(), color);
                mesh.positions.push(mesh.positions[*vertex as usize]);
                *vertex = mesh.positions.len() as u32 - 1;
            }
        } else if colors[0].is_some() {
            mesh.face_attributes.colors.set(mesh.faces.tags.len(), colors[0]);
        }
        for (corner, uv) in
            (mesh.faces.corners.items().len()..).zip(uvs).filter(|it| it.1.is_some())
        {
            mesh.corner_attributes.uvs.set(corner, uv);
        }
        mesh.faces.push(vertices, Tag { part: 0, material });
        Ok(())
    }

    /// A node that places the object that a component or build item names.
    fn reference(&mut self, element: &Element) -> Result<usize> {
        let [id] = element.numbers(["objectid"])?;
        let [path, transform] = element.texts(["path", "transform"])?;
        let entry = match path.as_str() {
            "" => self.entry,
            path => self.entries.insert_full(package::key(path)).0,
        };
        let object = self.object_node(entry, id.context("a component or item has no objectid")?)?;
        self.add(Node { transform: matrix(&transform)?, children: vec![object], ..Node::default() })
    }

    /// The node of an object, which may be defined later.
    fn object_node(&mut self, entry: usize, id: u32) -> Result<usize> {
        let (index, is_new) = self.objects.insert_full((entry, id));
        if is_new {
            let node = self.add(Node::default())?;
            self.object_nodes.push(node);
        }
        Ok(self.object_nodes[index])
    }

    fn add(&mut self, node: Node) -> Result<usize> {
        limits::INSTANCES.check(self.assembly.nodes.len())?;
        self.assembly.nodes.push(node);
        Ok(self.assembly.nodes.len() - 1)
    }
}

/// 3MF lists the images of the three axes, then the translation.
fn matrix(text: &str) -> Result<DAffine3> {
    let numbers: Option<Vec<f64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    match numbers.as_deref() {
        Some([]) => Ok(DAffine3::IDENTITY),
        Some(numbers) if numbers.len() == 12 => Ok(DAffine3::from_cols_slice(numbers)),
        _ => bail!("the transform {} is not twelve numbers", text::quoted(text.as_bytes())),
    }
}
