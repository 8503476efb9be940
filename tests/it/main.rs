//! Tests that run the real binary. They are one crate, because each crate is linked on its own.

mod batches;
mod camera;
mod choosing;
mod dots;
mod exact;
mod faces;
mod formats;
mod glass;
mod healing;
mod library;
mod limits;
mod lines;
mod looks;
mod make;
mod notes;
mod overlays;
mod picking;
mod plotter;
mod sections;
mod sheets;
mod shell;
mod sorts;
mod styles;
mod support;
mod warnings;
mod writers;
