//! What a pen can be chosen for.

use super::edges::Edge;
use crate::color::Color;
use crate::drawing::Dash;

/// Lines that share a pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// The visible edges of one kind.
    Edge(Edge),
    /// The hidden edges of all kinds.
    Hidden,
    /// The mesh as an overlay.
    Wireframe,
    /// The arrows of the axes.
    Axes,
    /// The strokes that shade a surface, or fill a section's cap.
    Hatch,
    /// The contours of a field.
    Isoline,
}

impl LineKind {
    /// Every kind, with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let others = [
            ("hidden", Self::Hidden),
            ("wireframe", Self::Wireframe),
            ("axes", Self::Axes),
            ("hatch", Self::Hatch),
            ("isoline", Self::Isoline),
        ];
        Edge::ALL.map(|edge| (edge.name(), Self::Edge(edge))).into_iter().chain(others)
    }
}

/// A change to the usual pen of one kind of line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PenChoice {
    /// Whose pen it changes.
    pub kind: LineKind,
    /// In pixels.
    pub width: Option<f64>,
    /// The ink.
    pub color: Option<Color>,
    /// The pattern.
    pub dash: Option<Dash>,
}
