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
    let mend = |body: Body, step: &dyn Fn(&Body) -> Repair| step(&body).apply(body);
    let body = mend(body, &copies::weld);
    let body = mend(body, &|body| doubles::drop(body, keep)).with_parts_apart();
    let body = mend(body, &slivers::drop);
    let body = mend(body, &cracks::close);
    mend(body, &planes::flatten)
}
