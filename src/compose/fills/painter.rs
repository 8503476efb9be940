//! The inexact sorts: every face whole, in an order that may be wrong.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;

use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::limits::MOST_GROUPS;
use crate::compose::shade::{Bands, Lighting, Look};
use crate::compose::style::Sort;
use crate::drawing::{FillGroup, Fills, Layer, Marks, Seam, Shape, Stacking};
use crate::geom::Lists;
use crate::geom::convex::area;

/// The faces that one task projects.
const CHUNK: usize = 1 << 11;

/// The layer of a body's faces.
pub fn layer(shown: &BodyView) -> Layer {
    let model = &shown.body.model;
    let order = order(shown);
    let part = |sorted: &Sorted| shown.body.tag(sorted.face as usize).part as usize;
    let runs: Vec<_> = order.chunk_by(|a, b| part(a) == part(b)).take(MOST_GROUPS + 1).collect();
    let groups = if runs.len() <= MOST_GROUPS {
        runs.iter().map(|run| group(shown, &model.parts[part(&run[0])].name, run)).collect()
    } else {
        vec![group(shown, "", &order)]
    };
    let stacking =
        if shown.style.sort == Sort::None { Stacking::Unranked } else { Stacking::Ranked };
    let marks = Marks::Fills(Fills {
        groups,
        stacking,
        glass: None,
        seam: Seam::new(shown.style.outline_width(), false, shown.view.placement.window.max),
    });
    Layer { name: "faces".into(), block: shown.block, marks }
}

/// A face with what it is sorted and painted by.
#[derive(Clone, Copy)]
struct Sorted {
    depth: f64,
    face: u32,
    color: Color,
}

/// The faces in paint order. Those of equal depth stay in file order.
fn order(shown: &BodyView) -> Vec<Sorted> {
    let BodyView { body, style, view: camera, .. } = shown;
    let (pose, lighting) = (&camera.pose, Lighting::new(style, &camera.pose));
    let bands = Bands::new(style);
    let sign = if style.sort == Sort::Reverse { 1.0 } else { -1.0 };
    let sorted = |(face, &normal): (usize, &Vec3)| {
        let corners = body.model.polygon(face);
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let front = normal.as_dvec3().dot(pose.toward_eye(middle)) > 0.0;
        let band = bands.of(lighting.on(if front { normal } else { -normal }).total());
        let color = Look::of_face(body, face, style, band).color(&bands);
        let depth = sign * pose.homogeneous(middle).1 + 0.0;
        Sorted {
            depth: if front || !shown.culls(face) { depth } else { f64::NAN },
            face: face as u32,
            color,
        }
    };
    let mut faces: Vec<Sorted> = body.normals.par_iter().enumerate().map(sorted).collect();
    faces.retain(|sorted| !sorted.depth.is_nan());
    if style.sort != Sort::None {
        faces.par_sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth).then(a.face.cmp(&b.face)));
    }
    faces
}

fn group(shown: &BodyView, name: &str, faces: &[Sorted]) -> FillGroup {
    let rings = Lists::with_capacity(faces.len(), 3 * faces.len());
    let mut group = FillGroup { name: name.into(), rings, shapes: Vec::with_capacity(faces.len()) };
    // A few chunks at a time, so that the drawing is never held twice.
    for faces in faces.chunks(4 * CHUNK * rayon::current_num_threads()) {
        let chunks: Vec<_> = faces.par_chunks(CHUNK).map(|faces| project(shown, faces)).collect();
        for (rings, kept) in chunks {
            let shapes =
                kept.iter().zip(group.rings.len() as u32..).map(|(&(color, opacity), ring)| {
                    Shape { color, rings: ring..ring + 1, opacity, sealed: true }
                });
            group.shapes.extend(shapes);
            group.rings.append(rings);
        }
    }
    group
}

/// The rings of the faces that are on the page, and the colour and opacity of each.
fn project(shown: &BodyView, faces: &[Sorted]) -> (Lists<DVec2>, Vec<(Color, f32)>) {
    let body = shown.body;
    // Faces come in no order of memory. In a loop of their own, many loads can be under way at once.
    let polygons: Vec<_> =
        faces.iter().map(|sorted| body.model.polygon(sorted.face as usize)).collect();
    let mut rings = Lists::with_capacity(faces.len(), 3 * faces.len());
    let (mut looks, mut ring) = (Vec::with_capacity(faces.len()), Vec::new());
    for (sorted, corners) in faces.iter().zip(&polygons) {
        shown.view.ring(corners, &mut ring);
        ring.dedup();
        if ring.len() >= 3 {
            if area(&ring) < 0.0 {
                ring.reverse();
            }
            rings.push(ring.iter().copied());
            looks.push((sorted.color, body.opacity(sorted.face as usize) as f32));
        }
    }
    (rings, looks)
}
