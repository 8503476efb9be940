//! The flags for textures, vertex colours and fields.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::value_parser;
use meshink::{Colormap, Field, Fill, Shading, Style};

use super::values::{Parsed, number};

#[derive(clap::Args, Debug)]
pub struct ColorFlags {
    /// The most colours that textures and vertex colours are traced in
    /// [default: as many as the picture needs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096), conflicts_with = "field")]
    colors: Option<u16>,
    /// Colour by a property of the vertices or faces, by a coordinate, or by a text file with a
    /// number for each vertex or face
    #[arg(long, value_name = "NAME|x|y|z|FILE")]
    pub field: Option<String>,
    #[arg(long, value_name = "NAME", requires = "field", help = colormaps())]
    colormap: Option<Colormap>,
    /// The values at the colormap's ends [default: the field's extremes]
    #[arg(long, value_name = "LO:HI", requires = "field", value_parser = range, allow_hyphen_values = true)]
    range: Option<[f64; 2]>,
    /// Draw N lines of equal value, evenly spaced strictly inside the range
    #[arg(long, value_name = "N", requires = "field", value_parser = value_parser!(u16).range(1..=1000))]
    isolines: Option<u16>,
    /// Draw the field's scale of colours beside the picture
    #[arg(long, requires = "field")]
    colorbar: bool,
}

impl ColorFlags {
    /// Adds their choices to a style that has the others.
    pub fn apply(&self, style: Style) -> Result<Style> {
        let is_own = matches!(style.fill, Fill::Auto | Fill::Own);
        let of_colors = [
            ("--colors", self.colors.is_some()),
            ("--colormap", self.colormap.is_some()),
            ("--colorbar", self.colorbar),
            ("--field without --isolines", self.field.is_some() && self.isolines.is_none()),
        ];
        if let Some((flag, _)) = of_colors.iter().find(|(_, given)| *given) {
            ensure!(is_own, "{flag} has no effect with --fill, which replaces the colours");
        }
        let is_hatched = style.shading == Shading::Hatch;
        ensure!(
            !(self.colorbar && is_hatched),
            "--colorbar has no colours to show with --shading hatch"
        );
        let field = self.field.clone().map(|name| Field {
            title: field_file(&name).and_then(|it| Some(it.file_stem()?.to_str()?.into())),
            name,
            colormap: self.colormap.unwrap_or_default(),
            range: self.range,
            isolines: self.isolines.map_or(0, usize::from),
            colorbar: self.colorbar,
        });
        Ok(Style { colors: self.colors.map(usize::from), field, ..style })
    }
}

/// The file that the value of `--field` may name.
pub fn field_file(name: &str) -> Option<&Path> {
    Some(Path::new(name))
        .filter(|path| !matches!(name, "x" | "y" | "z") && path.exists() && !path.is_dir())
}

fn colormaps() -> String {
    let names = Colormap::names();
    format!("The field's colours: {}; NAME_r is reversed [default: {}]", names.join(", "), names[0])
}

fn range(text: &str) -> Parsed<[f64; 2]> {
    let (low, high) = text.split_once(':').ok_or("give LO:HI, such as 0:100")?;
    let (low, high) = (number(low)?, number(high)?);
    let rises = low < high && (high - low).is_finite();
    rises
        .then_some([low, high])
        .ok_or("LO must be below HI; a --colormap that ends in _r is reversed".into())
}
