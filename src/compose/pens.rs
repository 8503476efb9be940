//! The hierarchy of pens.

use super::edges::Edge;
use super::line_kind::LineKind;
use super::resolved::Resolved;
use super::style::{Hidden, Shading};
use crate::drawing::{Dash, Pen};

impl Resolved {
    /// The pen of a kind of line.
    pub fn pen(&self, kind: LineKind) -> Pen {
        self.chosen(kind, self.usual_pen(kind))
    }

    /// The pen of a kind of line where none is chosen.
    pub(super) fn usual_pen(&self, kind: LineKind) -> Pen {
        let pen = |weight: f64, dash| Pen::new(self.line_color, weight * self.line_width, dash);
        match kind {
            LineKind::Edge(edge) => {
                // The heaviest lines of the shape have the width that was asked for.
                let drawn = Edge::ALL
                    .into_iter()
                    .filter(|&it| it == edge || (self.edges.has(it) && it != Edge::Cut));
                let heaviest = drawn.map(|it| self.weight(it)).fold(0.0, f64::max).min(1.0);
                pen(self.weight(edge) / heaviest, Dash::Solid)
            }
            LineKind::Hidden if self.hidden == Hidden::Dotted => pen(1.0, Dash::Dotted),
            LineKind::Hidden => pen(0.5, Dash::Dashed),
            LineKind::Wireframe => pen(0.5, Dash::Solid),
            LineKind::Isoline => pen(0.6, Dash::Solid),
            LineKind::Hatch => pen(0.7, Dash::Solid),
            LineKind::Axes => Pen::new(self.line_color, 1.5 * self.usual_line_width, Dash::Solid),
        }
    }

    /// An edge's width in line widths. On a sheet all sharp edges are alike, as ISO 128 has them.
    fn weight(&self, edge: Edge) -> f64 {
        match edge {
            Edge::Cut => 1.4,
            Edge::Silhouette | Edge::Boundary => 1.0,
            Edge::Intersection | Edge::Crease | Edge::Material if self.on_sheet => 1.0,
            Edge::Intersection | Edge::Crease | Edge::Material => 0.7,
            Edge::Form => 0.6,
            Edge::Tangent | Edge::Mesh => 0.4,
        }
    }

    /// The width of the line around all that is filled, or 0 if there is none.
    pub(super) fn outline_width(&self) -> f64 {
        let width =
            |edge| if self.edges.has(edge) { self.pen(LineKind::Edge(edge)).width } else { 0.0 };
        width(Edge::Silhouette).min(width(Edge::Boundary)).max(width(Edge::Mesh))
    }

    /// A pen with the changes that are chosen for its kind.
    pub(super) fn chosen(&self, kind: LineKind, usual: Pen) -> Pen {
        self.pens.iter().filter(|choice| choice.kind == kind).fold(usual, |pen, choice| Pen {
            width: choice.width.unwrap_or(pen.width),
            color: choice.color.unwrap_or(pen.color),
            dash: choice.dash.unwrap_or(pen.dash),
            ..pen
        })
    }

    /// Whether the style can draw lines of a kind, in a picture that is or is not `cut`.
    pub fn draws(&self, kind: LineKind, cut: bool) -> bool {
        match kind {
            LineKind::Edge(edge) => self.edges.has(edge) && (cut || edge != Edge::Cut),
            LineKind::Hidden => matches!(self.hidden, Hidden::Dashed | Hidden::Dotted),
            LineKind::Wireframe => self.wireframe,
            LineKind::Axes => self.axes,
            LineKind::Hatch => cut || self.shading == Shading::Hatch,
            LineKind::Isoline => self.field.as_ref().is_some_and(|field| field.isolines > 0),
        }
    }
}
