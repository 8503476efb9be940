//! A scene in one view, and the layers that it gives.

use glam::DVec3;

use super::body_view::BodyView;
use super::fills::{self, dots};
use super::ground;
use super::landmarks::{self, Landmark};
use super::lines::{self, Network, caps, curves, form, hatch};
use super::occluder::{Occluder, Overpaint};
use super::overlays::{self, Axes};
use super::part_map::PartMap;
use super::resolved::Resolved;
use super::scene::Scene;
use super::style::Fill;
use crate::drawing::{Block, Layer};
use crate::geom::Rect;
use crate::geom::tolerance::SPECK;
use crate::view::{Placement, View};
use crate::visibility::{Spans, stretches};

/// A scene as one view sees it. What has been solved is kept.
pub struct SceneView<'a> {
    /// In paint order; at least one.
    bodies: Vec<BodyView<'a>>,
    /// The model in one piece, for the ground, if that is not the first of the `bodies`.
    whole: Option<BodyView<'a>>,
    axes: Option<&'a Axes>,
    style: &'a Resolved,
}

impl<'a> SceneView<'a> {
    /// Solves nothing yet.
    pub fn new(scene: &'a Scene, style: &'a Resolved, view: View) -> Self {
        let shown = |index, body, block| {
            BodyView::new(body, block, style, view, scene.light(index, style, &view.pose))
        };
        let bodies =
            scene.bodies.iter().enumerate().map(|(i, (body, block))| shown(i, body, *block));
        let whole = scene.whole.as_ref().map(|body| shown(scene.bodies.len(), body, Block::Model));
        Self { bodies: bodies.collect(), whole, axes: scene.axes.as_ref(), style }
    }

    /// Puts the same view elsewhere on the page.
    pub fn move_to(&mut self, placement: Placement) {
        self.bodies.iter_mut().chain(&mut self.whole).for_each(|body| body.move_to(placement));
    }

    /// One landmark for each name whose faces are seen.
    pub fn landmarks(&self) -> Vec<Landmark> {
        landmarks::find(self.painted_over())
    }

    /// Where parts are seen within `drawing`, each by its `key`.
    pub fn part_map(&self, drawing: Rect, key: &dyn Fn(u32) -> Option<u32>) -> PartMap {
        PartMap::new(self.painted_over(), self.bodies[0].view.placement, drawing, key)
    }

    /// Whether the model hides a scene point.
    pub fn hides(&self, point: DVec3) -> bool {
        let hides = |point| self.bodies.iter().any(|body| Occluder::of(body).hides_point(point));
        self.bodies[0].view.point(point).is_some_and(hides)
    }

    /// The stretches of a scene segment that are on the page, and that the model does not hide.
    pub fn unhidden(&self, ends: [DVec3; 2]) -> Vec<[DVec3; 2]> {
        let view = &self.bodies[0].view;
        let length = |[from, to]: [DVec3; 2]| (to - from).truncate().length();
        let Some(ends) = view.segment(ends).filter(|&ends| length(ends) > SPECK) else {
            return Vec::new();
        };
        let hidden: Spans = self.bodies.iter().map(|body| Occluder::of(body).hides(ends)).collect();
        (stretches(hidden.iter(), length(ends)).into_iter())
            .filter(|span| !hidden.covers([span[0].midpoint(span[1]); 2]))
            .map(|span| span.map(|share| view.unproject(ends[0].lerp(ends[1], share))))
            .collect()
    }

    /// The view's layers, in paint order.
    pub fn layers(&self) -> Vec<Layer> {
        let bodies: Vec<_> = self.painted_over().collect();
        let fillers: Vec<_> = self.bodies.iter().filter_map(fills::Filler::new).collect();
        let (mut layers, strokes) = rayon::join(
            || fillers.iter().flat_map(fills::Filler::layers).collect::<Vec<_>>(),
            || self.strokes(&bodies),
        );
        let whole = self.whole.as_ref().unwrap_or(&self.bodies[0]);
        layers.splice(..0, ground::layer(whole, &self.bodies));
        layers.extend(strokes);
        layers.extend(bodies.iter().filter_map(|(body, above)| dots::layer(body, above)));
        layers.extend(self.axes.map(|axes| axes.labels(&self.bodies[0].view)));
        layers.sort_by_key(|layer| layer.block);
        layers
    }

    /// Each body, with what is painted over it.
    fn painted_over(&self) -> impl Iterator<Item = (&BodyView<'a>, Overpaint<'_>)> {
        (self.bodies.iter().enumerate())
            .map(|(i, body)| (body, Overpaint::by(&self.bodies[i + 1..])))
    }

    fn strokes(&self, bodies: &[(&BodyView, Overpaint)]) -> Vec<Layer> {
        let line_work = self.style.for_plotter || self.style.fill == Fill::None;
        let mut network =
            Network::new(&self.bodies[0].body.model.parts, line_work, self.style.line_width);
        let mut layers = Vec::new();
        for (body, above) in bodies {
            layers.extend(hatch::layer(body, above));
            layers.extend(caps::layer(body, above));
            lines::add_edges(&mut network, body, above);
            lines::add_isolines(&mut network, body, above);
            if self.style.wireframe {
                overlays::add_wireframe(&mut network, body, above);
            }
        }
        if let Some(axes) = self.axes {
            axes.add_lines(&mut network, &self.bodies);
        }
        let drawn = network.layers();
        let forms = bodies.iter().filter_map(|(body, above)| form::layer(body, above, &drawn));
        layers.extend(
            forms.map(|it| if self.style.draws_curves() { curves::smoothed(it) } else { it }),
        );
        layers.extend(drawn);
        layers
    }
}
