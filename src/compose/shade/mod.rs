//! The one place where a surface gets its colour.
//!
//! A [`Look`] is all that decides a colour, and a [`Shader`] cuts a piece of a facet into cells of one
//! look each. Fills, glass, hatching and the inexact sorts all go through these.

mod albedo;
mod bands;
mod glass;
mod illumination;
mod light;
mod look;
mod shader;

pub use albedo::{Albedo, of_sample, of_vertex};
pub use bands::Bands;
pub use glass::{Clear, blend};
pub use light::{Lighting, OCCLUDED};
pub use look::Look;
pub use shader::Shader;
