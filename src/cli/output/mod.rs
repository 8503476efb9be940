//! Where things go: paths, files that are replaced whole, Make rules and messages.

pub mod advice;
mod atomic;
pub mod depfile;
pub mod report;
pub mod target;
pub mod template;
