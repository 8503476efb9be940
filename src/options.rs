//! All that decides a picture.

use glam::DVec2;

use crate::compose::{Resolved, Style};
use crate::drafting::{Drafting, Label, SheetContents};
use crate::scene::Step;
use crate::view::{Page, Scale};

/// All that decides a picture, but for the camera.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The page.
    pub page: Page,
    /// How the model is drawn.
    pub style: Style,
    /// The true scale; by default the drawing fills the page.
    pub scale: Option<Scale>,
    /// The length of one model unit in millimetres; by default what the file says, or else 1.
    pub unit_mm: Option<f64>,
    /// How close vertices and surfaces must be to coincide, in model units; by default
    /// [`Model::tolerance`](crate::Model::tolerance).
    pub tolerance: Option<f64>,
    /// The model's name, for title blocks.
    pub title: String,
    /// Sheets, sections, dimensions and labels.
    pub drafting: Drafting,
    /// The views and the title block of a sheet.
    pub sheet: SheetContents,
    /// Which parts are drawn, and which are out of their places.
    pub step: Step,
    /// Whether the [members](crate::Model::members) of the model stand side by side.
    pub row: bool,
    /// Text at points of model space. In a row, each goes to the members that are nearest to it.
    pub labels: Vec<Label>,
}

impl Options {
    /// The style as it is drawn, with every default filled in.
    pub fn resolved_style(&self) -> Resolved {
        Resolved::new(
            &self.style,
            self.drafting.sheet.is_some(),
            self.page.size.or(self.page.width.map(DVec2::splat)),
        )
    }
}
