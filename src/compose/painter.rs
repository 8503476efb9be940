//! The inexact sorts: every face whole, in an order that may be wrong.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;

use super::{MOST_GROUPS, Sort, Stage};
use crate::color::Color;
use crate::drawing::{FillGroup, Fills, Layer, Marks, Shape, Stacking};
use crate::geom::Lists;
use crate::geom::convex::area;

/// The faces that one task projects.
const CHUNK: usize = 1 << 11;

/// The layer of a body's faces.
pub fn layer(stage: &Stage) -> Layer {
    let model = &stage.body.scene.model;
    let order = order(stage);
    let part = |card: &Card| stage.body.tag(card.face as usize).part as usize;
    let runs: Vec<_> = order.chunk_by(|a, b| part(a) == part(b)).take(MOST_GROUPS + 1).collect();
    let groups = if runs.len() <= MOST_GROUPS {
        runs.iter().map(|run| group(stage, &model.parts[part(&run[0])].name, run)).collect()
    } else {
        vec![group(stage, "", &order)]
    };
    let stacking =
        if stage.style.sort == Sort::None { Stacking::Unranked } else { Stacking::Ranked };
    let marks = Marks::Fills(Fills {
        groups,
        stacking,
        glass: None,
        outline_width: stage.style.outline_width(),
        banded: false,
    });
    Layer { name: "faces".into(), block: stage.body.block, marks }
}

/// A face on its way to the page.
#[derive(Clone, Copy)]
struct Card {
    depth: f64,
    face: u32,
    color: Color,
}

/// The faces in paint order. Those of equal depth stay in file order.
fn order(stage: &Stage) -> Vec<Card> {
    let Stage { body, style, tones, view, .. } = stage;
    let sign = if style.sort == Sort::Reverse { 1.0 } else { -1.0 };
    let card = |(face, &normal): (usize, &Vec3)| {
        let corners = body.scene.corners(face);
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let front = normal.as_dvec3().dot(view.pose.toward_eye(middle)) > 0.0;
        let band = tones.band(tones.tone(if front { normal } else { -normal }));
        let color = tones.shade(body.face_color(face, style.fill), band);
        let depth = sign * view.pose.homogeneous(middle).1 + 0.0;
        Card {
            depth: if front || !style.cull { depth } else { f64::NAN },
            face: face as u32,
            color,
        }
    };
    let mut cards: Vec<Card> = body.scene.normals.par_iter().enumerate().map(card).collect();
    cards.retain(|card| !card.depth.is_nan());
    if style.sort != Sort::None {
        cards.par_sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth).then(a.face.cmp(&b.face)));
    }
    cards
}

fn group(stage: &Stage, name: &str, cards: &[Card]) -> FillGroup {
    let rings = Lists::with_capacity(cards.len(), 3 * cards.len());
    let mut group = FillGroup { name: name.into(), rings, shapes: Vec::with_capacity(cards.len()) };
    // A few chunks at a time, so that the drawing is never held twice.
    for cards in cards.chunks(4 * CHUNK * rayon::current_num_threads()) {
        let chunks: Vec<_> = cards.par_chunks(CHUNK).map(|cards| project(stage, cards)).collect();
        for (rings, kept) in chunks {
            let shapes =
                kept.iter().zip(group.rings.len() as u32..).map(|(&(color, opacity), ring)| {
                    Shape { color, rings: ring..ring + 1, opacity, hairline: false }
                });
            group.shapes.extend(shapes);
            group.rings.append(rings);
        }
    }
    group
}

/// The rings of the faces that are on the page, and the colour and opacity of each.
fn project(stage: &Stage, cards: &[Card]) -> (Lists<DVec2>, Vec<(Color, f32)>) {
    let body = stage.body;
    // Faces come in no order of memory. In a loop of their own, many loads can be under way at once.
    let polygons: Vec<_> =
        cards.iter().map(|card| body.scene.corners(card.face as usize)).collect();
    let mut rings = Lists::with_capacity(cards.len(), 3 * cards.len());
    let (mut looks, mut ring) = (Vec::with_capacity(cards.len()), Vec::new());
    for (card, corners) in cards.iter().zip(&polygons) {
        stage.view.ring(corners, &mut ring);
        ring.dedup();
        if ring.len() >= 3 {
            if area(&ring) < 0.0 {
                ring.reverse();
            }
            rings.push(ring.iter().copied());
            looks.push((card.color, body.opacity(card.face as usize) as f32));
        }
    }
    (rings, looks)
}
