//! Turns 3D models into exact vector drawings.

pub mod color;
pub mod drawing;
pub mod geom;
pub mod model;
pub mod read;
pub mod write;
