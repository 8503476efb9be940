//! Removes the corner that is beyond several planes.

use anyhow::{Result, ensure};
use glam::DVec3;

use super::clip::{Clipped, clip, divide};
use super::{Shells, add_cap_materials, add_caps, misses};
use crate::geom::tolerance::COINCIDENT;
use crate::model::{Elements, Model};
use crate::scene::{Body, Plane, Space};

/// Cuts away what is on the side of a body that all `planes` face.
///
/// Every face is divided by every plane, so that those which stay still share their edges.
pub fn cut_away(body: &Body, space: &Space, planes: &[Plane]) -> Result<Body> {
    let first = divide(&body.model, planes[0]).0;
    let divided = body.derived(planes[1..].iter().fold(first, |it, &plane| divide(&it, plane).0));
    let shells = Shells::new(&divided.model, divided.mesh());
    let (mut whole, mut model) = (divided.model.clone(), divided.model.clone());
    let first_cap_material = add_cap_materials(&mut model);
    // For each face, the plane that it closes.
    let mut closes = vec![None; model.faces.tags.len()];
    for (index, &plane) in planes.iter().enumerate() {
        let Clipped { model: left, behind, in_front } = clip(&whole, plane);
        model.positions = left.positions;
        add_caps(&mut model, &whole, &shells, plane, [&behind, &in_front], first_cap_material);
        whole.positions.clone_from(&model.positions);
        closes.resize(model.faces.tags.len(), Some(index));
    }
    for &plane in planes {
        let origins;
        (model, origins) = divide(&model, plane);
        closes = origins.iter().map(|&face| closes[face as usize]).collect();
    }

    // A part that only reaches up to a plane is left as it is.
    let mut reaches = vec![0_u8; whole.parts.len()];
    for (vertices, tag) in whole.faces.iter() {
        for (index, plane) in planes.iter().enumerate() {
            let is_beyond = |&it: &u32| plane.height(whole.positions[it as usize]) > COINCIDENT;
            reaches[tag.part as usize] |= u8::from(vertices.iter().any(is_beyond)) << index;
        }
    }
    let stays = |face: usize| {
        let polygon = model.polygon(face);
        let beyond = |plane: &Plane| polygon.iter().any(|&at| plane.height(at) > COINCIDENT);
        let behind = |plane: &Plane| polygon.iter().any(|&at| plane.height(at) < -COINCIDENT);
        let is_cut =
            reaches[model.faces.tags[face].part as usize].count_ones() == planes.len() as u32;
        match closes[face] {
            // Of planes that coincide, the first has the cap.
            Some(own) => is_cut && planes[..own].iter().all(beyond) && !planes.iter().any(behind),
            None => !is_cut || planes.iter().any(behind),
        }
    };
    let kept = Vec::from_iter((0..closes.len()).filter(|&face| stays(face)));
    let is_gone = |at: DVec3| planes.iter().all(|plane| plane.height(at) > 0.0);
    let left = remainder(&model, &kept, is_gone);
    let uncut = kept.iter().filter(|&&face| closes[face].is_none()).count();
    let is_changed = uncut < closes.iter().filter(|it| it.is_none()).count()
        || body.model.positions.iter().any(|&at| is_gone(at))
        || left.lines.corners.items().len() != model.lines.corners.items().len();
    ensure!(is_changed && !left.is_empty(), misses(space));
    let mut left = body.derived(left);
    left.cut_by.extend(planes);
    Ok(left)
}

/// The `faces` of a model, with its points and the segments of its lines that are not gone.
fn remainder(model: &Model, faces: &[usize], is_gone: impl Fn(DVec3) -> bool) -> Model {
    let mut left = model.subset(|_| false);
    let at = |vertex: u32| model.positions[vertex as usize];
    for &face in faces {
        left.faces.push(model.faces.corners[face].iter().copied(), model.faces.tags[face]);
    }
    left.face_attributes = model.face_attributes.gather(faces.iter().copied());
    let corners = faces.iter().flat_map(|&face| model.faces.corners.range(face));
    left.corner_attributes = model.corner_attributes.gather(corners);
    let add = |to: &mut Elements, vertices: &[u32], fewest: usize, tag| {
        if vertices.len() >= fewest {
            to.push(vertices.iter().copied(), tag);
        }
    };
    for (vertices, tag) in model.lines.iter() {
        let lines = vertices.chunk_by(|&a, &b| !is_gone(at(a).midpoint(at(b))));
        lines.for_each(|line| add(&mut left.lines, line, 2, tag));
    }
    for (vertices, tag) in model.points.iter() {
        let points = Vec::from_iter(vertices.iter().copied().filter(|&it| !is_gone(at(it))));
        add(&mut left.points, &points, 1, tag);
    }
    left
}
