//! What holds for all views of a model. Each thing is made when first asked for, and then kept.

mod body;
mod explode;
mod mesh;
mod morton;
mod section;
mod smooth;
mod solids;
mod space;
#[cfg(test)]
mod tests;

pub use body::Body;
pub use explode::explode;
pub use mesh::{Mesh, Side};
pub use section::{Plane, Section, cut};
pub use space::Space;
