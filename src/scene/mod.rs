//! What holds for all views of a model. Each thing is made when first asked for, and then kept.

mod assembly;
mod body;
mod cutout;
mod floor;
mod heal;
mod holes;
mod mesh;
mod morton;
mod occlusion;
mod pieces;
mod plane;
mod rims;
mod section;
mod smooth;
mod solids;
mod space;
mod surfaces;
#[cfg(test)]
mod tests;

pub use assembly::{Arranged, Move, PartsList, Step, split_into_pieces};
pub use body::Body;
pub use cutout::cut_out;
pub use floor::Floor;
pub use heal::{Keep, heal};
pub use holes::{Bore, Countersink, Hole, Outline, find_holes};
pub use mesh::{Mesh, Side};
pub use occlusion::Occlusion;
pub use plane::Plane;
pub use rims::{Course, Rim};
pub use section::{Loop, Section, Slice};
pub use space::Space;
pub use surfaces::{Fold, Surfaces};
