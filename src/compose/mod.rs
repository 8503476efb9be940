//! Turns what is seen into the layers of a drawing.

mod body_view;
mod edges;
mod fills;
mod landmarks;
mod limits;
mod lines;
mod occluder;
mod overlays;
mod resolved;
mod scene;
mod scene_view;
mod shade;
mod style;

pub use edges::{Edge, Edges};
pub use landmarks::Landmark;
pub use resolved::Resolved;
pub use scene::Scene;
pub use scene_view::SceneView;
pub use style::{Fill, Hidden, Shading, Sort, Style};
