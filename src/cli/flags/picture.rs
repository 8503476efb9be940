//! The flags that describe a picture, and what they resolve to.

use anyhow::{Result, ensure};

use clap::builder::PossibleValuesParser;
use meshink::{
    Color, Edge, Edges, Fill, Hidden, LineKind, Options, Page, PenChoice, Scale, Shading, Sort,
    Style, Unit, Up,
};

use super::camera::{CameraFlags, Shot};
use super::color::ColorFlags;
use super::drafting::DraftingFlags;
use super::light::LightFlags;
use super::scene::SceneFlags;
use super::values::{self, length, number, within};

/// The flags that describe a picture.
#[derive(clap::Args, Debug)]
pub struct PictureFlags {
    #[command(flatten, next_help_heading = "Camera")]
    camera: CameraFlags,
    #[command(flatten, next_help_heading = "Page")]
    page: PageFlags,
    #[command(flatten, next_help_heading = "Faces")]
    faces: FaceFlags,
    #[command(flatten, next_help_heading = "Colour")]
    pub color: ColorFlags,
    #[command(flatten, next_help_heading = "Light")]
    light: LightFlags,
    #[command(flatten, next_help_heading = "Lines")]
    lines: LineFlags,
    #[command(flatten, next_help_heading = "Technical drawings")]
    drafting: DraftingFlags,
    #[command(flatten, next_help_heading = "Scenes")]
    pub scene: SceneFlags,
}

#[derive(clap::Args, Debug)]
struct PageFlags {
    /// WxH, or a width alone, in px, mm, cm, in or pt; or a0 to a5 or letter, with or without -landscape
    /// [default: 800 px on the longer side, cropped to the drawing]
    #[arg(long, value_parser = values::page)]
    size: Option<Page>,
    /// The space around the drawing [default: 2% of the page]
    #[arg(long, value_name = "LENGTH", value_parser = within(length, 0.0..=50_000.0, " px"), allow_hyphen_values = true)]
    margin: Option<f64>,
    /// A CSS colour for the page [default: none]
    #[arg(long, value_name = "COLOR", value_parser = values::fill)]
    background: Option<Fill>,
    /// The true scale, such as 1:2 [default: fit the page]
    #[arg(long, value_name = "A:B", conflicts_with_all = ["fov", "eye", "zoom"])]
    scale: Option<Scale>,
    /// What one model unit is [default: the file's own unit, else mm]
    #[arg(long, value_name = "UNIT")]
    units: Option<Unit>,
    /// Vertices and surfaces this close, in model units, coincide [default: from the file's precision]
    #[arg(long, value_name = "D", value_parser = within(number, 0.0..=1e300, ""), allow_hyphen_values = true)]
    tolerance: Option<f64>,
}

#[derive(clap::Args, Debug)]
struct FaceFlags {
    /// How faces are put in order
    #[arg(long, value_name = "ORDER", default_value = "exact")]
    sort: Sort,
    /// Drop faces that face away
    #[arg(long)]
    cull: bool,
    /// Draw the backs of faces that the file calls single-sided
    #[arg(long, conflicts_with = "cull")]
    two_sided: bool,
    /// How light is shown [default: flat]
    #[arg(long, value_name = "KIND")]
    shading: Option<Shading>,
    /// One CSS colour for all faces, or none for lines only [default: the model's own]
    #[arg(long, value_name = "COLOR|none", value_parser = values::fill)]
    fill: Option<Fill>,
}

#[derive(clap::Args, Debug)]
struct LineFlags {
    /// The kinds of line, with commas between; outline is all but tangent, form and mesh
    /// [default: outline; without fills outline,tangent,form; none under the inexact sorts]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = edge_names())]
    edges: Vec<String>,
    /// Faces that meet more sharply have a crease between them [default: from the shape]
    #[arg(long, value_name = "DEG", value_parser = within(number, 0.0..=180.0, " degrees"), allow_hyphen_values = true)]
    crease_angle: Option<f64>,
    /// The width of silhouettes; other lines are in proportion [default: 1px; less on a --size under 400 px]
    #[arg(long, value_name = "LENGTH", value_parser = within(length, 0.01..=1000.0, " px"), allow_hyphen_values = true)]
    line_width: Option<f64>,
    /// A CSS colour for lines
    #[arg(long, value_name = "COLOR", value_parser = values::color, default_value = "black")]
    line_color: Color,
    /// The pen of one kind of edge, or of hidden, wireframe, axes, hatch or isoline lines; DASH is
    /// solid, dashed, dotted or chain. Repeatable
    #[arg(long, value_name = "KIND=WIDTH[,COLOR][,DASH]", value_parser = super::pens::choice)]
    line: Vec<PenChoice>,
    /// What becomes of the hidden parts of lines [default: hide]
    #[arg(long, value_name = "HOW")]
    hidden: Option<Hidden>,
    /// Draw the mesh over the picture, with its hidden parts dashed
    #[arg(long)]
    wireframe: bool,
    /// Draw labelled X, Y and Z axes, with their hidden parts dotted
    #[arg(long)]
    axes: bool,
    /// Paint a part or material over the rest; may be repeated
    #[arg(long, value_name = "NAME")]
    on_top: Vec<String>,
    /// The diameter of points [default: 2px]
    #[arg(long, value_name = "LENGTH", value_parser = within(length, 0.01..=1000.0, " px"), allow_hyphen_values = true)]
    point_size: Option<f64>,
}

fn edge_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        ["outline"].into_iter().chain(Edge::ALL.map(Edge::name)).chain(["none"]),
    )
}

/// The pictures that are asked of each model.
pub struct Pictures {
    /// What they share.
    pub options: Options,
    /// One for each view and frame.
    pub shots: Vec<Shot>,
    /// A warning for each flag that has no effect.
    pub idle: Vec<String>,
}

impl Pictures {
    /// A message for each `--line` whose kind these pictures do not have.
    pub fn idle_pens(&self) -> impl Iterator<Item = String> {
        let (style, cut) = (self.options.resolved_style(), self.options.drafting.section.is_some());
        let chosen = |kind| self.options.style.pens.iter().any(|choice| choice.kind == kind);
        let draws = move |kind| match self.options.drafting.slice {
            Some(_) => kind == LineKind::Edge(Edge::Cut),
            None => style.draws(kind, cut),
        };
        let idle = LineKind::all().filter(move |&(_, kind)| chosen(kind) && !draws(kind));
        idle.map(|(name, _)| format!("--line {name} has no effect, since no such line is drawn"))
    }
}

impl PictureFlags {
    /// The tolerance, if one is given.
    pub fn tolerance(&self) -> Option<f64> {
        self.page.tolerance
    }

    /// The unit, if one is given.
    pub fn units(&self) -> Option<Unit> {
        self.page.units
    }

    /// The up axis, if one is given.
    pub fn up(&self) -> Option<Up> {
        self.camera.up
    }

    /// Fills in the defaults. An error is wrong usage.
    pub fn resolve(&self) -> Result<Pictures> {
        let PageFlags { size, margin, scale, units, tolerance, .. } = self.page;
        let page = Page { margin, ..size.unwrap_or_default() };
        page.check()?;
        let unit_mm = units.map(Unit::millimetres);
        let drafting = self.drafting.resolve();
        ensure!(
            drafting.slice.is_none() || !matches!(self.faces.fill, Some(Fill::Color(_))),
            "--slice draws only lines; leave out --fill"
        );
        let options = Options {
            page,
            style: self.style()?,
            scale,
            unit_mm,
            tolerance,
            drafting,
            sheet: meshink::SheetContents {
                views: if self.drafting.sheet { self.camera.view.clone() } else { Vec::new() },
                fields: self.drafting.title_block.clone(),
            },
            ..Options::default()
        };
        let options = self.scene.apply(options);
        Ok(Pictures {
            idle: self.light.idle(&options),
            options,
            shots: self.camera.shots(self.drafting.sheet)?,
        })
    }

    fn style(&self) -> Result<Style> {
        let (Self { faces, lines, page, .. }, usual) = (self, self.light.style());
        let named = |name: &str| lines.edges.iter().any(|given| given == name);
        let edges = match lines.edges.is_empty() {
            true => usual.edges,
            false if named("outline") => Edges::OUTLINE,
            false => Edges::NONE,
        };
        ensure!(
            !(named("none") && lines.edges.len() > 1),
            "--edges none cannot stand with other kinds; give one or the others"
        );
        self.color.apply(Style {
            sort: faces.sort,
            cull: faces.cull,
            two_sided: faces.two_sided,
            shading: faces.shading.unwrap_or(usual.shading),
            fill: faces.fill.unwrap_or(usual.fill),
            background: if let Some(Fill::Color(color)) = page.background {
                Some(color)
            } else {
                None
            },
            edges: Edge::ALL
                .into_iter()
                .fold(edges, |edges, kind| edges.with(kind, named(kind.name()))),
            crease_angle: lines.crease_angle,
            line_width: lines.line_width,
            pens: lines.line.clone(),
            line_color: lines.line_color,
            hidden: lines.hidden.unwrap_or(usual.hidden),
            wireframe: lines.wireframe,
            axes: lines.axes,
            on_top: lines.on_top.clone(),
            point_size: lines.point_size.unwrap_or(usual.point_size),
            ..usual
        })
    }
}
