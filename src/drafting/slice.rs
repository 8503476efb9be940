//! A slice on a page of its own, at true scale.

use anyhow::Result;
use glam::{DVec2, DVec3};

use super::spec::Spec;
use crate::compose::{Resolved, slice};
use crate::drawing::Drawing;
use crate::geom::Rect;
use crate::model::Up;
use crate::scene::{Body, Section, Slice, Space};
use crate::view::{Camera, Placement, Scale, View};

/// Draws the loops in which a plane cuts a body, seen square on from the front, the right or above.
pub fn draw(
    body: &Body,
    space: &Space,
    section: Section,
    up: Up,
    style: &Resolved,
    spec: &Spec,
) -> Result<Drawing> {
    let usual = Camera::default().pose(space, up, 0.5)?;
    let plane = section.only_plane(space)?.facing(|at| usual.toward_eye(at));
    let DVec3 { x, y, z } = up.upright() * plane.normal + 0.0;
    let (azimuth, elevation) = (x.atan2(z).to_degrees(), y.atan2(x.hypot(z)).to_degrees());
    let camera = Camera { azimuth, elevation, ..Camera::default() };
    let pose = camera.pose(space, up, 0.5)?;
    let slice = Slice::new(body, space, plane)?;

    let (full_size, scale) = (spec.full_size()?, spec.scale.unwrap_or(Scale(1.0)));
    let pixels = scale.0 * full_size;
    let corners = Vec::from_iter(slice.pieces.iter().flat_map(|piece| &piece[0]).map(|it| it.0));
    let placed = |extent: Rect| -> Result<Placement> {
        if spec.page.size.is_some() {
            let filling = (spec.page.most_room()? / extent.size()).min_element();
            scale.within(Scale(filling / full_size))?;
        }
        spec.page.fit(&camera, extent, Some(pixels))
    };
    // Arcs reach beyond the corners.
    let rough = placed(pose.extent(&corners))?;
    let Rect { min, max } = slice::paths(&slice, &View { pose, placement: rough }).bounds();
    let image = |at: DVec2| (at - rough.origin) / pixels * DVec2::new(1.0, -1.0);
    let placement = placed(Rect::around([min, max].map(image)))?;
    Ok(Drawing {
        size: placement.window.max,
        physical: true,
        model_mm: Some(spec.scene_mm / pixels),
        plotter: true,
        background: style.background,
        layers: vec![slice::layer(slice::paths(&slice, &View { pose, placement }), style)],
        ..Drawing::default()
    })
}
