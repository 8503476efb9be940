//! What is asked of a page.

use anyhow::{Result, ensure};
use glam::DVec2;

use crate::color::Color;
use crate::error::Remedy;
use crate::scene::Section;
use crate::view::{PIXELS_PER_MM, Page, Scale, Unit};

/// What makes a picture a technical drawing. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drafting {
    /// Draws front, top, right and isometric views in a frame, whatever the camera's angles.
    pub sheet: Option<Arrangement>,
    /// Removes the model's side toward the first camera; on a sheet, in the view that faces it.
    pub section: Option<Section>,
    /// Whether the overall width, height and depth are shown.
    pub dimensions: bool,
    /// Whether parts are named on leaders.
    pub labels: bool,
    /// Moves each part outward by this many times its distance from the centre.
    pub explode: f64,
}

/// Where a sheet's views stand around the front view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// The top view is above it, and the right view to its right.
    ThirdAngle,
    /// The top view is below it, and the right view to its left.
    FirstAngle,
}

/// What a page is to show besides the model, and how large.
#[derive(Clone, Debug)]
pub struct Spec {
    /// What is asked for.
    pub drafting: Drafting,
    /// The page that is asked for.
    pub page: Page,
    /// The true scale that is asked for.
    pub scale: Option<Scale>,
    /// The model's name.
    pub title: String,
    /// The length of one unit of scene space, in millimetres.
    pub scene_mm: f64,
    /// Whether any face of the model is single-sided.
    pub single_sided: bool,
    /// The unit in which sizes are stated.
    pub unit: Unit,
    /// The colour of notes.
    pub color: Color,
}

impl Spec {
    /// Page pixels for each unit of scene space at scale 1:1.
    pub fn full_size(&self) -> Result<f64> {
        ensure!(
            (1e-20..1e20).contains(&self.scene_mm),
            Remedy::CheckUnits.because(format!(
                "the model is {:.1e} mm across, and no scale can show that",
                self.scene_mm
            ))
        );
        Ok(self.scene_mm * PIXELS_PER_MM)
    }

    /// The pixels that notes take for a millimetre. It is a true one on paper from A5 to A2, and
    /// in proportion on smaller and larger pages.
    pub(super) fn millimetre(&self) -> f64 {
        const A5: DVec2 = DVec2::new(148.0, 210.0);
        const A2_IN_A5: f64 = 2.84;
        let Some(size) = self.page.size else { return PIXELS_PER_MM };
        let fitting = (DVec2::new(size.min_element(), size.max_element()) / A5).min_element();
        PIXELS_PER_MM.clamp(fitting / A2_IN_A5, fitting)
    }
}
