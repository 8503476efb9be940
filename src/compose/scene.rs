//! All that a picture shows, ready for any number of views.

use anyhow::Result;
use glam::DVec3;

use super::ground;
use super::light::{BodyLight, SharedLight};
use super::overlays::Axes;
use super::resolved::Resolved;
use super::style::Style;
use crate::drawing::Block;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::scene::{Body, Floor, Space};
use crate::view::Pose;

/// A model's bodies and its axes.
pub struct Scene {
    /// The model, then the parts that are painted over it.
    pub(super) bodies: Vec<(Body, Block)>,
    /// The model in one piece, where it is not among the `bodies` but must cast a shadow on the ground.
    pub(super) whole: Option<Body>,
    /// For each of the `bodies`, and then for the `whole`.
    lights: [SharedLight; 3],
    pub(super) axes: Option<Axes>,
    /// Points that the page must hold too, such as the ends of trails.
    pub guides: Vec<DVec3>,
    /// What the page is fitted to instead.
    pub frame: Option<Box<Scene>>,
}

impl Scene {
    /// Sets apart what the style paints on top.
    pub fn new(whole: Body, space: &Space, style: &Style) -> Result<Self> {
        let (bodies, whole) = if style.on_top.is_empty() {
            (vec![(whole, Block::Model)], None)
        } else {
            let chosen = whole.model.select(&style.on_top);
            let chosen = chosen.map_err(|error| Remedy::CheckOnTop.because(error))?;
            let part =
                |on_top| whole.derived(whole.model.subset(|tag| chosen.contains(tag) == on_top));
            (
                vec![(part(false), Block::Model), (part(true), Block::OnTop)],
                style.ground.then_some(whole),
            )
        };
        Ok(Self {
            bodies,
            whole,
            lights: Default::default(),
            axes: style.axes.then(|| Axes::new(space)),
            guides: Vec::new(),
            frame: None,
        })
    }

    /// The bodies that have anything to draw.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().map(|(body, _)| body).filter(|body| !body.model.is_empty())
    }

    /// The model's vertices in scene space, in sets.
    pub fn model_points(&self) -> impl Iterator<Item = &[DVec3]> {
        self.bodies().map(|body| &body.model.positions[..])
    }

    /// What the page is fitted to.
    pub fn fitted(&self) -> &Self {
        self.frame.as_deref().unwrap_or(self)
    }

    /// The bounds of the image of the shadows on the ground.
    pub fn ground_extent(&self, style: &Resolved, pose: &Pose) -> Rect {
        let whole = if self.whole.is_some() { self.bodies.len() } else { 0 };
        ground::extent(self.body(whole), &self.light(whole, style, pose), style, pose)
    }

    /// One of the `bodies`, or beyond them the `whole`.
    fn body(&self, index: usize) -> &Body {
        let mut all = self.bodies.iter().map(|(body, _)| body).chain(&self.whole);
        all.nth(index).expect("a body of the scene")
    }

    /// The light on such a body in a view.
    pub(super) fn light<'a>(
        &'a self,
        index: usize,
        style: &'a Resolved,
        pose: &Pose,
    ) -> BodyLight<'a> {
        let sets = self.model_points().chain(self.frame.iter().flat_map(|it| it.model_points()));
        let floor = style.ground.then(|| Floor::under(sets.flatten(), pose.upright));
        let floor = floor.flatten().filter(|floor| floor.faces(|point| pose.toward_eye(point)));
        BodyLight::new(self.body(index), &self.lights[index], style, pose, floor)
    }

    /// The bounds of the image of all that a fitted picture must hold.
    pub fn extent(&self, pose: &Pose) -> Rect {
        let fitted = self.fitted();
        let sets = fitted.model_points().chain(self.axes.iter().map(Axes::points));
        sets.chain([&fitted.guides[..]])
            .map(|points| pose.extent(points))
            .fold(Rect::EMPTY, Rect::union)
    }

    /// The radius of a sphere around the scene's origin that holds the model, its axes and guides.
    pub fn radius(&self) -> f64 {
        let points = self.axes.iter().flat_map(Axes::points).chain(&self.fitted().guides);
        points.map(|point| point.length()).fold(0.5, f64::max)
    }
}
