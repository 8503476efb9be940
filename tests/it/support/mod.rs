//! What the tests share: a folder to run in, scenes, readers for the outputs, and the oracle.
//!
//! Nothing here uses the library, so that a fault in it cannot hide itself.

mod browser;
mod camera;
mod daylight;
mod dxf;
mod fig;
mod folder;
mod image;
mod judge;
mod oracle;
mod paint;
mod polyline;
mod scene;
mod svg;
mod tools;

pub use browser::{Browser, Process, request};
pub use camera::Camera;
pub use daylight::{Sun, grey, wrong_greys};
pub use dxf::Dxf;
pub use fig::{Fig, Object, Ties};
pub use folder::{Folder, Run, sample};
pub use image::{Image, Rgb, gap};
pub use judge::{assert_faces_right, assert_faces_within, assert_lines_right, assert_no_seams};
pub use oracle::Oracle;
pub use paint::{Paint, Pattern, image_file};
pub use polyline::{Polyline, area, bounds, distance, length, overlap, segments};
pub use scene::{BLUE, GREEN, RED, Random, Scene, WHITE};
pub use svg::{Svg, Text};

/// Pixels in a millimetre.
pub const MM: f64 = 96.0 / 25.4;

/// Fails unless `found` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
