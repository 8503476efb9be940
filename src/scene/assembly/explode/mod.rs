//! Moves a model's parts clear of one another, along the directions in which they come apart.
//!
//! The model is taken apart piece by piece, after Li, Agrawala, Curless and Salesin (2008), and then
//! set out in the opposite order.

mod axes;
mod blocking;
mod order;

use glam::{DMat3, DVec3};

use self::order::{Removal, direction};
use super::{NOWHERE, mesh_of, middle, union};
use crate::model::Model;
use crate::scene::space::Space;

/// More parts than this, such as the crumbs of a scan, only spread from the centre.
const MOST_PARTS: usize = 2000;
/// The gap at a factor of 1, as a share of the diagonal of the smaller of two parts.
const GAP: f64 = 0.4;

/// How far each part moves. The gaps between parts are in proportion to `factor`.
pub fn offsets(model: &Model, factor: f64) -> Vec<DVec3> {
    let (space, count) = (Space::of(model), model.parts.len());
    let mut boxes = vec![NOWHERE; count];
    for (tag, own) in model.bounds_by_tag() {
        let all = &mut boxes[tag.part as usize];
        *all = union(*all, own.map(|corner| space.place(corner)));
    }
    let offsets = match boxes.iter().filter(|it| it[0].is_finite()).count() {
        ..2 => vec![DVec3::ZERO; count],
        2..=MOST_PARTS => {
            let mesh = mesh_of(model, &space);
            let tags = mesh.triangles.iter().map(|it| model.faces.tags[it.face as usize]);
            let part_of = Vec::from_iter(tags.map(|tag| tag.part));
            let axes = axes::find(&mesh, &part_of, count);
            let links = blocking::links(&mesh, &part_of, count, &axes);
            let turned = Vec::from_iter(axes.iter().map(|&turn| turned_boxes(model, &space, turn)));
            set_out(&order::removals(&links, &boxes, &axes), &boxes, &axes, &turned, factor)
        }
        _ => boxes.into_iter().map(|own| middle(own) * factor).collect(),
    };
    offsets.into_iter().map(|offset| offset * space.unit()).collect()
}

/// The box of each part after a turn of scene space.
fn turned_boxes(model: &Model, space: &Space, turn: DMat3) -> Vec<[DVec3; 2]> {
    let points = Vec::from_iter(model.positions.iter().map(|&it| turn * space.place(it)));
    let mut boxes = vec![NOWHERE; model.parts.len()];
    for (corners, tag) in model.elements().into_iter().flat_map(|elements| elements.iter()) {
        let own = &mut boxes[tag.part as usize];
        corners.iter().for_each(|&vertex| *own = union(*own, [points[vertex as usize]; 2]));
    }
    boxes
}

/// Places the parts, last removed first. Each starts from its holders and goes its way until it is
/// clear of those already placed. `turned` has the boxes along each axis. The largest part stays.
fn set_out(
    removals: &[Removal],
    boxes: &[[DVec3; 2]],
    axes: &[DMat3],
    turned: &[Vec<[DVec3; 2]>],
    factor: f64,
) -> Vec<DVec3> {
    let mut offsets = vec![DVec3::ZERO; boxes.len()];
    let Some((root, rest)) = removals.split_last() else { return offsets };
    let diagonal = |part: usize| boxes[part][0].distance(boxes[part][1]);
    for (index, Removal { part, way, holders }) in rest.iter().enumerate().rev() {
        offsets[*part] = match holders.len() {
            0 => (middle(boxes[*part]) - middle(boxes[root.part])) * factor,
            count => holders.iter().map(|&it| offsets[it]).sum::<DVec3>() / count as f64,
        };
        // With z along the way.
        let placed = |part: usize| {
            let [min, max] = turned[way / 2][part].map(|it| it + axes[way / 2] * offsets[part]);
            if way % 2 == 0 { [min, max] } else { [min.with_z(-max.z), max.with_z(-min.z)] }
        };
        let [min, max] = placed(*part);
        // For each part in its path, how far it may go before it meets that, and must to be past it.
        let mut stretches = Vec::from_iter(removals[index + 1..].iter().filter_map(|other| {
            let [low, high] = placed(other.part);
            let in_line = (min.cmplt(high) & low.cmplt(max)).bitmask() & 3 == 3;
            let gap = factor * GAP * diagonal(*part).min(diagonal(other.part));
            (in_line || holders.contains(&other.part)).then_some([
                low.z - max.z,
                high.z - min.z,
                gap,
            ])
        }));
        stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut distance = 0.0_f64;
        for [meets, passes, gap] in stretches {
            // What was attached passes all in its path, so that the order of assembly shows.
            if !holders.is_empty() || (meets <= distance && distance <= passes) {
                distance = distance.max(passes.max(0.0) + gap);
            }
        }
        offsets[*part] += direction(axes, *way) * distance;
    }
    let size = |part: usize| (boxes[part][1] - boxes[part][0]).element_product();
    let largest = removals.iter().map(|it| it.part).max_by(|&a, &b| size(a).total_cmp(&size(b)));
    let still = offsets[largest.unwrap_or(root.part)];
    offsets.into_iter().map(|offset| offset - still).collect()
}
