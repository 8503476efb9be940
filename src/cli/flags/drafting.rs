//! The flags of technical drawings.

use meshink::{Arrangement, Drafting, Section};

use super::values::{number, within};

#[derive(clap::Args, Debug)]
#[group(skip)]
pub struct DraftingFlags {
    /// Front, top, right and isometric views on one framed page, at a standard scale; line work
    /// unless --fill or --shading is given
    #[arg(long, conflicts_with_all = ["azimuth", "elevation", "roll", "view", "turntable", "projection", "fov", "eye", "target", "zoom"])]
    pub sheet: bool,
    /// Arrange the sheet in first-angle projection [default: third angle]
    #[arg(long, requires = "sheet")]
    first_angle: bool,
    /// Cut away the side toward the eye: x=12, y=50%, or A,B,C,D for Ax+By+Cz+D=0
    #[arg(long, value_name = "PLANE", allow_hyphen_values = true)]
    section: Option<Section>,
    /// Show the overall width, height and depth
    #[arg(long, conflicts_with_all = ["turntable", "eye", "zoom"])]
    dimensions: bool,
    /// Name the parts, on leaders
    #[arg(long, conflicts_with = "turntable")]
    labels: bool,
    /// Move the parts clear of one another, the way they come apart; K scales the gaps
    #[arg(long, value_name = "K", value_parser = within(number, 0.0..=1000.0, ""), allow_hyphen_values = true)]
    explode: Option<f64>,
}

impl DraftingFlags {
    pub fn resolve(&self) -> Drafting {
        let how = if self.first_angle { Arrangement::FirstAngle } else { Arrangement::ThirdAngle };
        Drafting {
            sheet: self.sheet.then_some(how),
            section: self.section,
            dimensions: self.dimensions,
            labels: self.labels,
            explode: self.explode.unwrap_or(0.0),
            ..Drafting::default()
        }
    }
}
