//! A model's points, as dots in order of depth.

use glam::{DVec2, IVec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::limits::MOST_RUNS;
use crate::compose::occluder::{Occluder, Overpaint};
use crate::compose::shade::of_vertex;
use crate::drawing::{Dots, Layer, Marks};

/// The layer of the points whose centres are seen, if there are any.
pub fn layer(shown: &BodyView, above: &Overpaint) -> Option<Layer> {
    let BodyView { body, style, view, .. } = shown;
    let model = &body.model;
    if model.points.tags.is_empty() {
        return None;
    }
    let occluder = &Occluder::of(shown);
    let mut seen: Vec<(f64, DVec2, Color)> = (0..model.points.tags.len())
        .into_par_iter()
        .flat_map(|set| {
            model.points.corners[set].par_iter().filter_map(move |&vertex| {
                let point = view.point(model.positions[vertex as usize])?;
                let hidden = occluder.hides_point(point) || above.covers(point.truncate());
                let color = of_vertex(model, vertex, model.points.tags[set], style);
                (!hidden).then_some((point.z, point.truncate(), color.unwrap_or(style.line_color)))
            })
        })
        .collect();
    seen.par_sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut dots: Vec<_> = seen.into_iter().map(|(_, at, color)| (at, color)).collect();
    if runs(&dots) > MOST_RUNS {
        dots = regroup(&dots, style.point_size);
    }
    let marks =
        (!dots.is_empty()).then_some(Marks::Dots(Dots { diameter: style.point_size, dots }))?;
    Some(Layer { name: "points".into(), block: shown.block, marks })
}

fn runs(dots: &[(DVec2, Color)]) -> usize {
    dots.chunk_by(|a, b| a.1 == b.1).count()
}

/// Brings dots of one colour together without changing the order of any two that overlap, and
/// rounds colours only as far as it then must.
fn regroup(dots: &[(DVec2, Color)], diameter: f64) -> Vec<(DVec2, Color)> {
    // A dot's level is above that of every earlier dot near it.
    let mut highest = FxHashMap::<IVec2, u32>::default();
    let mut levelled: Vec<(u32, Color, DVec2)> = (dots.iter())
        .map(|&(at, color)| {
            let cell = (at / diameter).as_ivec2();
            let around =
                (0..9).filter_map(|i| highest.get(&(cell + IVec2::new(i % 3 - 1, i / 3 - 1))));
            let level = around.max().map_or(0, |level| level + 1);
            highest.insert(cell, level);
            (level, color, at)
        })
        .collect();
    let mut bits = 0;
    loop {
        levelled.par_sort_by_cached_key(|&(level, color, _)| (level, color.rounded(bits)));
        let dots: Vec<_> =
            levelled.iter().map(|&(_, color, at)| (at, color.rounded(bits))).collect();
        if runs(&dots) <= MOST_RUNS || bits == 6 {
            return dots;
        }
        bits += 1;
    }
}
