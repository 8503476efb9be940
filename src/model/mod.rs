//! A model as its file gives it: polygons, polylines and points, with their names and colours.

mod paint;
mod select;

use glam::{DVec3, Vec3};

use crate::color::Color;
use crate::geom::Lists;
pub use select::Selection;
pub(crate) use select::listed;

/// A 3D model in its file's own coordinates.
///
/// Every index is in range and every position is finite. Nothing else is promised: faces may be
/// concave, warped, collapsed or wound either way, and positions may be repeated or unused.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// What messages call the model: the path of its file.
    pub name: String,
    /// The vertices.
    pub positions: Vec<DVec3>,
    /// One entry per position, or none at all. A colour here replaces the material's.
    pub colors: Vec<Option<Color>>,
    /// Polygons, in file order.
    pub faces: Elements,
    /// One entry per face, or none at all. A colour here replaces those of the vertices.
    pub face_colors: Vec<Option<Color>>,
    /// One entry per item of `faces.corners`, or none at all. Zero where the file gives none.
    pub normals: Vec<Vec3>,
    /// Polylines.
    pub lines: Elements,
    /// Sets of points.
    pub points: Elements,
    /// What [`Tag::part`] indexes.
    pub parts: Vec<Part>,
    /// What [`Tag::material`] indexes.
    pub materials: Vec<Material>,
    /// The length of one unit in millimetres, where the file or its format says.
    pub unit_mm: Option<f64>,
    /// The axis that the file's format takes for up.
    pub up: Up,
}

impl Model {
    /// Whether there is no face, line or point.
    pub fn is_empty(&self) -> bool {
        self.elements().iter().all(|elements| elements.tags.is_empty())
    }

    /// The faces, the lines and the points.
    pub fn elements(&self) -> [&Elements; 3] {
        [&self.faces, &self.lines, &self.points]
    }

    pub(crate) fn elements_mut(&mut self) -> [&mut Elements; 3] {
        [&mut self.faces, &mut self.lines, &mut self.points]
    }
}

/// Lists of vertices, each with its part and material.
#[derive(Clone, Debug, Default)]
pub struct Elements {
    /// Indices into [`Model::positions`].
    pub corners: Lists<u32>,
    /// One per list.
    pub tags: Vec<Tag>,
}

impl Elements {
    /// Adds one element.
    pub fn push(&mut self, corners: impl IntoIterator<Item = u32>, tag: Tag) {
        self.corners.push(corners);
        self.tags.push(tag);
    }

    /// Each element's corners and tag.
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], Tag)> {
        self.corners.iter().zip(self.tags.iter().copied())
    }
}

/// What an element belongs to and is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tag {
    /// An index into [`Model::parts`].
    pub part: u32,
    /// An index into [`Model::materials`].
    pub material: u32,
}

/// An object or group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Part {
    /// The name shown in drawings; empty where the file gives none.
    pub name: String,
    /// Other names that select it, such as those of the objects that hold it.
    pub aliases: Vec<String>,
}

impl Part {
    /// A part that also answers to those of `aliases` that are neither empty nor its name.
    pub fn new<'a>(name: &str, aliases: impl IntoIterator<Item = &'a str>) -> Self {
        let aliases = aliases.into_iter().filter(|alias| !alias.is_empty() && *alias != name);
        Self { name: name.to_owned(), aliases: aliases.map(str::to_owned).collect() }
    }
}

/// A surface's look.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Empty where the file gives none.
    pub name: String,
    /// `None` asks for the default colour.
    pub color: Option<Color>,
    /// From 0, clear, to 1, opaque.
    pub opacity: f64,
    /// Whether the user chose `color`, so that it beats a fill and the faces' and vertices' colours.
    pub chosen: bool,
    /// Whether it is of the faces that close a section, which are hatched.
    pub cap: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { name: String::new(), color: None, opacity: 1.0, chosen: false, cap: false }
    }
}

/// The model axis that points up in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Up {
    /// The front view looks along -Z.
    #[default]
    Y,
    /// The front view looks along +Y.
    Z,
}
