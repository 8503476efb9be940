//! Makes parts of the connected pieces of a model that has none.

use glam::DVec3;

use super::mesh_of;
use crate::geom::Sets;
use crate::model::{Model, Part};
use crate::scene::mesh::Mesh;
use crate::scene::section::Shells;
use crate::scene::space::Space;

/// Cavities are matched with their solids only while there are no more pairs to try.
const MOST_PAIRS: usize = 100_000_000;

/// Splits the only part of a model, or if `by_member` that of each member that has only one.
/// The pieces are numbered, and still answer to the part's names.
pub fn split_into_pieces(model: &mut Model, by_member: bool) {
    let used = model.used_parts();
    let parts = Vec::from_iter((0..used.len() as u32).filter(|&part| used[part as usize]));
    let member = |part: &u32| by_member.then(|| model.parts[*part as usize].member);
    let alone = parts.chunk_by(|a, b| member(a) == member(b)).filter(|run| run.len() == 1);
    for part in Vec::from_iter(alone.map(|run| run[0])) {
        let own = model.subset(|tag| tag.part == part);
        let (of_face, count) = pieces(&own, &mesh_of(&own, &Space::of(&own)));
        if count < 2 {
            continue;
        }
        let (whole, first) = (model.parts[part as usize].clone(), model.parts.len() as u32);
        let stem = if whole.name.is_empty() { "piece" } else { &whole.name };
        model.parts.extend((1..=count).map(|number| Part {
            member: whole.member,
            ..Part::new(&format!("{stem} {number}"), whole.names().map(String::as_str))
        }));
        let tags = model.faces.tags.iter_mut().filter(|tag| tag.part == part);
        tags.zip(of_face).for_each(|(tag, piece)| tag.part = first + piece);
    }
}

/// The piece of each face, and how many there are. A solid is a piece with its cavities, even where
/// it touches another; open surfaces are one with all that they share a vertex with.
fn pieces(model: &Model, mesh: &Mesh) -> (Vec<u32>, usize) {
    let shells = Shells::new(model, mesh);
    let shell_of = |triangle: usize| {
        shells.of_face[mesh.triangles[triangle].face as usize].unwrap_or(0) as usize
    };
    let count = shells.list.len();
    let (mut sets, mut volumes) = (Sets::new(count), vec![0.0; count]);
    let mut first_at = vec![None; mesh.vertices.len()];
    for (index, triangle) in mesh.triangles.iter().enumerate() {
        let shell = shell_of(index);
        let [a, b, c] = mesh.corners(index).map(|it| it - shells.list[shell].bounds[0]);
        volumes[shell] += a.cross(b).dot(c);
        for vertex in triangle.corners {
            let other = *first_at[vertex as usize].get_or_insert(shell);
            if !(shells.list[shell].is_solid() && shells.list[other].is_solid()) {
                sets.join(shell, other);
            }
        }
    }
    let solids = (0..count).filter(|&shell| shells.list[shell].is_solid());
    let (cavities, filled): (Vec<_>, Vec<_>) = solids.partition(|&shell| volumes[shell] < 0.0);
    let holds =
        |[min, max]: [DVec3; 2], [low, high]: [DVec3; 2]| (min.cmple(low) & high.cmple(max)).all();
    for &cavity in cavities.iter().take(MOST_PAIRS / filled.len().max(1)) {
        let around = |it: &&usize| holds(shells.list[**it].bounds, shells.list[cavity].bounds);
        let smallest =
            filled.iter().filter(around).min_by(|&&a, &&b| volumes[a].total_cmp(&volumes[b]));
        smallest.into_iter().for_each(|&solid| sets.join(cavity, solid));
    }

    // In the order of the file. A face without area goes with the one before.
    let (mut numbers, mut found, mut last) = (vec![None; count], 0, 0);
    let of_face = shells.of_face.iter().map(|shell| {
        if let Some(shell) = shell {
            last = *numbers[sets.root(*shell as usize)].get_or_insert(found);
            found = found.max(last + 1);
        }
        last
    });
    (of_face.collect(), found as usize)
}
