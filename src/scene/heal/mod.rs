//! Undoes what saving did to a model, so that the exact engine sees the thing that was meant.
//!
//! Each step looks at the mesh and proposes a [`Repair`]. A clean model gets none, and keeps the mesh
//! that was made for looking.

mod copies;
mod cracks;
mod doubles;
mod fragments;
mod planes;
mod repair;
mod slivers;

pub use doubles::Keep;

use super::body::Body;
use repair::Repair;

/// The body with its copies welded, its doubled faces single, its cracks closed, and what was in one
/// plane exactly so. Nothing moves much farther than the body's tolerance.
pub fn heal(body: Body, keep: Keep) -> Body {
    let steps: [&dyn Fn(&Body) -> Repair; 5] = [
        &copies::weld,
        &|body| doubles::drop(body, keep),
        &slivers::drop,
        &cracks::close,
        &planes::flatten,
    ];
    steps.into_iter().fold(body, |body, step| step(&body).apply(body))
}
