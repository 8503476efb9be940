//! Faces that have the same corners as another.
//!
//! Wound alike, the later stands for both. Wound against each other in one part, they are either the
//! two sides of a surface, which needs only one, or the wall between two cells of a solid, as in a
//! tetrahedral mesh, which needs neither.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fragments::Fragments;
use super::repair::Repair;
use crate::geom::Sets;
use crate::scene::body::Body;

/// The doubles that a picture has a use for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keep {
    /// Both sides of a surface, because backs are not drawn.
    pub backs: bool,
    /// The walls between cells, because the mesh itself is drawn.
    pub walls: bool,
}

pub fn drop(body: &Body, keep: Keep) -> Repair {
    let Some(all) = &Fragments::new(body) else { return Repair::default() };
    let mut suspects: Vec<_> = all.suspects.par_iter().map(|&it| (all.vertices(it), it)).collect();
    suspects.par_sort_unstable();
    let groups = || suspects.chunk_by(|a, b| a.0.is_some() && a.0 == b.0);

    let part = |fragment| all.tag(fragment).part;
    let alike = |a, b| body.normals[all.face(a)].dot(body.normals[all.face(b)]) > 0.0;
    let opaque = |fragment| body.is_opaque(all.face(fragment));
    let covers = |later: u32, earlier: u32| {
        // Glass does not cover another material.
        (opaque(later) || all.tag(later).material == all.tag(earlier).material)
            && (alike(later, earlier) || !(keep.backs || body.is_single_sided(all.face(later))))
    };
    let successive = groups().flat_map(|group| group.windows(2)).map(|two| [two[0].1, two[1].1]);
    let covered = successive.filter(|&[earlier, later]| covers(later, earlier));
    let copied = copied_parts(body, covered.map(|both| (both.map(part), all.size(both[0]))));

    let (mut dropped, mut pairs, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    let mut kept: Vec<u32> = Vec::new();
    for group in groups() {
        let mut latest_first: SmallVec<[u32; 4]> = group.iter().rev().map(|it| it.1).collect();
        latest_first.sort_by_key(|&fragment| part(fragment));
        for of_part in latest_first.chunk_by(|&a, &b| part(a) == part(b)) {
            kept.clear();
            for &fragment in of_part {
                let doubled =
                    kept.iter().any(|&later| alike(later, fragment) && covers(later, fragment));
                let spare = doubled || copied[part(fragment) as usize];
                if spare { &mut dropped } else { &mut kept }.push(fragment);
            }
            match kept[..] {
                [later, earlier] if !alike(later, earlier) => pairs.push([earlier, later]),
                _ => singles.extend(&kept),
            }
        }
    }
    for (&[earlier, later], role) in pairs.iter().zip(roles(all, &pairs, &singles)) {
        match (role.in_surface, role.in_solid) {
            (false, true) if opaque(earlier) && opaque(later) && !keep.walls => {
                dropped.extend([earlier, later])
            }
            (_, false) if covers(later, earlier) => dropped.push(earlier),
            _ => {}
        }
    }
    let faces = dropped.into_iter().flat_map(|fragment| all.faces(fragment));
    Repair { dropped: faces.collect(), ..Repair::default() }
}

/// For each part, whether a later one has just the same faces. `covered` gives a part, one that covers
/// some of its triangles, and how many.
fn copied_parts(body: &Body, covered: impl Iterator<Item = ([u32; 2], usize)>) -> Vec<bool> {
    let mut shared = FxHashMap::<_, usize>::default();
    covered
        .filter(|([a, b], _)| a < b)
        .for_each(|(parts, count)| *shared.entry(parts).or_default() += count);
    let (mut sizes, mut copied) =
        (vec![0; body.model.parts.len()], vec![false; body.model.parts.len()]);
    body.mesh()
        .triangles
        .iter()
        .for_each(|it| sizes[body.tag(it.face as usize).part as usize] += 1);
    for (parts, count) in shared {
        copied[parts[0] as usize] |= parts.map(|part| sizes[part as usize]) == [count; 2];
    }
    copied
}

/// What the edges of some connected pairs say that they are.
#[derive(Clone, Copy, Default)]
struct Role {
    /// Somewhere they end, or go on as a single face.
    in_surface: bool,
    /// Somewhere they stand on a closed surface of single faces.
    in_solid: bool,
}

/// The role of each pair of opposed fragments. `singles` are the others at crowded edges.
fn roles(all: &Fragments, pairs: &[[u32; 2]], singles: &[u32]) -> Vec<Role> {
    let sides = |fragment| {
        let part = all.tag(fragment).part;
        all.border(fragment).map(move |[a, b]| [a.min(b), a.max(b), part])
    };
    // Each edge, with the number of a pair or none for a single.
    let of_pairs = pairs
        .par_iter()
        .enumerate()
        .flat_map_iter(|(pair, faces)| sides(faces[0]).map(move |edge| (edge, Some(pair as u32))));
    let mut uses: Vec<_> = of_pairs.collect();
    if !uses.is_empty() {
        uses.extend(singles.iter().flat_map(|&face| sides(face)).map(|edge| (edge, None)));
    }
    uses.par_sort_unstable();
    let (mut sets, mut roles) = (Sets::new(pairs.len()), vec![Role::default(); pairs.len()]);
    for edge in uses.chunk_by(|a, b| a.0 == b.0) {
        let Some(last) = edge[edge.len() - 1].1.map(|pair| pair as usize) else { continue };
        let singles = edge.partition_point(|it| it.1.is_none());
        edge.iter().flat_map(|it| it.1).for_each(|pair| sets.join(pair as usize, last));
        roles[last].in_surface |= singles % 2 == 1 || edge.len() == 1;
        roles[last].in_solid |= singles % 2 == 0 && singles > 0;
    }
    for pair in 0..pairs.len() {
        let (own, root) = (roles[pair], &mut roles[sets.root(pair)]);
        root.in_surface |= own.in_surface;
        root.in_solid |= own.in_solid;
    }
    (0..pairs.len()).map(|pair| roles[sets.root(pair)]).collect()
}
