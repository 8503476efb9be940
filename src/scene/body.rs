//! A model in scene space, with what is worked out from it.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::holes::Rounds;
use super::mesh::{Mesh, Side};
use super::pieces::Pieces;
use super::plane::Plane;
use super::rims::Rims;
use super::smooth;
use super::solids::solid_faces;
use super::space::{Space, used};
use super::surfaces::{Fold, Shape, Surfaces};
use crate::color::is_opaque;
use crate::geom::polygon_normal;
use crate::geom::tolerance::COINCIDENT;
use crate::lazy::Lazy;
use crate::model::{Model, Tag, Tolerance};

/// Faces, lines and points that hide one another: a whole model, or a cut or chosen part of one.
pub struct Body {
    /// With its positions in scene space. Unused ones lie on a used one, and what is opaque has an
    /// opacity of exactly 1.
    pub model: Model,
    /// The unit normal of each face, or zero where it has no area.
    pub normals: Vec<Vec3>,
    /// In degrees. If there is one, it alone says which edges are sharp.
    pub crease_angle: Option<f64>,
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
    parts_apart: bool,
    mesh: Lazy<Mesh>,
    pieces: Lazy<Pieces>,
    surfaces: Lazy<Surfaces>,
    rounds: Lazy<Rounds>,
    rims: Lazy<Rims>,
    smooth_normals: Lazy<Vec<[Vec3; 3]>>,
    marked: Lazy<Vec<bool>>,
    solid: Lazy<Vec<bool>>,
}

impl Body {
    /// Moves a model into scene space.
    pub fn new(mut model: Model, space: &Space, crease_angle: Option<f64>) -> Self {
        model.positions.par_iter_mut().for_each(|position| *position = space.place(*position));
        for material in model.materials.iter_mut().filter(|it| is_opaque(it.opacity)) {
            material.opacity = 1.0;
        }
        let own = model.face_attributes.opacities.0.iter_mut().flatten();
        own.filter(|own| is_opaque(f64::from(**own))).for_each(|own| *own = 1.0);
        Self::placed(model, crease_angle)
    }

    /// A body of a model that was made from this one's, and so is in scene space already.
    pub fn derived(&self, model: Model) -> Self {
        Self {
            tolerance: self.tolerance,
            cut_by: self.cut_by.clone(),
            parts_apart: self.parts_apart,
            ..Self::placed(model, self.crease_angle)
        }
    }

    /// Sets the tolerance, which is given in model space.
    pub fn with_tolerance(self, tolerance: Tolerance, space: &Space) -> Self {
        let distance = (tolerance.distance / space.unit()).clamp(COINCIDENT, 1.0);
        Self { tolerance: Tolerance { distance, ..tolerance }, ..self }
    }

    fn placed(mut model: Model, crease_angle: Option<f64>) -> Self {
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
            crease_angle,
            tolerance: Tolerance { distance: COINCIDENT, rounded_alike: true },
            cut_by: Vec::new(),
            has_glass: !distinct.clone().all(opaque),
            has_opaque: distinct.clone().any(opaque),
            has_caps: model.materials.iter().any(|material| material.cap),
            has_single_sided: model.materials.iter().any(|material| material.single_sided),
            one_tag,
            parts_apart: false,
            model,
            mesh: Lazy::default(),
            pieces: Lazy::default(),
            surfaces: Lazy::default(),
            rounds: Lazy::default(),
            rims: Lazy::default(),
            smooth_normals: Lazy::default(),
            marked: Lazy::default(),
            solid: Lazy::default(),
        }
    }

    /// The faces as welded triangles.
    pub fn mesh(&self) -> &Mesh {
        self.mesh.get(|| {
            let mut mesh = Mesh::new(&self.model);
            if self.parts_apart {
                mesh.separate_parts(&self.model);
            }
            mesh
        })
    }

    /// The same, with parts that only touch as separate surfaces. Until then, doubles can be found by the edges that they share.
    pub(super) fn with_parts_apart(mut self) -> Self {
        self.mesh.change(|mesh| mesh.separate_parts(&self.model));
        let pieces = if self.model.parts.len() < 2 { self.pieces } else { Lazy::default() };
        Self { parts_apart: true, pieces, ..self }
    }

    /// The mesh's connected pieces.
    pub fn pieces(&self) -> &Pieces {
        self.pieces.get(|| Pieces::new(self.mesh(), &self.normals))
    }

    /// The flats and round surfaces that the triangles stand for, and the edges between them.
    pub fn surfaces(&self) -> &Surfaces {
        self.surfaces.get(|| {
            let Self { model, normals, .. } = self;
            let shape =
                Shape { model, mesh: self.mesh(), normals, tolerance: self.tolerance.distance };
            Surfaces::new(&shape, self.pieces(), self.crease_angle)
        })
    }

    /// The holes and bosses among them.
    pub fn rounds(&self) -> &Rounds {
        self.rounds.get(|| Rounds::new(self))
    }

    /// The curves that its edges stand for.
    pub fn rims(&self) -> &Rims {
        self.rims.get(|| Rims::new(self))
    }

    /// The normals at each triangle's corners, for shading that runs on across faces.
    pub fn smooth_normals(&self) -> &[[Vec3; 3]] {
        let make = || smooth::normals(&self.model, self.mesh(), self.surfaces());
        self.smooth_normals.get(make)
    }

    /// For each triangle, whether it has the last side of a sharp or tangent edge, or of a change of material.
    pub fn marked(&self) -> &[bool] {
        let (mesh, surfaces) = (self.mesh(), self.surfaces());
        let marked = |side: Side| {
            mesh.is_last(side)
                && (surfaces.fold(side) != Fold::Smooth
                    || self.tag(mesh.face(side)) != self.tag(mesh.face(mesh.next(side))))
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
