//! Lines: which are drawn, what hides them, and how a pen gets through them.

mod candidates;
pub mod caps;
mod grain;
pub mod hatch;
mod isolines;
mod kinds;
mod network;
mod tour;
mod tracer;

pub use isolines::add_isolines;
pub use network::{Network, Stroke};
pub use tracer::{THIN, Tracer, add_edges, pen};
