//! Geometry that knows nothing of models, cameras or formats.

mod lists;

pub use lists::Lists;
