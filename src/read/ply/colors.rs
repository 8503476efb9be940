//! The colours of a PLY element's rows, whose scale may be known only once all are read.

use glam::{DVec3, Vec3};

use super::header::{Element, Kind};
use super::rows::Row;
use crate::color::Color;
use crate::model::Channel;
use crate::read::units::full_scale;

const CHANNELS: [[&str; 3]; 3] =
    [["red", "green", "blue"], ["diffuse_red", "diffuse_green", "diffuse_blue"], ["r", "g", "b"]];

/// A Gaussian splat's colour is grey, plus these times the constant spherical harmonic.
const SPLAT: [[&str; 3]; 1] = [["f_dc_0", "f_dc_1", "f_dc_2"]];
const HARMONIC: f64 = 0.282_094_791_773_878_14;

pub struct Colors {
    columns: Option<[usize; 3]>,
    /// Of the channels; `None` for a splat.
    kind: Option<Kind>,
    values: Vec<Vec3>,
}

impl Colors {
    pub fn of(element: &Element) -> Self {
        let channels = element.triple(&CHANNELS);
        let kind = channels.map(|[red, ..]| element.properties[red].kind);
        Self { columns: channels.or(element.triple(&SPLAT)), kind, values: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, row: &Row) {
        self.values.extend(self.columns.map(|columns| row.vector(columns).as_vec3()));
    }

    pub fn finish(self) -> Channel<Option<Color>> {
        let largest = self.values.iter().map(|rgb| rgb.max_element()).fold(0.0, f32::max).into();
        let unit = |rgb: DVec3| match self.kind {
            None => 0.5 + HARMONIC * rgb,
            Some(Kind::Float(_)) => rgb / full_scale(largest),
            // A signed byte holds the same bits as an unsigned one.
            Some(Kind::Signed(1)) => rgb.rem_euclid(DVec3::splat(256.0)) / 255.0,
            _ if largest > 255.0 => rgb / 65535.0,
            _ => rgb / 255.0,
        };
        self.values.iter().map(|rgb| Color::from_unit(unit(rgb.as_dvec3()))).collect()
    }
}
