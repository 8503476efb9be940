//! The overlay of the mesh.

use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::compose::lines::{Network, THIN, Tracer, pen};
use crate::compose::occluder::Overpaint;
use crate::compose::style::Hidden;
use crate::drawing::{Block, Dash};

/// Adds the mesh as an overlay, with its hidden parts dashed.
pub fn add_wireframe(network: &mut Network, shown: &BodyView, above: &Overpaint) {
    let mut ink = |name, dash| network.ink(name, Block::Wireframe, pen(shown.style, THIN, dash));
    let (solid, dashed) = (ink("wireframe", Dash::Solid), ink("wireframe hidden", Dash::Dashed));
    let tracer = Tracer {
        wanted: Edges::NONE.with(Edge::Mesh, true),
        hidden: Hidden::Dashed,
        kind_inks: [solid; Edge::ALL.len()],
        polyline_ink: solid,
        hidden_ink: dashed,
    };
    tracer.draw(network, shown, above, false);
}
