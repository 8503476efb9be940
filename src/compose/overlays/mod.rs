//! What is drawn over the model.

mod axes;
mod wireframe;

pub use axes::Axes;
pub use wireframe::add_wireframe;
