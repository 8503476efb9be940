//! From a model and cameras to drawings.

use anyhow::{Result, ensure};

use crate::compose::{Figure, Style};
use crate::drafting::{Brief, Drafting, Panel, Sheet};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::{Model, Up};
use crate::scene::{Space, cut, explode};
use crate::view::{Camera, Page, Placement, Pose, Scale, Unit, View};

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
    /// Sheets, sections, dimensions and labels.
    pub drafting: Drafting,
}

/// A model prepared once, to be drawn from any number of cameras.
pub struct Renderer {
    figure: Figure,
    options: Options,
    space: Space,
    up: Up,
    brief: Brief,
    sheet: Option<Sheet>,
    /// For each turntable, its camera before any turn and the bounds of all its frames.
    turntables: Vec<(Camera, Rect)>,
}

impl Renderer {
    /// Prepares a model. Those of the `cameras` that differ only in [`Camera::turn`] will share one
    /// scale, centre and page.
    pub fn new(mut model: Model, options: &Options, cameras: &[Camera]) -> Result<Self> {
        let Options { page, ref style, drafting, .. } = *options;
        if drafting.explode != 0.0 {
            explode(&mut model, drafting.explode);
        }
        let (space, up) = (Space::of(&model), model.up);
        let unit_mm = options.unit_mm.or(model.unit_mm).unwrap_or(1.0);
        let (scene_mm, unit) = (space.unit() * unit_mm, Unit::of(unit_mm));
        let brief = Brief {
            drafting,
            page,
            title: options.title.clone(),
            scene_mm,
            unit,
            color: style.line_color,
        };
        ensure!(
            scene_mm.is_finite() || !drafting.dimensions,
            Remedy::CheckUnits.because("the model is too large to measure")
        );
        let first = cameras.first().copied().unwrap_or_default();
        let sheet =
            drafting.sheet.map(|how| Sheet::new(&model, &space, style, &first, how, &brief));
        let sheet = sheet.transpose()?;
        if let Some(section) = drafting.section.filter(|_| sheet.is_none()) {
            let pose = first.pose(&space, up, 0.5)?;
            let plane = section.plane(&space).facing(|point| pose.toward_eye(point));
            model = cut(model, &space, plane)?;
        }
        let figure = Figure::new(model, &space, style)?;
        let mut renderer =
            Self { figure, options: options.clone(), space, up, brief, sheet, turntables: vec![] };
        for turned in cameras.iter().filter(|camera| camera.turn != 0.0) {
            let still = Camera { turn: 0.0, ..*turned };
            let extent =
                renderer.extent(&still)?.union(renderer.figure.extent(&renderer.pose(turned)?));
            renderer.turntables.retain(|(camera, _)| *camera != still);
            renderer.turntables.push((still, extent));
        }
        Ok(renderer)
    }

    /// Draws the model as a camera sees it.
    pub fn draw(&self, camera: &Camera) -> Result<Drawing> {
        let Options { page, style, scale, .. } = &self.options;
        if let Some(sheet) = &self.sheet {
            return sheet.draw(&self.figure, style, &self.brief, *scale);
        }
        let (pose, extent) = (self.pose(camera)?, self.extent(camera)?);
        ensure!(
            scale.is_none() || !pose.perspective,
            Remedy::DropScale.because("a perspective view has no true scale")
        );
        let bare = View { pose, placement: page.fit(camera, extent, None)? };
        let panel = Panel::single(&self.brief, &self.figure, bare, extent);
        // Labels name what this very placement shows, so one that crops the model must stay.
        let crops = camera.eye.is_some() || camera.zoom > 1.0;
        let as_it_is = scale.is_none() && (crops || !panel.has_notes());
        let placement = if as_it_is { bare.placement } else { self.place(camera, &panel)? };
        style.check(placement.window.max)?;
        let mut layers = self.figure.draw(View { pose, placement }, style.hidden);
        layers.extend(panel.layers(placement));
        Ok(Drawing {
            size: placement.window.max,
            physical: page.physical || scale.is_some(),
            plotter: style.plotter(),
            background: style.background,
            layers,
        })
    }

    fn pose(&self, camera: &Camera) -> Result<Pose> {
        camera.pose(&self.space, self.up, self.figure.radius())
    }

    /// The bounds of the image that a camera's page must hold.
    fn extent(&self, camera: &Camera) -> Result<Rect> {
        let still = Camera { turn: 0.0, ..*camera };
        Ok(match self.turntables.iter().find(|(camera, _)| *camera == still) {
            Some(&(_, extent)) => extent,
            None => self.figure.extent(&self.pose(camera)?),
        })
    }

    /// Fits a view with its notes on a page, at the true scale if one is asked for.
    fn place(&self, camera: &Camera, panel: &Panel) -> Result<Placement> {
        let Options { page, scale, .. } = &self.options;
        let full_size = || self.brief.full_size();
        let filling = || panel.filling(page.most_room()?);
        let pixels = match (scale, page.size) {
            (None, _) => filling()?,
            (Some(scale), None) => scale.0 * full_size()?,
            (Some(scale), Some(_)) => {
                scale.within(Scale(filling()? / full_size()?))?.0 * full_size()?
            }
        };
        page.fit(camera, panel.extent_at(pixels), scale.map(|_| pixels))
    }
}
