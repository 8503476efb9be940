//! From a model and cameras to drawings.

use anyhow::{Result, ensure};

use crate::compose::{Coloring, Edge, Edges, Resolved, Scene, Sort};
use crate::drafting::{Sheet, Spec, single};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::{Model, Tolerance, Up};
use crate::options::Options;
use crate::scene::{Body, Keep, Space, cut, explode, heal};
use crate::view::{Camera, Pose, Unit};

/// A model to be drawn from any number of cameras. What they share is worked out once, by the first
/// [`Self::draw`] that needs it.
pub struct Renderer {
    scene: Scene,
    style: Resolved,
    space: Space,
    up: Up,
    spec: Spec,
    sheet: Option<Sheet>,
    /// For each turntable, its camera before any turn and the bounds of all its frames.
    turntables: Vec<(Camera, Rect)>,
}

impl Renderer {
    /// Prepares a model. Those of the `cameras` that differ only in [`Camera::turn`] will share one
    /// scale, centre and page.
    pub fn new(mut model: Model, options: &Options, cameras: &[Camera]) -> Result<Self> {
        let drafting = &options.drafting;
        let given = |distance| Tolerance { distance, rounded_alike: false };
        let tolerance = options.tolerance.map_or_else(|| model.tolerance(), given);
        let mut style = options.resolved_style();
        style.coloring = Coloring::prepare(&mut model, &style, drafting.section.is_some())?;
        if drafting.explode != 0.0 {
            explode(&mut model, drafting.explode);
        }
        let (space, up) = (Space::of(&model), model.up);
        let spec = spec(&model, &space, options)?;
        let mut body =
            Body::new(model, &space, style.crease_angle).with_tolerance(tolerance, &space);
        // Faces that are only sorted are drawn as the file has them.
        if style.sort == Sort::Exact || style.edges != Edges::NONE || drafting.section.is_some() {
            body = heal(
                body,
                Keep { backs: style.cull, walls: style.wireframe || style.edges.has(Edge::Mesh) },
            );
        }

        let first = cameras.first().copied().unwrap_or_default();
        let mut sheet = None;
        if let Some(how) = drafting.sheet {
            sheet = Some(Sheet::new(&body, &space, &style, first.up.unwrap_or(up), how, &spec)?);
        } else if let Some(section) = drafting.section {
            let pose = first.pose(&space, up, 0.5)?;
            body = cut(&body, &space, section.plane(&space).facing(|at| pose.toward_eye(at)))?;
        }
        let scene = Scene::new(body, &space, &style)?;
        let mut renderer = Self { scene, style, space, up, spec, sheet, turntables: Vec::new() };
        for turned in cameras.iter().filter(|camera| camera.turn != 0.0) {
            let still = Camera { turn: 0.0, ..*turned };
            let extent = renderer.extent(&still)?.union(renderer.own_extent(turned)?);
            renderer.turntables.retain(|(camera, _)| *camera != still);
            renderer.turntables.push((still, extent));
        }
        Ok(renderer)
    }

    /// What had to be left out. Each begins with the model's name.
    pub fn warnings(&self) -> &[String] {
        &self.style.coloring.warnings
    }

    /// Draws the model as a camera sees it.
    pub fn draw(&self, camera: &Camera) -> Result<Drawing> {
        let Self { scene, style, spec, .. } = self;
        match &self.sheet {
            Some(sheet) => sheet.draw(scene, style, spec),
            None => {
                single::draw(scene, style, spec, camera, self.pose(camera)?, self.extent(camera)?)
            }
        }
    }

    fn pose(&self, camera: &Camera) -> Result<Pose> {
        camera.pose(&self.space, self.up, self.scene.radius())
    }

    /// The bounds of the image that a camera's page must hold.
    fn extent(&self, camera: &Camera) -> Result<Rect> {
        let still = Camera { turn: 0.0, ..*camera };
        Ok(match self.turntables.iter().find(|(camera, _)| *camera == still) {
            Some(&(_, extent)) => extent,
            None => self.own_extent(camera)?,
        })
    }

    /// The bounds of the image of the scene and its shadow.
    fn own_extent(&self, camera: &Camera) -> Result<Rect> {
        let pose = self.pose(camera)?;
        Ok(self.scene.extent(&pose).union(self.scene.ground_extent(&self.style, &pose)))
    }
}

fn spec(model: &Model, space: &Space, options: &Options) -> Result<Spec> {
    let Options { page, scale, drafting, .. } = *options;
    let unit_mm = options.unit_mm.or(model.unit_mm).unwrap_or(1.0);
    let scene_mm = space.unit() * unit_mm;
    ensure!(
        scene_mm.is_finite() || !drafting.dimensions,
        Remedy::CheckUnits.because("the model is too large to measure")
    );
    let (title, color) = (options.title.clone(), options.style.line_color);
    let single_sided = model.materials.iter().any(|material| material.single_sided);
    Ok(Spec {
        single_sided,
        drafting,
        page,
        scale,
        title,
        scene_mm,
        unit: Unit::of(unit_mm),
        color,
    })
}
