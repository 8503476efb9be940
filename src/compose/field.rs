//! Colour by a number on each vertex or face.

use anyhow::{Result, ensure};

use super::colormap::Colormap;
use crate::color::Color;
use crate::error::Remedy;
use crate::model::{Channel, Model, listed};

/// The colour of what has no value.
const MISSING: Color = Color([0x99; 3]);

/// A field, and how it is shown.
#[derive(Clone, Debug, Default)]
pub struct Field {
    /// One of the model's [fields](Model::fields), or else the coordinate `x`, `y` or `z`.
    pub name: String,
    /// What the colour bar calls it; by default its name.
    pub title: Option<String>,
    /// Its colours.
    pub colormap: Colormap,
    /// The values at the colormap's ends; by default the field's extremes.
    pub range: Option<[f64; 2]>,
    /// How many lines of equal value are drawn, evenly spaced strictly inside the range.
    pub isolines: usize,
    /// Whether a scale of its colours stands beside the picture.
    pub colorbar: bool,
}

/// A field as a picture uses it.
#[derive(Clone, Debug)]
pub struct ColorScale {
    /// As it was asked for.
    pub field: Field,
    /// The values at the ends; the first is the lower.
    pub range: [f64; 2],
    /// Whether the values are on faces, rather than on vertices.
    pub on_faces: bool,
    /// Whether it is a coordinate, and so is known inside the model too.
    pub is_coordinate: bool,
    /// The colour of each band, from low to high.
    pub colors: Vec<Color>,
}

impl ColorScale {
    /// Enough that no step is seen.
    pub const BANDS: usize = 128;

    /// Finds a field in a model, and restates its values there as shares of the range.
    pub fn new(field: &Field, model: &mut Model) -> Result<Self> {
        let name = &field.name;
        let axis = ["x", "y", "z"].iter().position(|axis| axis == name);
        let axis = axis.filter(|_| !model.has_field(name));
        if let Some(axis) = axis {
            let values = model.positions.iter().map(|position| position[axis]).collect();
            model.vertex_attributes.fields.insert(name.clone(), values);
        }
        let Some(found) = model.field(name) else {
            let known = model.fields().into_iter().map(|it| it.name.to_owned());
            let known: Vec<_> = known.chain(["x", "y", "z"].map(String::from)).collect();
            let cause = format!("there is no field {name:?}; the fields are: {}", listed(&known));
            return Err(Remedy::CheckField.because(cause).into());
        };
        let on_faces = found.on_faces;
        let [low, high] = match (field.range, found.range.unwrap_or([0.0, 1.0])) {
            (Some(range), _) => range,
            // A constant is shown in the middle.
            (None, [low, high]) if low == high => {
                [-0.5, 0.5].map(|it| low + it * low.abs().max(1.0))
            }
            (None, extremes) => extremes,
        };
        ensure!(
            low < high && (high - low).is_finite(),
            "the range of a field must rise, by a finite step"
        );
        let table =
            if on_faces { &mut model.face_attributes } else { &mut model.vertex_attributes };
        for value in &mut table.fields[name].0 {
            *value = ((*value - low) / (high - low)).clamp(-1e12, 1e12);
        }
        let color = |band| field.colormap.at(band as f64 / (Self::BANDS - 1) as f64);
        let colors = (0..Self::BANDS).map(color).collect();
        Ok(Self {
            field: field.clone(),
            range: [low, high],
            on_faces,
            is_coordinate: axis.is_some(),
            colors,
        })
    }

    /// The shares of the range in a model that this scale was made of, or in any cut from that.
    pub fn shares<'a>(&self, model: &'a Model) -> &'a Channel<f64> {
        let table = if self.on_faces { &model.face_attributes } else { &model.vertex_attributes };
        &table.fields[&self.field.name]
    }

    /// The colour at a share of the range.
    #[inline]
    pub fn color(&self, share: f64) -> Color {
        let band = ((share * Self::BANDS as f64) as usize).min(Self::BANDS - 1);
        if share.is_nan() { MISSING } else { self.colors[band] }
    }

    /// The share of the range at which an isoline lies. They are counted from 1.
    pub fn isoline(&self, number: usize) -> f64 {
        number as f64 / (self.field.isolines + 1) as f64
    }
}
