//! Turns what is seen into the layers of a drawing.

mod axes;
mod body;
mod candidates;
mod caps;
mod dots;
mod edges;
mod grain;
mod hatch;
mod landmarks;
mod lines;
mod network;
mod painter;
mod paints;
mod regions;
mod smooth;
mod stage;
mod style;
mod tone;
mod tour;

use anyhow::Result;
use glam::DVec3;

pub use landmarks::Landmark;
pub use style::{Edge, Edges, Fill, Hidden, Shading, Sort, Style};

use crate::drawing::{Block, Layer};
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::Model;
use crate::scene::{Mesh, Scene, Space};
use crate::view::{Pose, View};
use axes::Axes;
use body::Body;
use network::Network;
use stage::Stage;

/// Where lines or sorted faces would need more groups than this, they are not grouped by part.
const MOST_GROUPS: usize = 10_000;

/// A model prepared for any number of views in one style.
pub struct Figure {
    style: Style,
    /// The model, then the parts that are painted over it.
    bodies: Vec<Body>,
    axes: Option<Axes>,
}

impl Figure {
    /// Does the work that no view changes.
    pub fn new(model: Model, space: &Space, style: &Style) -> Result<Self> {
        let models = if style.on_top.is_empty() {
            vec![(model, Block::Model)]
        } else {
            let chosen =
                model.select(&style.on_top).map_err(|error| Remedy::CheckOnTop.because(error))?;
            let rest = model.subset(|tag| !chosen.contains(tag));
            vec![(rest, Block::Model), (model.subset(|tag| chosen.contains(tag)), Block::OnTop)]
        };
        let body = |(model, block)| Body::new(model, block, space, style);
        let bodies = models.into_iter().map(body).collect();
        Ok(Self { style: style.clone(), bodies, axes: style.axes.then(|| Axes::new(space)) })
    }

    /// The model's vertices in scene space, in sets.
    pub fn model_points(&self) -> impl Iterator<Item = &[DVec3]> {
        let drawn = self.bodies.iter().filter(|body| !body.is_empty());
        drawn.map(|body| &body.scene.model.positions[..])
    }

    /// The model's faces, and their mesh where the style has needed one.
    pub fn meshes(&self) -> impl Iterator<Item = (&Scene, &Mesh)> {
        self.bodies.iter().filter_map(|body| Some((&body.scene, body.mesh.as_ref()?)))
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

    /// The layers of one view, in paint order. What becomes of `hidden` lines may differ by view.
    pub fn draw(&self, view: View, hidden: Hidden) -> Vec<Layer> {
        let style = Style { hidden, ..self.style.clone() };
        let stages = &Vec::from_iter(self.bodies.iter().map(|body| Stage::new(body, view, &style)));
        let (mut layers, strokes) = rayon::join(
            || stages.iter().flat_map(fills).collect::<Vec<_>>(),
            || self.strokes(stages),
        );
        layers.extend(strokes);
        layers.extend((0..stages.len()).filter_map(|i| dots::layer(&stages[i], &stages[i + 1..])));
        layers.extend(self.axes.iter().map(|axes| axes.labels(&stages[0].view)));
        layers.sort_by_key(|layer| layer.block);
        layers
    }

    fn strokes(&self, stages: &[Stage]) -> Vec<Layer> {
        let mut network = Network::new(&stages[0].body.scene.model.parts, self.style.plotter());
        let mut layers = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let above = &stages[index + 1..];
            layers.extend(hatch::layer(stage, above));
            layers.extend(caps::layer(stage, above));
            lines::add_edges(&mut network, stage, above);
            if self.style.wireframe {
                lines::add_wireframe(&mut network, stage, above);
            }
        }
        if let Some(axes) = &self.axes {
            axes.add_lines(&mut network, stages);
        }
        layers.extend(network.layers());
        layers
    }
}

/// The layers of a stage's filled faces.
fn fills(stage: &Stage) -> Vec<Layer> {
    match stage.visibility.as_ref().zip(stage.seen.as_ref()) {
        _ if !stage.style.is_filled() => Vec::new(),
        Some((visibility, seen)) if stage.style.sort == Sort::Exact => {
            regions::layers(stage, visibility, seen)
        }
        _ => vec![painter::layer(stage)],
    }
}
