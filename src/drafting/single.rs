//! One view on a page of its own.

use anyhow::{Result, ensure};

use super::notes::dimensions::Dimension;
use super::notes::{centre_lines, holes};
use super::page;
use super::panel::Panel;
use super::spec::Spec;
use crate::compose::{Hidden, Resolved, Scene};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::view::{Camera, Placement, Pose, Scale, View};

/// A scene before a camera.
pub struct Aimed<'a> {
    pub scene: &'a Scene,
    pub spec: &'a Spec,
    pub pose: Pose,
    /// The bounds of the image that the page must hold.
    pub extent: Rect,
}

impl<'a> Aimed<'a> {
    /// The view with its notes. The `last` on a page has those that explain them all.
    pub(super) fn panel(
        &self,
        style: &'a Resolved,
        placement: Placement,
        last: bool,
    ) -> Result<Panel<'a>> {
        let Self { scene, spec, pose, extent } = *self;
        ensure!(
            spec.scale.is_none() || !pose.perspective,
            Remedy::DropScale.because("a perspective view has no true scale")
        );
        let mut panel = Panel::new(scene, style, spec, View { pose, placement }, extent);
        if spec.drafting.dimensions {
            panel.dimensions = Dimension::all(scene, &pose, spec);
        }
        if spec.drafting.holes {
            let (mut notes, table) = holes::plan(scene, &[pose], spec);
            (panel.holes, panel.hole_table) = (notes.swap_remove(0), table);
            if !pose.perspective && style.hidden != Hidden::Hide {
                panel.axes = centre_lines::find(scene);
            }
        }
        panel.color_bar = style.coloring.bar().filter(|_| last);
        panel.call_out(last);
        Ok(panel)
    }
}

/// Draws what a camera sees.
pub fn draw(view: &Aimed, style: &Resolved, camera: &Camera) -> Result<Drawing> {
    let spec = view.spec;
    let mut placement = spec.page.fit(camera, view.extent, None)?;
    // Parts that have left the frame may yet be on the page, once notes have made room.
    if view.scene.frame.is_some() && !camera.crops() {
        placement.scale /= 2.0;
        placement.origin = placement.origin.midpoint(placement.window.centre());
    }
    let mut panel = view.panel(style, placement, true)?;
    if spec.drafting.labels {
        panel.label();
    }
    // Labels name what this very placement shows, so one that crops the model must stay.
    if spec.scale.is_some() || (panel.has_notes() && !camera.crops()) {
        let pixels = chosen_scale(spec, || panel.filling(spec.page.most_room()?))?;
        panel.move_to(spec.page.fit(
            camera,
            panel.extent_at(pixels),
            spec.scale.map(|_| pixels),
        )?);
    } else {
        panel.move_to(spec.page.fit(camera, view.extent, None)?);
    }
    let size = panel.view.placement.window.max;
    page::draw(&[panel], size, style, spec, spec.page.physical || spec.scale.is_some(), |_| {})
}

/// The true scale if one is asked for, and else that which is `filling` the page. Both are in pixels.
pub(super) fn chosen_scale(spec: &Spec, filling: impl Fn() -> Result<f64>) -> Result<f64> {
    Ok(match (spec.scale, spec.page.largest()) {
        (None, _) => filling()?,
        (Some(scale), None) => scale.0 * spec.full_size()?,
        (Some(scale), Some(_)) => {
            let full_size = spec.full_size()?;
            scale.within(Scale(filling()? / full_size))?.0 * full_size
        }
    })
}
