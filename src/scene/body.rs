//! A model in scene space, with what is worked out from it.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::mesh::{Mesh, Side};
use super::plane::Plane;
use super::smooth;
use super::solids::solid_faces;
use super::space::{Space, used};
use crate::color::is_opaque;
use crate::geom::tolerance::{COINCIDENT, COPLANAR};
use crate::geom::{Sets, polygon_normal};
use crate::lazy::Lazy;
use crate::model::{Model, Tag, Tolerance};

/// Faces, lines and points that hide one another: a whole model, or a cut or chosen part of one.
pub struct Body {
    /// With its positions in scene space. Unused ones lie on a used one, and what is opaque has an
    /// opacity of exactly 1.
    pub model: Model,
    /// The unit normal of each face, or zero where it has no area.
    pub normals: Vec<Vec3>,
    /// Faces whose normals have a smaller dot product than this meet at a crease.
    pub crease_cosine: f32,
    /// In scene space.
    pub tolerance: Tolerance,
    /// The planes that have cut it.
    pub cut_by: Vec<Plane>,
    /// Whether any face is translucent.
    pub has_glass: bool,
    /// Whether any face is opaque.
    pub has_opaque: bool,
    /// Whether a section may have left caps.
    pub has_caps: bool,
    /// Whether any material is single-sided.
    has_single_sided: bool,
    /// Whether all faces are of one part and material.
    one_tag: bool,
    mesh: Lazy<Mesh>,
    pieces: Lazy<Pieces>,
    smooth_normals: Lazy<Vec<[Vec3; 3]>>,
    marked: Lazy<Vec<bool>>,
    solid: Lazy<Vec<bool>>,
}

/// The connected pieces of a mesh.
pub struct Pieces {
    /// Numbered from 0.
    pub of_triangle: Vec<u32>,
    pub count: usize,
}

impl Body {
    /// Moves a model into scene space. Faces that turn by more than `crease_angle` degrees meet at
    /// a crease.
    pub fn new(mut model: Model, space: &Space, crease_angle: f64) -> Self {
        model.positions.par_iter_mut().for_each(|position| *position = space.place(*position));
        for material in model.materials.iter_mut().filter(|it| is_opaque(it.opacity)) {
            material.opacity = 1.0;
        }
        let own = model.face_attributes.opacities.0.iter_mut().flatten();
        own.filter(|own| is_opaque(f64::from(**own))).for_each(|own| *own = 1.0);
        // The extra keeps the sides of a twelve-sided prism, which meet at just 30 degrees, alike.
        Self::placed(model, (crease_angle + 0.1).min(180.0).to_radians().cos() as f32)
    }

    /// A body of a model that was made from this one's, and so is in scene space already.
    pub fn derived(&self, model: Model) -> Self {
        Self {
            tolerance: self.tolerance,
            cut_by: self.cut_by.clone(),
            ..Self::placed(model, self.crease_cosine)
        }
    }

    /// Sets the tolerance, which is given in model space.
    pub fn with_tolerance(self, tolerance: Tolerance, space: &Space) -> Self {
        let distance = (tolerance.distance / space.unit()).clamp(COINCIDENT, 1.0);
        Self { tolerance: Tolerance { distance, ..tolerance }, ..self }
    }

    fn placed(mut model: Model, crease_cosine: f32) -> Self {
        let used = used(&model);
        let spare = used.iter().position(|&used| used);
        let spare = spare.map_or(DVec3::ZERO, |vertex| model.positions[vertex]);
        let unused = model.positions.iter_mut().zip(used).filter(|(_, used)| !used);
        unused.for_each(|(position, _)| *position = spare);

        let tags = &model.faces.tags;
        let opaque = |face| is_opaque(model.face_opacity(face));
        let normal = |face| polygon_normal(&model.polygon(face)).normalize_or_zero().as_vec3();
        let one_tag = tags.windows(2).all(|pair| pair[0] == pair[1]);
        let alike = one_tag && model.face_attributes.opacities.is_empty();
        let distinct = 0..if alike { tags.len().min(1) } else { tags.len() };
        Self {
            normals: (0..tags.len()).into_par_iter().map(normal).collect(),
            crease_cosine,
            tolerance: Tolerance { distance: COINCIDENT, rounded_alike: true },
            cut_by: Vec::new(),
            has_glass: !distinct.clone().all(opaque),
            has_opaque: distinct.clone().any(opaque),
            has_caps: model.materials.iter().any(|material| material.cap),
            has_single_sided: model.materials.iter().any(|material| material.single_sided),
            one_tag,
            model,
            mesh: Lazy::default(),
            pieces: Lazy::default(),
            smooth_normals: Lazy::default(),
            marked: Lazy::default(),
            solid: Lazy::default(),
        }
    }

    /// The faces as welded triangles.
    pub fn mesh(&self) -> &Mesh {
        self.mesh.get(|| Mesh::new(&self.model))
    }

    /// The mesh's connected pieces.
    pub fn pieces(&self) -> &Pieces {
        self.pieces.get(|| {
            let mut sets = Sets::new(self.mesh().triangles.len());
            self.joints().for_each(|[side, twin]| sets.join(side.triangle(), twin.triangle()));
            let (of_triangle, count) = sets.numbered();
            Pieces { of_triangle, count }
        })
    }

    /// The two sides of each edge across which the surface goes on. Faces that lie on each other are not joined by an edge that they share.
    pub fn joints(&self) -> impl Iterator<Item = [Side; 2]> {
        let mesh = self.mesh();
        let sides = (0..mesh.triangles.len()).flat_map(Side::of);
        let pairs =
            sides.filter_map(|side| Some([side, mesh.twin(side).filter(|&twin| twin < side)?]));
        pairs.filter(|&[side, twin]| mesh.fold_cosine(&self.normals, side, twin) > -COPLANAR)
    }

    /// The normals at each triangle's corners, for shading that runs on across faces.
    pub fn smooth_normals(&self) -> &[[Vec3; 3]] {
        let make = || smooth::normals(&self.model, self.mesh(), &self.normals, self.crease_cosine);
        self.smooth_normals.get(make)
    }

    /// For each triangle, whether it has the last side of a crease or of a change of material.
    pub fn marked(&self) -> &[bool] {
        let mesh = self.mesh();
        let tag = |side: Side| self.tag(mesh.triangles[side.triangle()].face as usize);
        let marked = |side: Side| {
            let next = mesh.next(side);
            mesh.is_last(side)
                && (mesh.fold_cosine(&self.normals, side, next) < self.crease_cosine
                    || tag(side) != tag(next))
        };
        let any = |triangle| (0..3).any(|corner| marked(Side::new(triangle, corner)));
        self.marked.get(|| (0..mesh.triangles.len()).into_par_iter().map(any).collect())
    }

    #[inline]
    pub fn tag(&self, face: usize) -> Tag {
        // Most large models have one tag, and this spares them a cache miss for each face.
        self.model.faces.tags[if self.one_tag { 0 } else { face }]
    }

    #[inline]
    pub fn is_cap(&self, tag: Tag) -> bool {
        self.has_caps && self.model.materials[tag.material as usize].cap
    }

    #[inline]
    pub fn opacity(&self, face: usize) -> f64 {
        if self.has_glass { self.model.face_opacity(face) } else { 1.0 }
    }

    #[inline]
    pub fn is_single_sided(&self, face: usize) -> bool {
        self.has_single_sided && self.model.materials[self.tag(face).material as usize].single_sided
    }

    /// Whether a face bounds a solid, or a cavity in one.
    pub fn is_of_solid(&self, face: usize) -> bool {
        self.solid.get(|| solid_faces(&self.model, self.mesh()))[face]
    }

    #[inline]
    pub fn is_opaque(&self, face: usize) -> bool {
        !self.has_glass || is_opaque(self.opacity(face))
    }
}
