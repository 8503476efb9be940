//! A model with all that its style needs in every view.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::{Edges, Fill, Shading, Sort, Style, smooth};
use crate::color::Color;
use crate::drawing::Block;
use crate::model::{Model, Tag};
use crate::scene::{Mesh, Scene, Side, Space};

/// The colour of faces that have none: a light slate blue, which also prints well in grey.
const DEFAULT_COLOR: Color = Color([0xb4, 0xcb, 0xe6]);

/// A model, or the parts of it that are painted on top.
pub struct Body {
    pub scene: Scene,
    /// Not made where faces are only sorted and no line needs hiding.
    pub mesh: Option<Mesh>,
    /// The normals at each triangle's corners, where the shading needs them.
    pub normals: Vec<[Vec3; 3]>,
    /// For each triangle, whether it has the last side of a crease or of a change of material. Empty where no
    /// outline is drawn.
    pub marked: Vec<bool>,
    pub block: Block,
    /// Whether any face is translucent.
    pub has_glass: bool,
    /// Whether any face is opaque.
    pub has_solid: bool,
    /// Whether a section may have left caps.
    pub has_caps: bool,
    /// Whether all faces are of one part and material.
    one_tag: bool,
}

impl Body {
    pub fn new(mut model: Model, block: Block, space: &Space, style: &Style) -> Self {
        let smooth = style.is_banded() || style.shading == Shading::Hatch;
        if !smooth {
            model.corner_attributes.normals = Default::default();
        }
        let has_caps = model.materials.iter().any(|material| material.cap);
        let only_sorted = style.sort != Sort::Exact
            && style.edges == Edges::NONE
            && !(smooth || style.wireframe || style.axes || has_caps)
            && style.on_top.is_empty()
            && model.lines.tags.is_empty()
            && model.points.tags.is_empty();
        let translucent = |tag: &Tag| model.materials[tag.material as usize].opacity < 1.0;
        let has_glass = model.faces.tags.iter().any(translucent);
        let has_solid = !model.faces.tags.iter().all(translucent);
        let one_tag = model.faces.tags.windows(2).all(|pair| pair[0] == pair[1]);
        let scene = Scene::new(model, space);
        let mut mesh = (!only_sorted).then(|| Mesh::new(&scene));
        let normals = match &mut mesh {
            Some(mesh) if smooth => smooth::normals(&scene, mesh, style.crease_cosine()),
            _ => Vec::new(),
        };
        let mut body = Self {
            scene,
            mesh,
            normals,
            marked: Vec::new(),
            block,
            has_glass,
            has_solid,
            one_tag,
            has_caps,
        };
        if style.edges.has_outline() {
            body.marked = body.mark(style.crease_cosine());
        }
        body
    }

    fn mark(&self, crease_cosine: f32) -> Vec<bool> {
        let Some(mesh) = &self.mesh else { return Vec::new() };
        let tag = |side: Side| self.tag(mesh.triangles[side.triangle()].face as usize);
        // The last side of an edge speaks for it.
        let marked = |side: Side| {
            let next = mesh.next(side);
            mesh.is_last(side)
                && (mesh.fold_cosine(&self.scene, side, next) < crease_cosine
                    || tag(side) != tag(next))
        };
        let triangles = (0..mesh.triangles.len()).into_par_iter();
        triangles.map(|triangle| (0..3).any(|corner| marked(Side::new(triangle, corner)))).collect()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.scene.model.elements().iter().all(|elements| elements.tags.is_empty())
    }

    #[inline]
    pub fn tag(&self, face: usize) -> Tag {
        // Most large models have one tag, and this spares them a cache miss for each face.
        self.scene.model.faces.tags[if self.one_tag { 0 } else { face }]
    }

    #[inline]
    pub fn is_cap(&self, tag: Tag) -> bool {
        self.has_caps && self.scene.model.materials[tag.material as usize].cap
    }

    #[inline]
    pub fn opacity(&self, face: usize) -> f64 {
        self.scene.model.materials[self.tag(face).material as usize].opacity
    }

    /// A face's colour before shading.
    #[inline]
    pub fn face_color(&self, face: usize, fill: Fill) -> Color {
        let model = &self.scene.model;
        let own = || {
            let given = model.face_color(face);
            given.or_else(|| self.mean_color(&model.faces.corners[face]))
        };
        self.color(self.tag(face), fill, own).unwrap_or(DEFAULT_COLOR)
    }

    /// The colour of an element: that chosen for it by name, else for the whole model, else its
    /// `own`, else its material's.
    #[inline]
    pub fn color(&self, tag: Tag, fill: Fill, own: impl Fn() -> Option<Color>) -> Option<Color> {
        let material = &self.scene.model.materials[tag.material as usize];
        match fill {
            _ if material.chosen => material.color,
            Fill::Color(color) => Some(color),
            Fill::Own | Fill::None => own().or(material.color),
        }
    }

    /// The mean colour of some vertices, if all have one.
    #[inline]
    pub fn mean_color(&self, vertices: &[u32]) -> Option<Color> {
        let model = Some(&self.scene.model).filter(|model| model.has_vertex_colors())?;
        let color = |&vertex: &u32| model.vertex_color(vertex).map(Color::to_unit);
        let sum: DVec3 = vertices.iter().map(color).sum::<Option<_>>()?;
        Some(Color::from_unit(sum / vertices.len() as f64))
    }
}
