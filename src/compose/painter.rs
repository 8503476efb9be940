//! The inexact sorts: every face whole, in an order that may be wrong.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::{MOST_GROUPS, Sort, Stage};
use crate::drawing::{FillGroup, Fills, Layer, Marks, Shape, Stacking};
use crate::geom::convex::area;

/// The faces that one task projects.
const CHUNK: usize = 1 << 14;

/// The layer of a body's faces.
pub fn layer(stage: &Stage) -> Layer {
    let model = &stage.body.scene.model;
    let order = order(stage);
    let part = |face: &u32| stage.body.tag(*face as usize).part as usize;
    let runs: Vec<_> = order.chunk_by(|a, b| part(a) == part(b)).take(MOST_GROUPS + 1).collect();
    let groups = if runs.len() <= MOST_GROUPS {
        runs.iter().map(|run| group(stage, &model.parts[part(&run[0])].name, run)).collect()
    } else {
        vec![group(stage, "", &order)]
    };
    let stacking =
        if stage.style.sort == Sort::None { Stacking::Unranked } else { Stacking::Ranked };
    let marks = Marks::Fills(Fills { groups, stacking, glass: None });
    Layer { name: "faces".into(), block: stage.body.block, marks }
}

/// The faces in paint order. Those of equal depth stay in file order.
fn order(stage: &Stage) -> Vec<u32> {
    let scene = &stage.body.scene;
    let faces = 0..scene.normals.len() as u32;
    let sign = match stage.style.sort {
        Sort::None => return faces.collect(),
        Sort::Reverse => 1.0,
        Sort::Average | Sort::Exact => -1.0,
    };
    let mut keyed: Vec<(f64, u32)> = (faces.into_par_iter())
        .map(|face| {
            let corners = scene.corners(face as usize);
            let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
            (sign * stage.view.pose.homogeneous(middle).1 + 0.0, face)
        })
        .collect();
    keyed.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    keyed.iter().map(|&(_, face)| face).collect()
}

fn group(stage: &Stage, name: &str, faces: &[u32]) -> FillGroup {
    let chunks: Vec<_> = faces.par_chunks(CHUNK).map(|faces| project(stage, faces)).collect();
    let mut group = FillGroup { name: name.into(), ..FillGroup::default() };
    for chunk in chunks {
        let offset = group.rings.len() as u32;
        let moved = |shape: Shape| Shape {
            rings: shape.rings.start + offset..shape.rings.end + offset,
            ..shape
        };
        group.shapes.extend(chunk.shapes.into_iter().map(moved));
        group.rings.append(chunk.rings);
    }
    group
}

fn project(stage: &Stage, faces: &[u32]) -> FillGroup {
    let Stage { body, style, tones, view, .. } = stage;
    let mut group = FillGroup::default();
    for face in faces.iter().map(|&face| face as usize) {
        let (corners, normal) = (body.scene.corners(face), body.scene.normals[face]);
        let mut ring: SmallVec<[DVec2; 4]> =
            view.polygon(&corners).iter().map(|p| p.truncate()).collect();
        ring.dedup();
        if ring.len() < 3 {
            continue;
        }
        let front = normal.as_dvec3().dot(view.pose.toward_eye(corners[0])) > 0.0;
        if style.cull && !front {
            continue;
        }
        if area(&ring) < 0.0 {
            ring.reverse();
        }
        let band = tones.band(tones.tone(if front { normal } else { -normal }));
        let index = group.rings.len() as u32;
        group.rings.push(ring);
        group.shapes.push(Shape {
            color: tones.shade(body.face_color(face, style.fill), band),
            rings: index..index + 1,
            opacity: body.opacity(face) as f32,
            hairline: false,
        });
    }
    group
}
