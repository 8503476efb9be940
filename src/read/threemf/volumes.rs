//! Applies a slicer's settings: its volumes become named and coloured parts, or are left out.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::colors::Palette;
use super::settings::{Object, Role, Volume};
use crate::color::Color;
use crate::model::Model;
use crate::read::assembly::{Assembly, Node};

pub struct Volumes<'a> {
    pub assembly: &'a mut Assembly,
    pub palette: &'a mut Palette,
    /// The id of the object that each object's node stands for.
    pub ids: FxHashMap<usize, u32>,
    pub filaments: &'a [Option<Color>],
    /// The material of each filament that is used.
    pub materials: FxHashMap<usize, u32>,
    pub negatives: usize,
}

impl Volumes<'_> {
    /// Rearranges what is under the `node` of an object.
    pub fn apply(&mut self, node: usize, object: &Object) {
        self.assembly.nodes[node].material = self.material(object.own.filament.or(Some(0)));
        if !object.own.name.is_empty() {
            self.assembly.nodes[node].name.clone_from(&object.own.name);
        }
        let solids = object.volumes.iter().filter(|volume| volume.role == Role::Solid).count();
        // A slicer shows an object of one volume under the object's name.
        let whole =
            if solids == 1 { self.assembly.nodes[node].name.clone() } else { String::new() };
        match self.assembly.nodes[node].mesh {
            Some(mesh) => self.split(node, mesh, object, &whole),
            None => self.components(node, object, &whole),
        }
    }

    /// Each volume is a component. Two may place the same object, and then come in order.
    fn components(&mut self, node: usize, object: &Object, whole: &str) {
        let mut waiting = FxHashMap::<_, VecDeque<_>>::default();
        object.volumes.iter().for_each(|it| waiting.entry(it.id).or_default().push_back(it));
        for component in take(&mut self.assembly.nodes[node].children) {
            let placed = self.assembly.nodes[component].children[0];
            let id = self.ids.get(&placed).copied();
            if let Some(volume) = waiting.get_mut(&id).and_then(VecDeque::pop_front) {
                let inner = match &self.assembly.nodes[placed] {
                    // Its own name would hide the volume's.
                    Node { mesh: Some(mesh), children, name, .. } if children.is_empty() => {
                        let name =
                            if volume.name.is_empty() { name.clone() } else { String::new() };
                        Node { mesh: Some(*mesh), name, ..Node::default() }
                    }
                    _ => Node { children: vec![placed], ..Node::default() },
                };
                let Some(inner) = self.add(volume, whole, inner) else { continue };
                self.assembly.nodes[component].children[0] = inner;
            }
            self.assembly.nodes[node].children.push(component);
        }
    }

    /// Each volume is a run of the triangles of one mesh. Those in none stay the object's.
    fn split(&mut self, node: usize, mesh: usize, object: &Object, whole: &str) {
        let count = self.assembly.meshes[mesh].faces.tags.len();
        let only = (object.volumes.len() == 1).then_some(0..count);
        let runs = object
            .volumes
            .iter()
            .filter_map(|it| Some((it.triangles.clone().or(only.clone())?, it)));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|(run, _)| run.start);
        let (mut rest, mut done) = (Vec::new(), 0);
        for (run, volume) in runs {
            let run = run.start.clamp(done, count)..run.end.clamp(done, count);
            if run.is_empty() {
                continue;
            }
            rest.push(done..run.start);
            done = run.end;
            let own = if run.len() == count { mesh } else { self.add_mesh(mesh, &[run]) };
            let inner = self.add(volume, whole, Node { mesh: Some(own), ..Node::default() });
            self.assembly.nodes[node].children.extend(inner);
        }
        if done > 0 {
            rest.push(done..count);
            let is_left = rest.iter().any(|run| !run.is_empty());
            self.assembly.nodes[node].mesh = is_left.then(|| self.add_mesh(mesh, &rest));
        }
    }

    /// A node for a volume that is drawn, whose content is `inner`.
    fn add(&mut self, volume: &Volume, whole: &str, mut inner: Node) -> Option<usize> {
        self.negatives += usize::from(volume.role == Role::Negative);
        if volume.role != Role::Solid {
            return None;
        }
        if !whole.is_empty() && inner.name.is_empty() {
            inner.name = whole.to_owned();
        }
        let (name, material) = (volume.name.clone(), self.material(volume.filament));
        let nodes = &mut self.assembly.nodes;
        let children = vec![nodes.len()];
        nodes.extend([inner, Node { name, material, children, ..Node::default() }]);
        Some(nodes.len() - 1)
    }

    /// Adds some faces of a mesh as another, with only the vertices that they use.
    fn add_mesh(&mut self, mesh: usize, runs: &[Range<usize>]) -> usize {
        let (whole, faces) = (&self.assembly.meshes[mesh], runs.iter().cloned().flatten());
        let (mut some, mut used) = (Model::default(), IndexSet::with_hasher(FxBuildHasher));
        for face in faces.clone() {
            let corners = whole.faces.corners[face].iter().map(|&it| used.insert_full(it).0 as u32);
            some.faces.push(corners, whole.faces.tags[face]);
        }
        some.positions = used.iter().map(|&vertex| whole.positions[vertex as usize]).collect();
        some.vertex_attributes = whole.vertex_attributes.gather(used.iter().copied());
        let corners = faces.clone().flat_map(|face| whole.faces.corners.range(face));
        some.corner_attributes = whole.corner_attributes.gather(corners);
        some.face_attributes = whole.face_attributes.gather(faces);
        self.assembly.meshes.push(some);
        self.assembly.meshes.len() - 1
    }

    fn material(&mut self, filament: Option<usize>) -> Option<u32> {
        let filament = filament?;
        let color = (*self.filaments.get(filament)?)?;
        let new = || self.palette.add(format!("filament {}", filament + 1), Some(color));
        Some(*self.materials.entry(filament).or_insert_with(new))
    }
}
