//! Geometry that knows nothing of models, cameras or formats.
//!
//! "Left", "inside" and "positive" follow the shoelace formula: a ring with positive area has its
//! inside on the left of each edge, and the left of direction `d` is `d.perp()`.

mod box_tree;
pub mod convex;
mod junctions;
mod lists;
mod partition;
mod point_tree;
mod rect;
mod rings;
mod ruling;
mod sets;
mod simplify;
mod sphere;
mod split;
mod squares;
#[cfg(test)]
mod tests;
pub mod tolerance;
mod triangulate;
mod unite;
mod varying;

pub use box_tree::{Bounds, BoxTree};
pub use junctions::Junctions;
pub use lists::Lists;
pub use partition::Partition;
pub use point_tree::PointTree;
pub use rect::Rect;
pub use ruling::Ruling;
pub use sets::Sets;
pub use simplify::{distance_to_segment, length, simplify_line, simplify_ring};
pub use sphere::{Circle, Sphere};
pub use split::Split;
pub use squares::Squares;
pub use triangulate::{polygon_normal, triangulate};
pub use unite::Union;
pub use varying::Varying;
