//! The overlay of the mesh.

use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::compose::line_kind::LineKind;
use crate::compose::lines::{Network, Role, Tracer};
use crate::compose::occluder::Overpaint;
use crate::compose::style::Hidden;
use crate::drawing::{Block, Dash, Pen};

/// Adds the mesh as an overlay.
pub fn add_wireframe(network: &mut Network, shown: &BodyView, above: &Overpaint) {
    let (pen, hidden) = (shown.style.pen(LineKind::Wireframe), shown.style.hidden_wireframe);
    let dash = if hidden == Hidden::Dotted { Dash::Dotted } else { Dash::Dashed };
    let seen = network.ink("wireframe", Block::Wireframe, pen);
    let behind = network.hidden_ink("wireframe hidden", Block::Wireframe, Pen { dash, ..pen });
    let tracer = Tracer { shown, above, wanted: Edges::NONE.with(Edge::Mesh, true), hidden };
    tracer.draw(network, false, |_, role, _| if role == Role::Hidden { behind } else { seen });
}
