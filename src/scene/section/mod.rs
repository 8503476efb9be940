//! Cuts a model by planes, and caps what was solid.

mod clip;
mod cutaway;
mod plane;
mod shells;
mod slice;
mod solid;

use anyhow::{Result, ensure};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_shape::int::area::Area;

pub use plane::Section;
pub use slice::{Loop, Slice};

use crate::error::{Error, Remedy};
use crate::geom::tolerance::COINCIDENT;
use crate::model::{Material, Model, Tag};
use crate::scene::body::Body;
use crate::scene::plane::Plane;
use crate::scene::space::Space;
use clip::{Clipped, Trace, clip};
pub(super) use shells::Shells;
use solid::{Chart, Region, combine, solids};

/// Cuts away the side of a body that `plane` faces. `space` is for the error.
///
/// Caps get copies of the materials that were cut, marked as such, and come last among the faces.
pub fn cut(body: &Body, space: &Space, plane: Plane) -> Result<Body> {
    let whole = &body.model;
    ensure!(
        whole.positions.iter().any(|&position| plane.height(position) >= -COINCIDENT),
        misses(space)
    );

    let (Clipped { mut model, behind, in_front }, shells) =
        rayon::join(|| clip(whole, plane), || Shells::new(whole, body.mesh()));
    ensure!(!model.is_empty(), misses(space));
    let first_cap_material = add_cap_materials(&mut model);
    add_caps(&mut model, whole, &shells, plane, [&behind, &in_front], first_cap_material);
    let mut left = body.derived(model);
    left.cut_by.push(plane);
    Ok(left)
}

fn misses(space: &Space) -> Error {
    let [min, max] =
        space.bounds.map(|corner| corner.as_vec3().to_array().map(|it| it.to_string()).join(","));
    Remedy::MoveSection.because(format!(
        "the section does not pass through the model, which reaches from {min} to {max}"
    ))
}

/// Gives each material a copy for caps, and says which is the first of those.
fn add_cap_materials(model: &mut Model) -> u32 {
    let caps =
        Vec::from_iter(model.materials.iter().map(|it| Material { cap: true, ..it.clone() }));
    model.materials.extend(caps);
    model.materials.len() as u32 / 2
}

/// Adds to `model` the faces that close `whole` in a plane, given its outlines behind and in front.
fn add_caps(
    model: &mut Model,
    whole: &Model,
    shells: &Shells,
    plane: Plane,
    [behind, in_front]: [&[Trace]; 2],
    first_cap_material: u32,
) {
    let traces = [behind, in_front].concat();
    let mut chart = Chart::new(plane, model, &traces);
    let numbered = || traces.iter().enumerate();
    let (kept, removed) = rayon::join(
        || solids(whole, shells, &chart, numbered().take(behind.len())),
        || solids(whole, shells, &chart, numbered().skip(behind.len())),
    );
    // Where parts overlap the later cap shows, which should be the smaller.
    let mut kept = Vec::from_iter(kept);
    kept.sort_by_cached_key(|(_, (_, region))| std::cmp::Reverse(region.area_two().abs()));
    for (tag, (face, region)) in kept {
        let first_face = model.faces.tags.len();
        let of_part = Tag { material: 0, ..tag }..=Tag { material: u32::MAX, ..tag };
        let beyond = removed.range(of_part).flat_map(|(_, (_, region))| region.concat());
        let (rings, beyond) = (region.concat(), Vec::from_iter(beyond));
        // What is solid only behind the plane was not cut: it is a face that lay in the plane.
        let cap = Tag { material: tag.material + first_cap_material, ..tag };
        for (tag, how) in [(tag, OverlayRule::Difference), (cap, OverlayRule::Intersect)] {
            let region = combine(&rings, &beyond, how, FillRule::NonZero);
            add_faces(model, &mut chart, &region, tag);
        }
        // Colours of its own vertices would show a cap's triangles as streaks.
        let mut own = whole.face_attributes.gather([face].into_iter());
        let color = whole.face_color(face).or(whole.vertex_color(whole.faces.corners[face][0]));
        own.colors = color.into_iter().collect();
        let caps = own.gather((first_face..model.faces.tags.len()).map(|_| 0_u32));
        model.face_attributes.append(first_face, &caps);
    }
}

/// Fills a region of the chart with triangles that face the way the plane does.
fn add_faces(model: &mut Model, chart: &mut Chart, region: &Region, tag: Tag) {
    for polygon in region {
        let points = polygon.concat();
        let flat: Vec<_> = points.iter().map(|point| [point.x, point.y].map(f64::from)).collect();
        let holes = polygon.iter().scan(0, |start, ring| {
            *start += ring.len();
            Some(*start)
        });
        let holes: Vec<usize> = holes.take(polygon.len() - 1).collect();
        let mut corners = Vec::new();
        earcut::Earcut::new().earcut_slice(&flat, &holes, &mut corners);
        // Slivers have no trustworthy normal, and would show as creases.
        earcut::refine(&mut corners, &flat);
        for triangle in corners.as_chunks::<3>().0 {
            let vertices = triangle.map(|corner| chart.vertex(model, points[corner]));
            model.faces.push(vertices, tag);
        }
    }
}
