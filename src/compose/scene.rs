//! All that a picture shows, ready for any number of views.

use anyhow::Result;
use glam::DVec3;

use super::overlays::Axes;
use super::style::Style;
use crate::drawing::Block;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::scene::{Body, Space};
use crate::view::Pose;

/// A model's bodies and its axes.
pub struct Scene {
    /// The model, then the parts that are painted over it.
    pub(super) bodies: Vec<(Body, Block)>,
    pub(super) axes: Option<Axes>,
}

impl Scene {
    /// Sets apart what the style paints on top.
    pub fn new(whole: Body, space: &Space, style: &Style) -> Result<Self> {
        let bodies = if style.on_top.is_empty() {
            vec![(whole, Block::Model)]
        } else {
            let chosen = whole.model.select(&style.on_top);
            let chosen = chosen.map_err(|error| Remedy::CheckOnTop.because(error))?;
            let part =
                |on_top| whole.derived(whole.model.subset(|tag| chosen.contains(tag) == on_top));
            vec![(part(false), Block::Model), (part(true), Block::OnTop)]
        };
        Ok(Self { bodies, axes: style.axes.then(|| Axes::new(space)) })
    }

    /// The bodies that have anything to draw.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().map(|(body, _)| body).filter(|body| !body.model.is_empty())
    }

    /// The model's vertices in scene space, in sets.
    pub fn model_points(&self) -> impl Iterator<Item = &[DVec3]> {
        self.bodies().map(|body| &body.model.positions[..])
    }

    /// The bounds of the image of all that a fitted picture must hold.
    pub fn extent(&self, pose: &Pose) -> Rect {
        let sets = self.model_points().chain(self.axes.iter().map(Axes::points));
        sets.map(|points| pose.extent(points)).fold(Rect::EMPTY, Rect::union)
    }

    /// The radius of a sphere around the scene's origin that holds the model and its axes.
    pub fn radius(&self) -> f64 {
        self.axes.iter().flat_map(Axes::points).map(|point| point.length()).fold(0.5, f64::max)
    }
}
