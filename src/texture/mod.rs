//! Images as regions of flat colour.
//!
//! A [`Survey`] learns which part of an image some triangles show, and how finely. That part is
//! resampled, given a [`Palette`], and the borders between its colours are traced, each once. A
//! [`Tracing`] then cuts any convex piece of those triangles along the borders.

mod blend;
mod borders;
mod cover;
mod grid;
mod level;
mod palette;
mod partition;
mod quantize;
mod runs;
mod sampler;
mod specks;
mod survey;
mod tracing;

pub use palette::Palette;
pub use sampler::Sampler;
pub use survey::Survey;
pub use tracing::Tracing;
