//! Makes a model from a program's own arrays, and checks what every model promises.

use std::mem::take;

use anyhow::{Result, bail, ensure};
use glam::DVec3;

use super::{Attributes, Material, Model, Part, Tag};

/// Makes a [`Model`] from arrays. Nothing is checked until [`Self::build`].
///
/// ```
/// use meshink::model::{Attributes, Model, Part};
/// use meshink::{Camera, Color, Options, Renderer, write};
///
/// let colors = [[255, 0, 0], [0, 160, 0], [0, 0, 255], [255, 200, 0]].map(Color);
/// let model = Model::builder([[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]])
///     .part(Part::new("tetrahedron", []))
///     .faces([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
///     .face_attributes(Attributes { colors: colors.into_iter().collect(), ..Default::default() })
///     .build()?;
///
/// let camera = Camera::default();
/// let drawing = Renderer::new(model, &Options::default(), &[camera])?.draw(&camera)?;
/// write::write(&drawing, write::Format::Svg, &write::Options::default(), &mut Vec::new())?;
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder(Model);

impl Builder {
    /// Starts a part, to which the elements that follow belong.
    pub fn part(mut self, part: Part) -> Self {
        self.0.parts.push(part);
        self
    }

    /// Gives a material to the elements that follow.
    pub fn material(mut self, material: Material) -> Self {
        self.0.materials.push(material);
        self
    }

    /// Adds polygons, each of three or more vertices, anticlockwise as seen from the front.
    pub fn faces(mut self, faces: impl IntoIterator<Item: IntoIterator<Item = u32>>) -> Self {
        let tag = self.tag();
        faces.into_iter().for_each(|face| self.0.faces.push(face, tag));
        self
    }

    /// Adds polylines, each of two or more vertices.
    pub fn lines(mut self, lines: impl IntoIterator<Item: IntoIterator<Item = u32>>) -> Self {
        let tag = self.tag();
        lines.into_iter().for_each(|line| self.0.lines.push(line, tag));
        self
    }

    /// Adds vertices to be drawn as points.
    pub fn points(mut self, points: impl IntoIterator<Item = u32>) -> Self {
        let (tag, mut points) = (self.tag(), points.into_iter().peekable());
        if points.peek().is_some() {
            self.0.points.push(points, tag);
        }
        self
    }

    /// Sets the channels that have a row for each vertex.
    pub fn vertex_attributes(self, vertex_attributes: Attributes) -> Self {
        Self(Model { vertex_attributes, ..self.0 })
    }

    /// Sets the normals and UVs that have a row for each corner of each face in turn.
    pub fn corner_attributes(self, corner_attributes: Attributes) -> Self {
        Self(Model { corner_attributes, ..self.0 })
    }

    /// Sets the channels that have a row for each face.
    pub fn face_attributes(self, face_attributes: Attributes) -> Self {
        Self(Model { face_attributes, ..self.0 })
    }

    /// The model, unless it breaks a promise of [`Model`] or a channel lacks some of its rows.
    pub fn build(self) -> Result<Model> {
        let mut model = self.0;
        ensure!(!model.is_empty(), "the model has no faces, lines or points");
        model.validate()?;
        for (attributes, rows, of) in model.tables() {
            attributes.check(rows, rows, of)?;
        }
        let mut rest = model.corner_attributes.clone();
        (rest.normals, rest.uvs) = Default::default();
        ensure!(rest.is_empty(), "corners take only normals and UVs");
        ensure!(model.vertex_attributes.opacities.is_empty(), "only faces take opacities");
        model.move_to_corners();
        Ok(model)
    }

    fn tag(&mut self) -> Tag {
        let Model { parts, materials, .. } = &mut self.0;
        parts.resize_with(parts.len().max(1), Part::default);
        materials.resize_with(materials.len().max(1), Material::default);
        Tag { part: parts.len() as u32 - 1, material: materials.len() as u32 - 1 }
    }
}

impl Model {
    /// Starts a model with these vertices, which its elements number from 0.
    pub fn builder(positions: impl IntoIterator<Item: Into<DVec3>>) -> Builder {
        let positions = positions.into_iter().map(Into::into).collect();
        Builder(Self { name: "model".to_owned(), positions, ..Self::default() })
    }

    /// Checks what [`Model`] promises. Every model that this crate gives out passes.
    pub fn validate(&self) -> Result<()> {
        let vertices = self.positions.len();
        let counts = self.elements().map(|elements| elements.corners.items().len());
        let fits = counts.into_iter().chain([vertices]).all(|count| count < u32::MAX as usize);
        ensure!(fits, "the model has more vertices or corners than can be numbered");
        if let Some(vertex) = self.positions.iter().position(|position| !position.is_finite()) {
            bail!("vertex {vertex} has a coordinate that is not a finite number");
        }
        let kinds = [("face", 3), ("line", 2), ("set of points", 1)];
        for (elements, (kind, fewest)) in self.elements().into_iter().zip(kinds) {
            ensure!(elements.corners.len() == elements.tags.len(), "a {kind} has no tag");
            for (index, (corners, tag)) in elements.iter().enumerate() {
                let count = corners.len();
                ensure!(count >= fewest, "{kind} {index} needs {fewest} vertices, but has {count}");
                if let Some(vertex) = corners.iter().find(|&&it| it as usize >= vertices) {
                    bail!("{kind} {index} uses vertex {vertex}, but there are {vertices}");
                }
                let known = (tag.part as usize) < self.parts.len()
                    && (tag.material as usize) < self.materials.len();
                ensure!(known, "{kind} {index} has a part or material that the model lacks");
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            let is_first =
                |it: u32| it as usize <= index && self.parts[it as usize].mesh == part.mesh;
            let valid = part.mesh.is_none_or(is_first);
            ensure!(valid, "the mesh of part {index} is not the first part that has that mesh");
        }
        for Material { name, opacity, .. } in &self.materials {
            let valid = (0.0..=1.0).contains(opacity);
            ensure!(valid, "the material {name:?} has the opacity {opacity}, not from 0 to 1");
        }
        self.tables()
            .into_iter()
            .try_for_each(|(attributes, rows, of)| attributes.check(0, rows, of))
    }

    fn tables(&self) -> [(&Attributes, usize, &'static str); 3] {
        [
            (&self.vertex_attributes, self.positions.len(), "vertices"),
            (&self.corner_attributes, self.faces.corners.items().len(), "corners"),
            (&self.face_attributes, self.faces.tags.len(), "faces"),
        ]
    }

    /// Moves the normals and UVs of vertices, or else of faces, to corners that have none.
    pub(crate) fn move_to_corners(&mut self) {
        let [of_vertices, of_faces] =
            [&mut self.vertex_attributes, &mut self.face_attributes].map(|it| Attributes {
                normals: take(&mut it.normals),
                uvs: take(&mut it.uvs),
                ..Default::default()
            });
        let corners = &self.faces.corners;
        let faces = (0..corners.len()).flat_map(|face| corners.range(face).map(move |_| face));
        for given in [of_vertices.gather(corners.items().iter().copied()), of_faces.gather(faces)] {
            let Attributes { normals, uvs, .. } = &mut self.corner_attributes;
            if normals.is_empty() {
                *normals = given.normals;
            }
            if uvs.is_empty() {
                *uvs = given.uvs;
            }
        }
    }
}
