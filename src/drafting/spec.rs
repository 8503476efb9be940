//! What is asked of a page.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};

use crate::color::Color;
use crate::error::Remedy;
use crate::scene::{PartsList, Section, Space};
use crate::view::{PIXELS_PER_MM, Page, Scale, Unit};

/// What makes a picture a technical drawing. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drafting {
    /// Draws front, top, right and isometric views in a frame, whatever the camera's angles.
    pub sheet: Option<Arrangement>,
    /// Removes the model's side toward the first camera; on a sheet, in the view that faces it.
    pub section: Option<Section>,
    /// Draws only the closed loops in which one plane cuts the solid, seen square on, by default at
    /// 1:1. It takes the place of the camera and of all other drafting.
    pub slice: Option<Section>,
    /// Whether the overall width, height and depth are shown.
    pub dimensions: bool,
    /// Whether the size and position of each hole are stated.
    pub holes: bool,
    /// Whether parts are named on leaders.
    pub labels: bool,
    /// Whether parts are numbered on leaders, and listed with their quantities.
    pub balloons: bool,
    /// Whether the far sides of the bounding box are drawn, with ticks.
    pub plot_box: bool,
    /// Whether LaTeX will set the labels, so that they need less room than their source.
    pub typeset: bool,
    /// Above 0, moves parts clear of one another, with gaps in proportion to it. A model of one part
    /// is split into its connected pieces.
    pub explode: f64,
}

/// Text on a leader to a point.
#[derive(Clone, Debug)]
pub struct Label {
    /// Where the leader ends.
    pub point: DVec3,
    /// With `$…$` or a command in it, it is LaTeX for the formats that pass that on.
    pub text: String,
}

/// The notes that are worked out from a model. Points are in scene space.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub labels: Vec<Label>,
    /// What gets balloons.
    pub parts: Arc<PartsList>,
    pub trails: Vec<[DVec3; 2]>,
    /// The space whose bounding box is drawn.
    pub plot_box: Option<Space>,
    /// Where several pictures must have one page, the texts that any may have beside the model.
    /// Notes then take a fixed room, wherever they stand.
    pub steady: Option<Vec<String>>,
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
    /// What is known of its notes.
    pub annotations: Annotations,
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
        let Some(size) = self.page.size else {
            // A figure in a column of text has 8 pt type.
            let figure = |width: f64| (width / 75.0).min(0.806 * PIXELS_PER_MM).max(width / 250.0);
            return self.page.width.map_or(PIXELS_PER_MM, figure);
        };
        let fitting = (DVec2::new(size.min_element(), size.max_element()) / A5).min_element();
        PIXELS_PER_MM.clamp(fitting / A2_IN_A5, fitting)
    }
}
