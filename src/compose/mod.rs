//! Turns what is seen into the layers of a drawing.

mod body_view;
mod coloring;
mod colormap;
mod edges;
mod field;
mod fills;
mod ground;
mod landmarks;
mod light;
mod limits;
mod line_kind;
mod lines;
mod occluder;
mod overlays;
mod part_map;
mod pens;
mod resolved;
mod scene;
mod scene_view;
mod shade;
mod style;

pub use coloring::Coloring;
pub use colormap::Colormap;
pub use edges::{Edge, Edges};
pub use field::{ColorScale, Field};
pub use landmarks::Landmark;
pub use line_kind::{LineKind, PenChoice};
pub use lines::slice;
pub use part_map::PartMap;
pub use resolved::Resolved;
pub use scene::Scene;
pub use scene_view::SceneView;
pub use style::{Fill, Hidden, Shading, Sort, Style};
