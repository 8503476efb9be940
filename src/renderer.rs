//! From a model and cameras to drawings.

use anyhow::{Result, ensure};

use crate::compose::{Figure, Style};
use crate::drawing::Drawing;
use crate::geom::Rect;
use crate::model::{Model, Up};
use crate::scene::Frame;
use crate::view::{Camera, PIXELS_PER_MM, Page, Pose, Scale, View};

/// All that decides a picture, but for the camera.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The page.
    pub page: Page,
    /// How the model is drawn.
    pub style: Style,
    /// The true scale; by default the drawing fills the page.
    pub scale: Option<Scale>,
    /// The length of one model unit in millimetres; by default what the file says, or else 1.
    pub unit_mm: Option<f64>,
    /// The model's name, for title blocks.
    pub title: String,
}

/// A model prepared once, to be drawn from any number of cameras.
pub struct Renderer {
    figure: Figure,
    options: Options,
    frame: Frame,
    up: Up,
    /// Page pixels for each unit of scene space at scale 1:1.
    full_size: f64,
    /// For each turntable, its camera before any turn and the bounds of all its frames.
    turntables: Vec<(Camera, Rect)>,
}

impl Renderer {
    /// Prepares a model. Those of the `cameras` that differ only in [`Camera::turn`] will share one
    /// scale, centre and page.
    pub fn new(model: Model, options: &Options, cameras: &[Camera]) -> Result<Self> {
        let (frame, up) = (Frame::of(&model), model.up);
        let full_size =
            frame.unit() * options.unit_mm.or(model.unit_mm).unwrap_or(1.0) * PIXELS_PER_MM;
        let figure = Figure::new(model, &frame, &options.style)?;
        let mut renderer =
            Self { figure, options: options.clone(), frame, up, full_size, turntables: vec![] };
        for turned in cameras.iter().filter(|camera| camera.turn != 0.0) {
            let still = Camera { turn: 0.0, ..*turned };
            let extent =
                renderer.extent(&still)?.union(renderer.own_extent(&renderer.pose(turned)?));
            renderer.turntables.retain(|(camera, _)| *camera != still);
            renderer.turntables.push((still, extent));
        }
        Ok(renderer)
    }

    /// Draws the model as a camera sees it.
    pub fn draw(&self, camera: &Camera) -> Result<Drawing> {
        let Options { page, style, scale, .. } = &self.options;
        let (pose, extent) = (self.pose(camera)?, self.extent(camera)?);
        let placement = page.fit(camera, extent, self.true_scale(&pose, extent)?)?;
        let stages = self.figure.stages(View { pose, placement });
        Ok(Drawing {
            size: placement.window.max,
            physical: page.physical || scale.is_some(),
            plotter: style.plotter(),
            background: style.background,
            layers: self.figure.layers(&stages),
        })
    }

    fn pose(&self, camera: &Camera) -> Result<Pose> {
        camera.pose(&self.frame, self.up, self.figure.radius())
    }

    fn own_extent(&self, pose: &Pose) -> Rect {
        self.figure.points().map(|points| pose.extent(points)).fold(Rect::EMPTY, Rect::union)
    }

    /// The bounds of the image that a camera's page must hold.
    fn extent(&self, camera: &Camera) -> Result<Rect> {
        let still = Camera { turn: 0.0, ..*camera };
        Ok(match self.turntables.iter().find(|(camera, _)| *camera == still) {
            Some(&(_, extent)) => extent,
            None => self.own_extent(&self.pose(camera)?),
        })
    }

    /// Page pixels for each unit of the image, if a true scale is asked for.
    fn true_scale(&self, pose: &Pose, extent: Rect) -> Result<Option<f64>> {
        let Some(scale) = self.options.scale else { return Ok(None) };
        ensure!(!pose.perspective, "a perspective view has no true scale; leave out --scale");
        if let Some(size) = self.options.page.size {
            let fitting =
                (self.options.page.room(size)? / extent.size()).min_element() / self.full_size;
            ensure!(
                scale.0 <= fitting * (1.0 + 1e-9),
                "the drawing does not fit the page at {scale}; the largest standard scale that does is --scale {}",
                Scale(fitting).standard()
            );
        }
        Ok(Some(scale.0 * self.full_size))
    }
}
