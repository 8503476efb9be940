//! Changes to a model, in terms of its mesh.

use std::mem::take;

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::geom::Sets;
use crate::model::{Blend, Elements, Model};
use crate::scene::body::Body;
use crate::scene::mesh::{Mesh, Side};

/// Vertices are those of the mesh, and faces those of the model.
#[derive(Default)]
pub struct Repair {
    pub moved: Vec<(u32, DVec3)>,
    /// The widest crack that it closes, which shows how far off the vertices really are.
    pub widest: f64,
    pub dropped: Vec<u32>,
    /// Vertices that become corners within a side.
    pub inserted: Vec<(Side, u32)>,
}

impl Repair {
    /// Makes one of the vertices of each pair.
    pub fn welding(mesh: &Mesh, pairs: &[[u32; 2]]) -> Self {
        let mut sets = Sets::new(if pairs.is_empty() { 0 } else { mesh.vertices.len() });
        pairs.iter().for_each(|&[a, b]| sets.join(a as usize, b as usize));
        let to_root = |&vertex: &u32| (vertex, mesh.vertices[sets.root(vertex as usize)]);
        Self { moved: pairs.as_flattened().iter().map(to_root).collect(), ..Self::default() }
    }

    pub fn apply(self, mut body: Body) -> Body {
        let same_faces = self.dropped.is_empty() && self.inserted.is_empty();
        if same_faces && self.moved.is_empty() {
            return body;
        }
        body.tolerance.distance = body.tolerance.distance.max(self.widest);
        body.mesh();
        let mut model = take(&mut body.model);
        let mesh = body.mesh();
        if !same_faces {
            self.rebuild_faces(&mut model, mesh);
        }
        let mut vertices = mesh.vertices.clone();
        self.moved.into_iter().for_each(|(vertex, to)| vertices[vertex as usize] = to);
        model.positions = mesh.welded.iter().map(|&vertex| vertices[vertex as usize]).collect();
        body.derived(model)
    }

    fn rebuild_faces(&self, model: &mut Model, mesh: &Mesh) {
        let mut kept = vec![true; model.faces.tags.len()];
        self.dropped.iter().for_each(|&face| kept[face as usize] = false);
        let mut unwelded = vec![0; mesh.vertices.len()];
        (0..).zip(&mesh.welded).for_each(|(own, &vertex)| unwelded[vertex as usize] = own);
        let mut stops = FxHashMap::<_, Vec<_>>::default();
        for &(side, vertex) in &self.inserted {
            let [a, b, _] = mesh.points(side);
            let share = (mesh.vertices[vertex as usize] - a).dot(b - a) / a.distance_squared(b);
            stops
                .entry((mesh.face(side), mesh.ends(side)))
                .or_default()
                .push((share, unwelded[vertex as usize]));
        }

        let (old, mut rows) = (take(&mut model.faces), Vec::new());
        let (mut faces, mut ring) = (Elements::default(), Vec::new());
        for face in (0..kept.len()).filter(|&face| kept[face]) {
            let corners = old.corners.range(face);
            for corner in corners.clone() {
                let ends =
                    [corner, if corner + 1 == corners.end { corners.start } else { corner + 1 }];
                let vertices = ends.map(|end| old.corners.items()[end]);
                let mut within = stops
                    .remove(&(face, vertices.map(|it| mesh.welded[it as usize])))
                    .unwrap_or_default();
                within.sort_by(|a, b| a.0.total_cmp(&b.0));
                within.dedup();
                ring.extend([vertices[0]].into_iter().chain(within.iter().map(|stop| stop.1)));
                if !model.corner_attributes.is_empty() {
                    rows.push(corner.into());
                    rows.extend(
                        within
                            .iter()
                            .map(|stop| Blend { ends: ends.map(|end| end as u32), share: stop.0 }),
                    );
                }
            }
            faces.push(ring.drain(..), old.tags[face]);
        }
        model.faces = faces;
        model.corner_attributes = model.corner_attributes.gather(rows.into_iter());
        model.face_attributes =
            model.face_attributes.gather((0..kept.len()).filter(|&face| kept[face]));
    }
}
