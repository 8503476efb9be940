//! Views of several models side by side, at one scale.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::notes::labels::shortened;
use super::notes::marks::TEXT;
use super::page;
use super::panel::{Panel, largest};
use super::single::{self, Aimed};
use crate::compose::Resolved;
use crate::drawing::{Anchor, Drawing, text_width};
use crate::geom::Rect;
use crate::view::{Camera, Page, Placement};

/// Between views, in millimetres; less in a crowded row.
const GAP: f64 = 5.0;
const LONGEST_CAPTION: usize = 40;

/// A row's measures, in pixels.
struct Row {
    /// For each view, its image of the point that its model stands on, with y down.
    feet: Vec<DVec2>,
    /// Empty, or one for each view.
    captions: Vec<String>,
    font_size: f64,
    gap: f64,
}

/// Draws the views, which share a page and a camera. Their `feet`, in scene space, will be level.
pub fn draw(views: &[Aimed], feet: &[DVec3], style: &Resolved, camera: &Camera) -> Result<Drawing> {
    let (spec, count) = (views[0].spec, views.len() as f64);
    let (room, mm) = (spec.page.most_room()?, spec.millimetre());
    let captioned = views.iter().filter(|_| spec.drafting.labels);
    let captions = Vec::from_iter(captioned.map(|it| shortened(&it.spec.title, LONGEST_CAPTION)));
    let length: f64 = captions.iter().map(|caption| text_width(caption, 1.0)).sum();
    let foot =
        |(view, &foot): (&Aimed, &DVec3)| view.pose.extent(&[foot]).min * DVec2::new(1.0, -1.0);
    let row = Row {
        feet: views.iter().zip(feet).map(foot).collect(),
        font_size: (TEXT * mm).min(0.6 * room.x / length),
        captions,
        gap: (GAP * mm).min(room.x / count / 10.0),
    };

    // Each view is first solved in a cell of its own, where one that crops its model stays.
    let width = spec.page.size.map(|size| size.x).or(spec.page.width).unwrap_or(room.x);
    let size = spec.page.size.unwrap_or(DVec2::new(width, width / count + row.below()));
    let cell = DVec2::new(size.x / count - row.gap, size.y - row.below()).max(DVec2::ONE);
    let mut panels = Vec::new();
    for (index, view) in views.iter().enumerate() {
        let placement =
            Page { size: Some(cell), ..Page::default() }.fit(camera, view.extent, None)?;
        let shift = DVec2::X * (index as f64 * (cell.x + row.gap) + row.gap / 2.0);
        let window = Rect { min: shift, max: shift + cell };
        let placement = Placement { origin: placement.origin + shift, window, ..placement };
        panels.push(view.panel(style, placement, index + 1 == views.len())?);
    }
    let (mut size, mut baseline) = (size, cell.y + row.below() / 2.0);
    if !camera.crops() {
        let most = room.max_element()
            / views.iter().map(|it| it.extent.size().max_element()).fold(1e-9, f64::max);
        let filling =
            || largest(most, |scale| row.lay_out(&panels, scale).0.size().cmple(room).all());
        let scale = single::chosen_scale(spec, filling)?;
        let (bounds, origins) = row.lay_out(&panels, scale);
        let extent = Rect::around([bounds.min, bounds.max].map(|it| it.with_y(-it.y) / scale));
        let whole = spec.page.fit(
            &Camera { target: None, ..*camera },
            extent,
            spec.scale.map(|_| scale),
        )?;
        for (panel, origin) in panels.iter_mut().zip(origins) {
            panel.move_to(Placement {
                origin: whole.origin + origin * whole.scale / scale,
                ..whole
            });
        }
        size = whole.window.max;
        baseline = whole.origin.y + bounds.max.y * whole.scale / scale - 0.6 * row.font_size;
    }
    page::draw(&panels, size, style, spec, spec.page.physical || spec.scale.is_some(), |notes| {
        for (caption, panel) in row.captions.iter().zip(&panels) {
            let at = panel.drawing(panel.view.placement).centre().with_y(baseline);
            notes.text(caption, at, Anchor::Middle, row.font_size / mm);
        }
    })
}

impl Row {
    /// The height of the captions.
    fn below(&self) -> f64 {
        if self.captions.is_empty() { 0.0 } else { 2.0 * self.font_size }
    }

    /// The bounds of the row at a scale, and where each view's camera axis is.
    fn lay_out(&self, panels: &[Panel], scale: f64) -> (Rect, Vec<DVec2>) {
        let (mut whole, mut origins, mut left) = (Rect::EMPTY, Vec::new(), 0.0);
        for (index, panel) in panels.iter().enumerate() {
            let mut bounds = panel.bounds(scale);
            if let Some(caption) = self.captions.get(index) {
                let (middle, half) =
                    (panel.extent.centre().x * scale, text_width(caption, self.font_size) / 2.0);
                (bounds.min.x, bounds.max.x) =
                    (bounds.min.x.min(middle - half), bounds.max.x.max(middle + half));
            }
            let origin = DVec2::new(left - bounds.min.x, -self.feet[index].y * scale);
            whole = whole.union(Rect { min: bounds.min + origin, max: bounds.max + origin });
            left = whole.max.x + self.gap;
            origins.push(origin);
        }
        whole.max.y += self.below();
        (whole, origins)
    }
}
