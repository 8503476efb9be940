//! A finished picture as plain 2D data.
//!
//! All lengths are in page pixels, 96 to the inch, from the top left corner with y down.

mod dash;
mod text;

use std::ops::Range;

use glam::DVec2;

pub use self::text::text_width;
use crate::color::Color;
use crate::geom::Lists;

/// A page and what is on it.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The page's width and height.
    pub size: DVec2,
    /// Whether the page was asked for in physical lengths, and so should state its size in them.
    pub physical: bool,
    /// Whether a pen will follow it, so that dashes must be real segments.
    pub plotter: bool,
    /// What the page is painted with first.
    pub background: Option<Color>,
    /// Painted first to last.
    pub layers: Vec<Layer>,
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

/// Filled shapes, in paint order.
#[derive(Clone, Debug, Default)]
pub struct Fills {
    /// Runs of shapes of one part.
    pub groups: Vec<FillGroup>,
    /// How the shapes lie on one another.
    pub stacking: Stacking,
    /// Makes the layer as a whole translucent.
    pub glass: Option<Glass>,
    /// The width of the line that is drawn around the shapes, under which they may spread unseen.
    pub outline_width: f64,
    /// Whether the shapes are bands of a smooth surface, whose borders were simplified and may not
    /// quite meet.
    pub banded: bool,
}

impl Fills {
    /// The number of shapes in all groups.
    pub fn shape_count(&self) -> usize {
        self.groups.iter().map(|group| group.shapes.len()).sum()
    }
}

/// How the shapes of a layer lie on one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stacking {
    /// They do not overlap, so any order gives the same picture.
    #[default]
    Disjoint,
    /// Later ones cover earlier ones; FIG spreads them over its depths.
    Ranked,
    /// They overlap in no meaningful order; FIG gives them one depth.
    Unranked,
}

/// The translucency of a layer whose shapes have only the page behind them.
///
/// The shapes are painted opaque, so that their seam strokes do not add up, and the result is
/// clipped and faded as one.
#[derive(Clone, Debug)]
pub struct Glass {
    /// Between 0 and 1.
    pub opacity: f64,
    /// The union of the layer's shapes.
    pub outline: Lists<DVec2>,
}

/// Shapes of one part.
#[derive(Clone, Debug, Default)]
pub struct FillGroup {
    /// The part's name; empty where there is none, or where the order mixes parts.
    pub name: String,
    /// The rings of all shapes. A ring does not repeat its first point, nor any other, but rings
    /// may touch. Outer rings have positive area by the shoelace formula and holes negative.
    pub rings: Lists<DVec2>,
    /// In paint order.
    pub shapes: Vec<Shape>,
}

impl FillGroup {
    /// The rings of one of the group's shapes.
    pub fn rings_of(&self, shape: &Shape) -> impl ExactSizeIterator<Item = &[DVec2]> + Clone {
        shape.rings.clone().map(|ring| &self.rings[ring as usize])
    }
}

/// A region of one colour: any number of outer rings and holes, in any order.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The fill.
    pub color: Color,
    /// Indices into [`FillGroup::rings`].
    pub rings: Range<u32>,
    /// Below 1 only for whole translucent faces under the inexact sorts.
    pub opacity: f32,
    /// Whether it is a glimpse through slits far thinner than a pixel. Such a shape needs finer
    /// coordinates, and must not get the stroke that closes the seams between other shapes.
    pub hairline: bool,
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
    /// Polylines. A closed one ends on its first point.
    pub lines: Lists<DVec2>,
}

/// The look of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// The ink.
    pub color: Color,
    /// The line's width.
    pub width: f64,
    /// The pattern, which runs on along a whole polyline.
    pub dash: Dash,
}

/// A line pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    /// Unbroken.
    Solid,
    /// Short strokes.
    Dashed,
    /// Dots.
    Dotted,
    /// Long strokes and dots in turn, as for a cutting plane.
    Chain,
}

/// Round dots of one size, in paint order.
#[derive(Clone, Debug)]
pub struct Dots {
    /// The size of each.
    pub diameter: f64,
    /// Centres and colours.
    pub dots: Vec<(DVec2, Color)>,
}

/// One line of text in a Helvetica-like face.
#[derive(Clone, Debug)]
pub struct Text {
    /// Any characters at all.
    pub text: String,
    /// The point of the baseline that `anchor` names.
    pub at: DVec2,
    /// Which point of the baseline `at` is.
    pub anchor: Anchor,
    /// The font size.
    pub size: f64,
    /// Degrees, anticlockwise as the page is seen.
    pub angle: f64,
    /// The ink.
    pub color: Color,
}

/// A point along a text's baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Where it begins.
    Start,
    /// Halfway.
    Middle,
    /// Where it ends.
    End,
}
