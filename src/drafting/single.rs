//! One view on a page of its own.

use anyhow::{Result, ensure};

use super::notes::dimensions::Dimension;
use super::page;
use super::panel::Panel;
use super::spec::Spec;
use crate::compose::{Resolved, Scene};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::view::{Camera, Placement, Pose, Scale, View};

/// Draws what a camera sees from `pose`, on a page that holds the image `extent`.
pub fn draw(
    scene: &Scene,
    style: &Resolved,
    spec: &Spec,
    camera: &Camera,
    pose: Pose,
    extent: Rect,
) -> Result<Drawing> {
    ensure!(
        spec.scale.is_none() || !pose.perspective,
        Remedy::DropScale.because("a perspective view has no true scale")
    );
    let view = View { pose, placement: spec.page.fit(camera, extent, None)? };
    let mut panel = Panel::new(scene, style, spec, view, extent);
    panel.color_bar = style.coloring.bar();
    if spec.drafting.dimensions {
        panel.dimensions = Dimension::all(scene, &pose, spec);
    }
    if spec.drafting.labels {
        panel.label();
    }
    // Labels name what this very placement shows, so one that crops the model must stay.
    let crops = camera.eye.is_some() || camera.zoom > 1.0;
    if spec.scale.is_some() || (panel.has_notes() && !crops) {
        panel.move_to(place(&panel, spec, camera)?);
    }
    page::draw(&[panel], style, spec, spec.page.physical || spec.scale.is_some(), |_| {})
}

/// Fits a view with its notes on a page, at the true scale if one is asked for.
fn place(panel: &Panel, spec: &Spec, camera: &Camera) -> Result<Placement> {
    let Spec { page, scale, .. } = spec;
    let filling = || panel.filling(page.most_room()?);
    let pixels = match (scale, page.size) {
        (None, _) => filling()?,
        (Some(scale), None) => scale.0 * spec.full_size()?,
        (Some(scale), Some(_)) => {
            let full_size = spec.full_size()?;
            scale.within(Scale(filling()? / full_size))?.0 * full_size
        }
    };
    page.fit(camera, panel.extent_at(pixels), scale.map(|_| pixels))
}
