//! Doing what the flags ask: drawing a batch, describing models, printing the manual.

pub mod batch;
pub mod info;
mod input;
pub mod manual;
pub mod plan;
mod pool;
