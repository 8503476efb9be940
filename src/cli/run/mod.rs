//! Doing what the flags ask: drawing a batch, describing models, printing the manual.

pub mod batch;
pub mod info;
mod info_holes;
pub mod input;
pub mod manual;
mod names;
pub mod plan;
pub mod pool;
pub mod scene;
