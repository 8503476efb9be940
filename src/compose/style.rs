//! The choices that decide how a picture looks.

use super::edges::Edges;
use super::field::Field;
use super::line_kind::PenChoice;
use crate::color::Color;

/// How a model is drawn. Lengths are in pixels, 96 to the inch, and angles in degrees.
#[derive(Clone, Debug)]
pub struct Style {
    /// How faces are put in order.
    pub sort: Sort,
    /// Whether faces that face away are left out.
    pub cull: bool,
    /// Whether the backs of single-sided materials are drawn all the same.
    pub two_sided: bool,
    /// How light is shown.
    pub shading: Shading,
    /// The light's azimuth and elevation, as seen from the camera.
    pub light: [f64; 2],
    /// The azimuth and elevation of a light that is fixed in the world, in place of `light`.
    pub sun: Option<[f64; 2]>,
    /// The share of the light that reaches a shadow, from 0 to 1.
    pub ambient: f64,
    /// Whether faces cast shadows on one another. Only the exact sort shows them.
    pub shadows: bool,
    /// Whether hollows and contacts are darkened. Only the exact sort shows that.
    pub occlusion: bool,
    /// Whether an unseen plane under the model catches its shadow, or with `occlusion` alone that of
    /// its contact. A sheet has none.
    pub ground: bool,
    /// What faces are painted with.
    pub fill: Fill,
    /// The most colours that textures and vertex colours are traced in; by default as many as the
    /// picture needs.
    pub colors: Option<usize>,
    /// The field that takes the place of the model's own colours.
    pub field: Option<Field>,
    /// What the page is painted with; by default nothing.
    pub background: Option<Color>,
    /// The kinds of line that are drawn.
    pub edges: Edges,
    /// Faces that meet more sharply than this have a crease between them. By default the shape
    /// says where its creases are.
    pub crease_angle: Option<f64>,
    /// The width of lines; by default 1 px, and 0.5 mm on a sheet.
    pub line_width: Option<f64>,
    /// The colour of lines.
    pub line_color: Color,
    /// Pens for single kinds of line. Of two for one kind, the later wins where it says anything.
    pub pens: Vec<PenChoice>,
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
            two_sided: false,
            shading: Shading::Auto,
            light: [-35.0, 40.0],
            sun: None,
            ambient: 0.5,
            shadows: false,
            occlusion: false,
            ground: false,
            fill: Fill::Auto,
            colors: None,
            field: None,
            background: None,
            edges: Edges::AUTO,
            crease_angle: None,
            line_width: None,
            line_color: Color::BLACK,
            pens: Vec::new(),
            hidden: Hidden::Auto,
            wireframe: false,
            axes: false,
            on_top: Vec::new(),
            point_size: 2.0,
        }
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
    /// Flat, without asking for a sheet to be filled.
    #[cfg_attr(feature = "cli", value(skip))]
    Auto,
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
    /// The model's own colours, but nothing on a sheet unless a shading is chosen.
    Auto,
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
    /// Dashed on a sheet, and else left out.
    #[cfg_attr(feature = "cli", value(skip))]
    Auto,
    /// They are left out.
    Hide,
    /// They are thin and dashed.
    Dashed,
    /// They are dotted.
    Dotted,
    /// They are drawn like the rest.
    Show,
}
