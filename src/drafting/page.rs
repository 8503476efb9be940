//! Panels on a page. Every drawing is made here.

use anyhow::Result;
use glam::DVec2;
use rayon::prelude::*;

use super::blank;
use super::notes::marks::Notes;
use super::panel::Panel;
use super::spec::Spec;
use crate::compose::Resolved;
use crate::drawing::{Drawing, Layer, Marks};
use crate::view::View;
use crate::warning::Warning;

/// Draws panels that are in their places on one page, with their notes and what `frame` adds.
pub fn draw(
    panels: &[Panel],
    size: DVec2,
    style: &Resolved,
    spec: &Spec,
    physical: bool,
    frame: impl FnOnce(&mut Notes),
) -> Result<Drawing> {
    style.check(size)?;
    // The first makes what the others share.
    let mut layers = panels[0].shown.layers();
    layers.par_extend(panels[1..].par_iter().flat_map_iter(|panel| panel.shown.layers()));
    let mut layers = merged(layers);
    let mut warnings = Vec::from_iter(blank::warning(&layers, &panels[0].view, style, spec));
    warnings.extend(panels.iter().any(Panel::loses_moved_part).then_some(Warning::MovedOffPage));
    let lacks_holes = spec.drafting.holes && panels.iter().all(|panel| panel.holes.is_empty());
    warnings.extend(lacks_holes.then_some(Warning::NoHoles));

    let mut notes = Notes::new(spec);
    panels.iter().for_each(|panel| panel.add_centre_lines(&mut notes));
    panels.iter().for_each(|panel| _ = panel.annotate(panel.view.placement, &mut notes));
    frame(&mut notes);
    layers.extend(notes.layers());
    let (plotter, background) = (style.for_plotter, style.background);
    let model_mm = model_mm(&panels[0].view, spec);
    Ok(Drawing { size, physical, model_mm, plotter, background, layers, warnings })
}

/// The millimetres of the model to a pixel, if the page has one such scale and it is not absurd.
fn model_mm(view: &View, spec: &Spec) -> Option<f64> {
    let one_scale = spec.drafting.sheet.is_none() && !view.pose.perspective;
    Some(spec.scene_mm / view.placement.scale).filter(|mm| one_scale && (1e-9..1e9).contains(mm))
}

/// Joins the layers that several views have in common, so that each kind of mark has one.
fn merged(layers: Vec<Layer>) -> Vec<Layer> {
    let pen =
        |layer: &Layer| if let Marks::Strokes(it) = &layer.marks { Some(it.pen) } else { None };
    let mut merged: Vec<Layer> = Vec::new();
    for mut layer in layers {
        let own = pen(&layer);
        let namesake = merged
            .iter_mut()
            .find(|it| it.name == layer.name && it.block == layer.block && pen(it) == own);
        match (namesake.map(|it| &mut it.marks), &mut layer.marks) {
            (Some(Marks::Strokes(all)), Marks::Strokes(more)) => {
                all.groups.append(&mut more.groups)
            }
            (Some(Marks::Dots(all)), Marks::Dots(more)) => all.dots.append(&mut more.dots),
            (Some(Marks::Text(all)), Marks::Text(more)) => all.append(more),
            (Some(Marks::Fills(all)), Marks::Fills(more))
                if all.glass.is_none() && more.glass.is_none() =>
            {
                all.groups.append(&mut more.groups);
            }
            _ => merged.push(layer),
        }
    }
    merged.sort_by_key(|layer| (layer.block, !matches!(layer.marks, Marks::Fills(_))));
    merged
}
