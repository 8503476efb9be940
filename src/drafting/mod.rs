//! Pages: one view or a sheet of them, with dimensions, labels and other notes.

mod blank;
mod notes;
mod page;
mod panel;
mod sheet;
pub mod single;
mod spec;

pub use sheet::Sheet;
pub use spec::{Arrangement, Drafting, Spec};
