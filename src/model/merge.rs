//! Puts one model into another.

use anyhow::{Result, ensure};
use glam::DAffine3;

use super::{Model, Part, Tag};

impl Model {
    /// Adds all of `other`, in this model's unit and with its up axis turned to this one's.
    ///
    /// Its parts and materials follow this model's. Where only one of the two has a unit, that
    /// holds for both, and an empty model takes the other's name and up axis too. The time taken
    /// depends on the size of `other` alone. After an error this model is as it was.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        // Each is judged by its own numbers, which moving and mixing would hide.
        let own = if self.precision > 0.0 { self.precision } else { self.rounding_step() };
        self.merge_rounded(other, [own, other.rounding_step()])
    }

    /// The same, for models whose coordinates were rounded to these steps.
    pub(super) fn merge_rounded(&mut self, other: &Self, [own, others]: [f64; 2]) -> Result<()> {
        let is_blank = self.is_empty();
        let up = if is_blank { other.up } else { self.up };
        let unit_mm = self.unit_mm.or(other.unit_mm);
        let scale = unit_mm.zip(other.unit_mm).map_or(1.0, |(unit, others)| others / unit);
        ensure!(scale > 0.0, "a unit is not a positive length");
        let precision = own.max(scale * others);
        let turn = up.upright().transpose() * other.up.upright();
        let first = Tag { part: self.parts.len() as u32, material: self.materials.len() as u32 };
        self.append(other, DAffine3::from_mat3(turn * scale), |tag| Tag {
            part: first.part + tag.part,
            material: first.material + tag.material,
        })?;
        self.precision = precision;
        let renumbered =
            |part: &Part| Part { mesh: part.mesh.map(|it| first.part + it), ..part.clone() };
        self.parts.extend(other.parts.iter().map(renumbered));
        self.materials.extend_from_slice(&other.materials);
        (self.up, self.unit_mm) = (up, unit_mm);
        if is_blank {
            self.name.clone_from(&other.name);
        }
        Ok(())
    }

    /// Adds the vertices and elements of `mesh`, moved by `transform` and with new tags.
    pub(crate) fn append(
        &mut self,
        mesh: &Self,
        transform: DAffine3,
        retag: impl Fn(Tag) -> Tag,
    ) -> Result<()> {
        let vertices = self.positions.len();
        let (faces, corners) = (self.faces.tags.len(), self.faces.corners.items().len());
        let size = |model: &Self| {
            let counts = model.elements().map(|elements| elements.corners.items().len() as u64);
            counts.into_iter().fold(model.positions.len() as u64, u64::max)
        };
        let fits = size(self) + size(mesh) < u32::MAX.into();
        ensure!(fits, "the model has more vertices or corners than can be numbered");
        self.positions.extend(mesh.positions.iter().map(|&p| transform.transform_point3(p)));
        let finite = self.positions[vertices..].iter().all(|position| position.is_finite());
        self.positions.truncate(if finite { usize::MAX } else { vertices });
        ensure!(finite, "a vertex has a coordinate that is not a finite number");

        for (all, more) in self.elements_mut().into_iter().zip(mesh.elements()) {
            for (corners, tag) in more.iter() {
                all.push(corners.iter().map(|corner| corner + vertices as u32), retag(tag));
            }
        }
        self.vertex_attributes.append(vertices, &mesh.vertex_attributes);
        self.face_attributes.append(faces, &mesh.face_attributes);
        let matrix = transform.matrix3;
        // A mirror turns faces inside out.
        if matrix.determinant() < 0.0 {
            for face in faces..self.faces.tags.len() {
                let range = self.faces.corners.range(face);
                self.faces.corners.items_mut()[range].reverse();
            }
            let lists = &mesh.faces.corners;
            let reversed = (0..lists.len()).flat_map(|face| lists.range(face).rev());
            self.corner_attributes.append(corners, &mesh.corner_attributes.gather(reversed));
        } else {
            self.corner_attributes.append(corners, &mesh.corner_attributes);
        }
        let for_normals = matrix.inverse().transpose();
        for normal in self.corner_attributes.normals.0.iter_mut().skip(corners) {
            *normal = (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3();
        }
        let stretch =
            [0, 1, 2].map(|axis| matrix.col(axis).length()).into_iter().fold(0.0, f64::max);
        if mesh.precision > 0.0 {
            self.precision = self.precision.max(mesh.precision * stretch);
        }
        Ok(())
    }
}
