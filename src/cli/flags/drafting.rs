//! The flags of technical drawings.

use meshink::{Arrangement, Drafting, Section};

use super::values::{number, within};

#[derive(clap::Args, Debug)]
#[group(skip)]
pub struct DraftingFlags {
    /// Front, top, right and isometric views (or those of --view) on one framed page, to scale; line work
    /// unless --fill or --shading is given
    #[arg(long, conflicts_with_all = ["azimuth", "elevation", "roll", "turntable", "projection", "fov", "eye", "target", "zoom"])]
    pub sheet: bool,
    /// Arrange the sheet in first-angle projection [default: third angle]
    #[arg(long, requires = "sheet")]
    first_angle: bool,
    /// A field of the sheet's title block, such as Material=PETG or Title=Arm. Repeatable
    #[arg(long, value_name = "KEY=VALUE", requires = "sheet", value_parser = field)]
    pub title_block: Vec<(String, String)>,
    /// Cut away the side toward the eye: x=12, y=50%, or A,B,C,D for Ax+By+Cz+D=0. Two or three
    /// planes, as in x=0,y=50%, cut away a corner
    #[arg(long, value_name = "PLANES", allow_hyphen_values = true)]
    section: Option<Section>,
    /// Draw only the closed loops of a cut, square on and at 1:1, for a cutter
    #[arg(long, value_name = "PLANE", allow_hyphen_values = true, value_parser = one_plane, conflicts_with_all = [
        "azimuth", "elevation", "roll", "view", "turntable", "projection", "fov", "eye", "target", "zoom",
        "sheet", "section", "dimensions", "labels", "sort", "cull", "two_sided", "shading", "light", "edges",
        "hidden", "wireframe", "axes", "on_top", "point_size", "field", "colors", "pick",
        "row", "keep_frame", "balloons", "label", "plot_box", "sun", "shadows", "occlusion", "ground", "ambient",
        "holes",
    ])]
    slice: Option<Section>,
    /// Show the overall width, height and depth
    #[arg(long, conflicts_with_all = ["turntable", "eye", "zoom"])]
    dimensions: bool,
    /// State the size and position of each hole
    #[arg(long, conflicts_with_all = ["turntable", "eye", "zoom"])]
    holes: bool,
    /// Name the parts, on leaders
    #[arg(long, conflicts_with = "turntable")]
    labels: bool,
    /// Move the parts clear of one another, the way they come apart; K scales the gaps
    #[arg(long, value_name = "K", value_parser = within(number, 0.0..=1000.0, ""), allow_hyphen_values = true)]
    explode: Option<f64>,
}

fn field(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
    let (key, value) =
        pair.filter(|it| !it.0.is_empty()).ok_or("a field is KEY=VALUE, such as Material=PETG")?;
    match &*key.to_lowercase() {
        key @ ("scale" | "units") => {
            Err(format!("that field says what is drawn; set it with --{key}"))
        }
        _ => Ok((key.into(), value.into())),
    }
}

fn one_plane(text: &str) -> anyhow::Result<Section> {
    let section: Section = text.parse()?;
    anyhow::ensure!(section.plane_count() == 1, "a slice has one plane");
    Ok(section)
}

impl DraftingFlags {
    pub fn resolve(&self) -> Drafting {
        let how = if self.first_angle { Arrangement::FirstAngle } else { Arrangement::ThirdAngle };
        Drafting {
            sheet: self.sheet.then_some(how),
            section: self.section,
            slice: self.slice,
            dimensions: self.dimensions,
            holes: self.holes,
            labels: self.labels,
            explode: self.explode.unwrap_or(0.0),
            ..Drafting::default()
        }
    }
}
