//! A model as its file gives it: polygons, polylines and points, with their names and colours.

mod attributes;
mod builder;
mod coarsen;
mod fields;
mod members;
mod merge;
mod paint;
mod places;
mod precision;
mod samples;
mod select;
mod texture;

use std::fmt;

use glam::{DMat3, DVec3, Vec3};

use crate::color::Color;
use crate::geom::Lists;
pub(crate) use attributes::Blend;
pub use attributes::{Attributes, Channel, Value};
pub use builder::Builder;
pub use fields::FieldInfo;
pub(crate) use places::ByTag;
pub use precision::Tolerance;
pub(crate) use samples::Sample;
pub use select::Selection;
pub(crate) use select::listed;
pub use texture::{AlphaMode, Cutout, Image, Texture, Wrap};

/// A 3D model in its file's own coordinates. [`read`](crate::read) or a [`Builder`] makes one.
///
/// Every index is in range, every position is finite, and a face has three corners or more and a
/// line two. Nothing else is promised: faces may be concave, warped, collapsed or wound either way,
/// and positions may be repeated or unused.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// What messages call the model: the path of its file.
    pub name: String,
    pub(crate) positions: Vec<DVec3>,
    pub(crate) faces: Elements,
    pub(crate) lines: Elements,
    pub(crate) points: Elements,
    pub(crate) parts: Vec<Part>,
    pub(crate) materials: Vec<Material>,
    pub(crate) members: Vec<String>,
    pub(crate) vertex_attributes: Attributes,
    pub(crate) corner_attributes: Attributes,
    pub(crate) face_attributes: Attributes,
    /// The largest rounding step of stored coordinates that transforms have hidden, or 0.
    pub(crate) precision: f64,
    /// The length of one unit in millimetres, where the file or its format says.
    pub unit_mm: Option<f64>,
    /// The axis that the file's format takes for up.
    pub up: Up,
}

impl Model {
    /// The vertices.
    pub fn positions(&self) -> &[DVec3] {
        &self.positions
    }

    /// Polygons, in file order.
    pub fn faces(&self) -> &Elements {
        &self.faces
    }

    /// Polylines.
    pub fn lines(&self) -> &Elements {
        &self.lines
    }

    /// Sets of points.
    pub fn points(&self) -> &Elements {
        &self.points
    }

    /// What [`Tag::part`] indexes.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What [`Tag::material`] indexes.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// Colours and fields, by vertex.
    pub fn vertex_attributes(&self) -> &Attributes {
        &self.vertex_attributes
    }

    /// Normals and UVs, by item of the faces' [`Elements::corners`].
    pub fn corner_attributes(&self) -> &Attributes {
        &self.corner_attributes
    }

    /// Colours, opacities and fields, by face.
    pub fn face_attributes(&self) -> &Attributes {
        &self.face_attributes
    }

    /// A vertex's colour, which replaces the material's.
    #[inline]
    pub fn vertex_color(&self, vertex: u32) -> Option<Color> {
        self.vertex_attributes.colors.get(vertex as usize)
    }

    /// A face's colour, which replaces those of its vertices.
    #[inline]
    pub fn face_color(&self, face: usize) -> Option<Color> {
        self.face_attributes.colors.get(face)
    }

    /// A face's opacity: its own, or else its material's.
    #[inline]
    pub fn face_opacity(&self, face: usize) -> f64 {
        let material = || self.materials[self.faces.tags[face].material as usize].opacity;
        self.face_attributes.opacities.get(face).map_or_else(material, f64::from)
    }

    /// The normal given for an item of the faces' [`Elements::corners`], or zero.
    #[inline]
    pub fn corner_normal(&self, corner: usize) -> Vec3 {
        self.corner_attributes.normals.get(corner)
    }

    /// Whether any corner may have a normal.
    #[inline]
    pub fn has_normals(&self) -> bool {
        !self.corner_attributes.normals.is_empty()
    }

    /// Whether any vertex may have a colour.
    #[inline]
    pub fn has_vertex_colors(&self) -> bool {
        !self.vertex_attributes.colors.is_empty()
    }

    /// The parts that are instances of the same mesh as `part`, itself among them.
    pub fn instances(&self, part: u32) -> impl Iterator<Item = u32> {
        let mesh = self.parts.get(part as usize).and_then(|part| part.mesh);
        let is_same = move |&other: &u32| {
            other == part || mesh.is_some() && self.parts[other as usize].mesh == mesh
        };
        (0..self.parts.len() as u32).filter(is_same)
    }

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
    /// For an instance of a mesh, the index of the first part that is one: perhaps its own.
    pub mesh: Option<u32>,
    /// Its index into [`Model::members`], if there are any.
    pub member: u32,
}

impl Part {
    /// A part that also answers to those of `aliases` that are neither empty nor its name.
    pub fn new<'a>(name: &str, aliases: impl IntoIterator<Item = &'a str>) -> Self {
        let aliases = aliases.into_iter().filter(|alias| !alias.is_empty() && *alias != name);
        Self {
            name: name.to_owned(),
            aliases: aliases.map(str::to_owned).collect(),
            ..Self::default()
        }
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
    /// Whether the backs of its faces neither show nor hide.
    pub single_sided: bool,
    /// Whether the user chose `color`, so that it beats a fill and the faces' and vertices' colours.
    pub chosen: bool,
    /// Whether it is of the faces that close a section, which are hatched.
    pub cap: bool,
    /// What colours the faces that have UVs, in the place of `color`.
    pub texture: Option<Texture>,
    /// What makes holes in them.
    pub cutout: Option<Cutout>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: None,
            opacity: 1.0,
            single_sided: false,
            chosen: false,
            cap: false,
            texture: None,
            cutout: None,
        }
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
    /// The front view looks along -Z.
    X,
    /// The front view looks along -Z.
    #[cfg_attr(feature = "cli", value(name = "-x"))]
    NegX,
    /// The front view looks along +Z.
    #[cfg_attr(feature = "cli", value(name = "-y"))]
    NegY,
    /// The front view looks along -Y.
    #[cfg_attr(feature = "cli", value(name = "-z"))]
    NegZ,
}

impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["y", "z", "x", "-x", "-y", "-z"][*self as usize])
    }
}

impl Up {
    /// The turn that brings this axis to +Y.
    pub(crate) fn upright(self) -> DMat3 {
        match self {
            Self::Y => DMat3::IDENTITY,
            Self::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
            Self::X => DMat3::from_cols(DVec3::Y, DVec3::NEG_X, DVec3::Z),
            Self::NegX => DMat3::from_cols(DVec3::NEG_Y, DVec3::X, DVec3::Z),
            Self::NegY => DMat3::from_cols(DVec3::X, DVec3::NEG_Y, DVec3::NEG_Z),
            Self::NegZ => DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y),
        }
    }
}
