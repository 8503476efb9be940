//! Pages: one view or a sheet of them, with dimensions, labels and other notes.

mod blank;
mod notes;
mod page;
mod panel;
pub mod row;
mod sheet;
pub mod single;
pub mod slice;
mod spec;

pub use sheet::{Sheet, SheetContents};
pub use spec::{Annotations, Arrangement, Drafting, Label, Spec};
