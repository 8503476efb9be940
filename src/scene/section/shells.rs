//! A mesh's connected surfaces, and which of them hold something.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::geom::{Lists, Sets, polygon_normal};
use crate::model::Model;
use crate::scene::mesh::{Mesh, Side};

/// The share of a surface's area that may be missing before it is a skin and no longer a solid.
/// Scans have holes, and exports have cracks; a cup or a pipe is far more open.
const LARGEST_OPENING: f64 = 0.04;

/// How many triangles of a shell are tried to tell whether it lies within another.
const PROBES: usize = 24;

/// The connected surfaces of a mesh. Closed ones of different parts stay apart where they touch.
pub struct Shells<'a> {
    mesh: &'a Mesh,
    /// The shell of each face; `None` where it has no area.
    pub of_face: Vec<Option<u32>>,
    /// What is known of each shell.
    pub list: Vec<Shell>,
    triangles: Lists<u32>,
}

/// A connected surface.
#[derive(Clone)]
pub struct Shell {
    /// The least and greatest corner of its bounding box.
    pub bounds: [DVec3; 2],
    /// Whether all its faces are wound the same way.
    pub oriented: bool,
    area: f64,
    opening: f64,
}

impl Shell {
    /// Whether it is closed enough to have an inside.
    pub fn is_solid(&self) -> bool {
        self.opening <= LARGEST_OPENING * self.area
    }
}

impl<'a> Shells<'a> {
    /// Finds the shells of a model's mesh.
    pub fn new(model: &Model, mesh: &'a Mesh) -> Self {
        let Links { sets, rim, twisted } = Links::new(model, mesh);
        let (numbers, shell_count) = sets.numbered();
        let bounds = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        let mut shells = Self {
            mesh,
            of_face: vec![None; model.faces.tags.len()],
            list: vec![Shell { bounds, oriented: true, area: 0.0, opening: 0.0 }; shell_count],
            triangles: Lists::grouped(shell_count, numbers.iter().copied().zip(0..)),
        };
        for (triangle, &number) in numbers.iter().enumerate() {
            shells.of_face[mesh.triangles[triangle].face as usize] = Some(number);
            let corners @ [a, b, c] = shells.corners(triangle as u32);
            let Shell { bounds: [min, max], area, .. } = &mut shells.list[number as usize];
            (*min, *max) = (min.min(a).min(b).min(c), max.max(a).max(b).max(c));
            *area += polygon_normal(&corners).length() / 2.0;
        }
        for side in twisted {
            shells.list[numbers[side.triangle()] as usize].oriented = false;
        }
        for (side, area) in openings(mesh, &rim) {
            shells.list[numbers[side.triangle()] as usize].opening += area;
        }
        shells
    }

    fn corners(&self, triangle: u32) -> [DVec3; 3] {
        self.mesh.corners(triangle as usize)
    }

    /// Whether points from all over the shell `inner` are within the shell `outer`.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        // No edge or face of a real model is likely to lie along this.
        const RAY: DVec3 = DVec3::new(0.573_461_9, 0.318_742_3, 0.754_681_7);
        let within = |point: DVec3| {
            let pierced = self.triangles[outer].iter().filter(|&&triangle| {
                let [a, b, c] = self.corners(triangle).map(|corner| corner - point);
                let volume = a.cross(b).dot(c);
                [a.cross(b), b.cross(c), c.cross(a)].iter().all(|side| side.dot(RAY) * volume > 0.0)
            });
            pierced.count() % 2 == 1
        };
        let triangles = &self.triangles[inner];
        let probes = triangles.iter().step_by(triangles.len().div_ceil(PROBES));
        probes.map(|&triangle| self.corners(triangle).iter().sum::<DVec3>() / 3.0).all(within)
    }
}

/// How the triangles of a mesh hang together.
struct Links {
    sets: Sets,
    /// The sides that no other closes.
    rim: Vec<Side>,
    /// A side of each edge whose faces are wound against each other.
    twisted: Vec<Side>,
}

impl Links {
    fn new(model: &Model, mesh: &Mesh) -> Self {
        let count = mesh.triangles.len();
        let (mut sets, mut rim, mut twisted) = (Sets::new(count), Vec::new(), Vec::new());
        let tags = &model.faces.tags;
        let part = |side: &Side| tags[mesh.triangles[side.triangle()].face as usize].part;
        let mut join = |sides: &[Side]| {
            sides.iter().for_each(|side| sets.join(side.triangle(), sides[0].triangle()));
            let along = sides.iter().filter(|&&side| mesh.ends(side) == mesh.ends(sides[0]));
            match sides.len() - along.count() {
                against if 2 * against == sides.len() => {}
                _ if sides.len() % 2 == 1 => rim.push(sides[0]),
                _ => twisted.push(sides[0]),
            }
        };
        let mut unpaired = Vec::new();
        let sides = (0..3 * count).map(|side| Side::new(side / 3, side % 3));
        for mut sides in sides.filter(|&side| mesh.is_last(side)).map(|side| mesh.edge(side)) {
            // One solid is often saved as several groups, each of them open.
            sides.sort_unstable_by_key(part);
            for of_part in sides.chunk_by(|a, b| part(a) == part(b)) {
                if of_part.len() % 2 == 0 { join(of_part) } else { unpaired.extend(of_part) }
            }
            if !unpaired.is_empty() {
                join(&unpaired);
                unpaired.clear();
            }
        }
        // The patches on both sides of a crack share its ends, if no edge.
        let mut first_at = FxHashMap::default();
        for side in &rim {
            for vertex in mesh.ends(*side) {
                sets.join(side.triangle(), *first_at.entry(vertex).or_insert(side.triangle()));
            }
        }
        Self { sets, rim, twisted }
    }
}

/// A side of each connected rim, and the area that the rim spans. That of a crack is zero.
fn openings(mesh: &Mesh, rim: &[Side]) -> impl Iterator<Item = (Side, f64)> {
    let ends = |side: Side| mesh.ends(side).map(|vertex| vertex as usize);
    let mut sets = Sets::new(mesh.vertices.len());
    rim.iter().for_each(|&side| sets.join(ends(side)[0], ends(side)[1]));
    let mut spans = FxHashMap::default();
    for &side in rim {
        let root = sets.root(ends(side)[0]);
        let [a, b] = ends(side).map(|vertex| mesh.vertices[vertex] - mesh.vertices[root]);
        spans.entry(root).or_insert((side, DVec3::ZERO)).1 += a.cross(b);
    }
    spans.into_values().map(|(side, span)| (side, span.length() / 2.0))
}
