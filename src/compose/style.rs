//! The choices that decide how a picture looks.

use anyhow::{Result, ensure};
use glam::DVec2;

use crate::color::Color;
use crate::error::Remedy;

/// The most line widths across a hatched page. A0 with a 0.1 mm pen has 12,000.
const FINEST_HATCH: f64 = 25_000.0;

/// How a model is drawn. Lengths are in pixels, 96 to the inch, and angles in degrees.
#[derive(Clone, Debug)]
pub struct Style {
    /// How faces are put in order.
    pub sort: Sort,
    /// Whether faces that face away are left out.
    pub cull: bool,
    /// How light is shown.
    pub shading: Shading,
    /// The light's azimuth and elevation, as seen from the camera.
    pub light: [f64; 2],
    /// What faces are painted with.
    pub fill: Fill,
    /// What the page is painted with; by default nothing.
    pub background: Option<Color>,
    /// The kinds of line that are drawn.
    pub edges: Edges,
    /// Faces that meet more sharply than this have a crease between them.
    pub crease_angle: f64,
    /// The width of lines.
    pub line_width: f64,
    /// The colour of lines.
    pub line_color: Color,
    /// What becomes of the hidden parts of lines.
    pub hidden: Hidden,
    /// Whether the mesh is drawn over the picture.
    pub wireframe: bool,
    /// Whether the model's axes are drawn over the picture.
    pub axes: bool,
    /// Names of the parts or materials that are painted over the rest.
    pub on_top: Vec<String>,
    /// The diameter of points.
    pub point_size: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            sort: Sort::Exact,
            cull: false,
            shading: Shading::Flat,
            light: [-35.0, 40.0],
            fill: Fill::Own,
            background: None,
            edges: Edges::OUTLINE,
            crease_angle: 30.0,
            line_width: 1.0,
            line_color: Color::BLACK,
            hidden: Hidden::Hide,
            wireframe: false,
            axes: false,
            on_top: Vec::new(),
            point_size: 2.0,
        }
    }
}

impl Style {
    /// Fails if a page of `size` would take more hatching than any pen could draw.
    pub(crate) fn check(&self, size: DVec2) -> Result<()> {
        let least = size.max_element() / FINEST_HATCH;
        ensure!(
            self.shading != Shading::Hatch || self.line_width >= least,
            Remedy::WiderLines(least).because("the lines are too fine to hatch so large a page")
        );
        Ok(())
    }

    /// Whether faces are painted. Hatching takes the place of the model's own colours.
    pub(super) fn is_filled(&self) -> bool {
        match self.fill {
            Fill::Own => self.shading != Shading::Hatch,
            Fill::Color(_) => true,
            Fill::None => false,
        }
    }

    /// Whether the picture is nothing but lines, for a pen to follow.
    pub(crate) fn plotter(&self) -> bool {
        self.fill == Fill::None || (!self.is_filled() && self.background.is_none())
    }

    /// The width of the line around all that is filled, or 0 if there is none.
    pub(super) fn outline_width(&self) -> f64 {
        let all_round = self.edges.has(Edge::Silhouette) && self.edges.has(Edge::Boundary);
        if all_round || self.edges.has(Edge::Mesh) { self.line_width } else { 0.0 }
    }

    /// Whether tones are cut into bands across the faces.
    pub(super) fn is_banded(&self) -> bool {
        matches!(self.shading, Shading::Smooth | Shading::Toon) && self.sort == Sort::Exact
    }

    /// Faces whose normals have a smaller dot product than this meet at a crease. The extra keeps
    /// the sides of a twelve-sided prism, which meet at just 30 degrees, all alike.
    pub(super) fn crease_cosine(&self) -> f32 {
        (self.crease_angle + 0.1).min(180.0).to_radians().cos() as f32
    }
}

/// How faces are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Sort {
    /// Only what is seen of each face; always right.
    Exact,
    /// Whole faces, farthest average depth first; often wrong.
    Average,
    /// Whole faces, nearest first.
    Reverse,
    /// Whole faces, in file order.
    None,
}

/// How light is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Shading {
    /// One tone for each face.
    Flat,
    /// Fine bands that look continuous.
    Smooth,
    /// Four bands.
    Toon,
    /// Pen strokes, as in an engraving.
    Hatch,
    /// Plain colours.
    None,
}

/// What faces are painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// The model's own colours.
    Own,
    /// One colour.
    Color(Color),
    /// Nothing. Faces still hide lines.
    None,
}

/// What becomes of the hidden parts of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Hidden {
    /// They are left out.
    Hide,
    /// They are thin and dashed.
    Dashed,
    /// They are dotted.
    Dotted,
    /// They are drawn like the rest.
    Show,
}

/// A kind of line. One that is of several kinds is drawn as the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    /// Where a surface turns away from the eye.
    Silhouette,
    /// Where a surface ends.
    Boundary,
    /// Where surfaces pass through one another.
    Intersection,
    /// Where faces meet sharply.
    Crease,
    /// Where the material or part changes.
    Material,
    /// Every side of every polygon.
    Mesh,
}

impl Edge {
    /// Every kind, in order.
    pub const ALL: [Self; 6] = [
        Self::Silhouette,
        Self::Boundary,
        Self::Intersection,
        Self::Crease,
        Self::Material,
        Self::Mesh,
    ];

    /// Its name in flags and layers.
    pub fn name(self) -> &'static str {
        ["silhouette", "boundary", "intersection", "crease", "material", "mesh"][self as usize]
    }
}

/// A set of kinds of line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges(u8);

impl Edges {
    /// No lines.
    pub const NONE: Self = Self(0);
    /// All kinds but the mesh.
    pub const OUTLINE: Self = Self((1 << Edge::Mesh as u8) - 1);

    /// This set, and `kind` too if `included`.
    #[inline]
    pub fn with(self, kind: Edge, included: bool) -> Self {
        Self(self.0 | u8::from(included) << kind as u8)
    }

    /// Whether `kind` is in the set.
    #[inline]
    pub fn has(self, kind: Edge) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    /// Whether any kind of the outline is in the set.
    #[inline]
    pub(super) fn has_outline(self) -> bool {
        self.0 & Self::OUTLINE.0 != 0
    }

    /// The first kind that is in both sets.
    #[inline]
    pub(super) fn first_among(self, others: Self) -> Option<Edge> {
        Edge::ALL.get((self.0 & others.0).trailing_zeros() as usize).copied()
    }
}
