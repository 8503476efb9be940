//! A finished picture as plain 2D data.
//!
//! All lengths are in page pixels, 96 to the inch, from the top left corner with y down.

mod curve;
mod fills;
mod path;
mod pen;
mod seam;
mod text;

use glam::DVec2;

pub use self::curve::{Arc, Curve};
pub use self::fills::{FillGroup, Fills, Glass, Shape, Stacking};
pub use self::path::{Path, Paths, Segment};
pub use self::pen::{Dash, Pen};
pub use self::seam::Seam;
pub use self::text::{Anchor, CAPITALS, Text, text_width};
pub(crate) use self::text::{is_latex, typeset_width};
use crate::color::Color;
use crate::warning::Warning;

/// A page and what is on it.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The page's width and height.
    pub size: DVec2,
    /// Whether the page was asked for in physical lengths, and so should state its size in them.
    pub physical: bool,
    /// The millimetres of the model that a pixel stands for, where the page is one parallel view.
    pub model_mm: Option<f64>,
    /// Whether a pen will follow it, so that dashes must be real segments.
    pub plotter: bool,
    /// What the page is painted with first.
    pub background: Option<Color>,
    /// Painted first to last.
    pub layers: Vec<Layer>,
    /// Signs that this is not the picture that was meant.
    pub warnings: Vec<Warning>,
}

/// One kind of mark.
#[derive(Clone, Debug)]
pub struct Layer {
    /// What an editor calls it, such as `faces` or `silhouette`.
    pub name: String,
    /// The FIG depths it shares with its neighbours of the same block.
    pub block: Block,
    /// What is drawn.
    pub marks: Marks,
}

/// Layers that belong together, from far to near.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Block {
    /// The model's own faces, lines and points.
    Model,
    /// Parts painted over the rest.
    OnTop,
    /// The mesh overlay.
    Wireframe,
    /// The axes overlay.
    Axes,
    /// Frames, dimensions and labels.
    Notes,
}

/// The contents of a layer.
#[derive(Clone, Debug)]
pub enum Marks {
    /// Filled shapes.
    Fills(Fills),
    /// Lines drawn with one pen.
    Strokes(Strokes),
    /// Round dots.
    Dots(Dots),
    /// Lines of text.
    Text(Vec<Text>),
}

impl Marks {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Fills(fills) => fills.shape_count() == 0,
            Self::Strokes(strokes) => strokes.groups.iter().all(|group| group.lines.is_empty()),
            Self::Dots(dots) => dots.dots.is_empty(),
            Self::Text(texts) => texts.is_empty(),
        }
    }
}

/// Lines drawn with one pen, in pen order, with round caps and joins.
#[derive(Clone, Debug)]
pub struct Strokes {
    /// How they look.
    pub pen: Pen,
    /// The lines, by part where that matters.
    pub groups: Vec<StrokeGroup>,
}

/// Lines of one part.
#[derive(Clone, Debug, Default)]
pub struct StrokeGroup {
    /// The part's name; empty where there is none, or where lines run on across parts.
    pub name: String,
    /// In pen order.
    pub lines: Paths,
}

/// Round dots of one size, in paint order.
#[derive(Clone, Debug)]
pub struct Dots {
    /// The size of each.
    pub diameter: f64,
    /// Centres and colours.
    pub dots: Vec<(DVec2, Color)>,
}
