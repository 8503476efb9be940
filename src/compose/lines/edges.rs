//! The model's own lines, each in the ink of its kind.

use super::network::Network;
use super::tracer::{Role, Tracer};
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::drawing::{Dash, Pen};

/// Adds the edges that the style asks for, and the model's polylines.
pub fn add_edges(network: &mut Network, shown: &BodyView, above: &Overpaint) {
    let BodyView { style, block, .. } = *shown;
    let tracer = Tracer { shown, above, wanted: style.edges, hidden: style.hidden };
    tracer.draw(network, true, |network, role, opacity| match role {
        Role::Polyline(color) => {
            let pen = Pen::new(color.unwrap_or(style.line_color), style.line_width, Dash::Solid);
            network.ink("lines", block, Pen { opacity, ..pen })
        }
        Role::Edge(edge) => {
            network.ink(edge.name(), block, Pen { opacity, ..style.pen(LineKind::Edge(edge)) })
        }
        Role::Hidden => {
            network.hidden_ink("hidden", block, Pen { opacity, ..style.pen(LineKind::Hidden) })
        }
    });
}
