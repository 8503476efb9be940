//! Lines: which are drawn, what hides them, and how a pen gets through them.

mod backing;
mod candidates;
pub mod caps;
mod chain;
pub mod curves;
mod edges;
pub mod form;
pub mod hatch;
mod isolines;
mod kinds;
mod network;
mod prune;
pub mod slice;
mod tour;
mod tracer;

pub use edges::add_edges;
pub use isolines::add_isolines;
pub use network::{Network, Stroke};
pub use tracer::{Role, Tracer};
