//! What the tests share: a folder to run in, scenes, readers for the outputs, and the oracle.
//!
//! Nothing here uses the library, so that a fault in it cannot hide itself.
#![allow(dead_code, unused_imports)]

mod camera;
mod fig;
mod folder;
mod image;
mod oracle;
mod polyline;
mod scene;
mod svg;
mod tools;

pub use camera::Camera;
pub use fig::{Fig, Ties};
pub use folder::{Folder, Run, sample};
pub use image::{Image, Rgb, gap};
pub use oracle::Oracle;
pub use polyline::{Polyline, area, bounds, distance, length, segments};
pub use scene::{BLUE, GREEN, RED, Random, Scene, WHITE};
pub use svg::Svg;

/// Fails unless `found` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
