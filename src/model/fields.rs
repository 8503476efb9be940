//! A model's scalar fields.

use anyhow::{Result, ensure};

use super::{Channel, Model};
use crate::geom::convex::range;

/// What there is to say of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldInfo<'a> {
    /// As in the file.
    pub name: &'a str,
    /// Whether it has a value for each face, rather than for each vertex.
    pub on_faces: bool,
    /// The least and greatest value among what is drawn, unless all are missing.
    pub range: Option<[f64; 2]>,
}

impl Model {
    /// The fields of the vertices, and then those of the faces that have other names.
    pub fn fields(&self) -> Vec<FieldInfo<'_>> {
        let of_vertices = &self.vertex_attributes.fields;
        let of_faces =
            self.face_attributes.fields.keys().filter(|it| !of_vertices.contains_key(*it));
        of_vertices.keys().chain(of_faces).filter_map(|name| self.field(name)).collect()
    }

    /// Whether there is a field of this name.
    pub fn has_field(&self, name: &str) -> bool {
        [&self.vertex_attributes, &self.face_attributes]
            .iter()
            .any(|it| it.fields.contains_key(name))
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<FieldInfo<'_>> {
        let (name, on_faces, [low, high]) = match self.vertex_attributes.fields.get_key_value(name)
        {
            Some((name, values)) => {
                let used = self.elements().into_iter().flat_map(|it| it.corners.items());
                (name, false, range(used.map(|&vertex| values.get(vertex as usize))))
            }
            None => {
                let (name, values) = self.face_attributes.fields.get_key_value(name)?;
                (name, true, range(values.0.iter().copied()))
            }
        };
        Some(FieldInfo { name, on_faces, range: (low <= high).then_some([low, high]) })
    }

    /// Sets a field that has a value for each vertex, or else for each face. What is not finite is
    /// missing.
    pub fn set_field(&mut self, name: &str, values: Vec<f64>) -> Result<()> {
        let (count, vertices, faces) = (values.len(), self.positions.len(), self.faces.tags.len());
        ensure!(
            count == vertices || count == faces,
            "there are {count} numbers, but the model has {vertices} vertices and {faces} faces"
        );
        self.vertex_attributes.fields.shift_remove(name);
        let table =
            if count == vertices { &mut self.vertex_attributes } else { &mut self.face_attributes };
        table.fields.insert(name.to_owned(), Channel::of_numbers(values));
        Ok(())
    }
}

impl Channel<f64> {
    /// Values as a file gives them, of which the infinite ones become missing.
    pub(crate) fn of_numbers(values: impl IntoIterator<Item = f64>) -> Self {
        values.into_iter().map(|value| if value.is_finite() { value } else { f64::NAN }).collect()
    }
}
