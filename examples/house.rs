// Writes an SVG of the sample house, with its hidden lines dashed, to standard output.

use std::path::Path;

use meshink::{Camera, Hidden, Options, Renderer, Style, read, write};

fn main() -> anyhow::Result<()> {
    let loaded = read::file(Path::new("models/house.obj"), None)?;
    let style = Style { hidden: Hidden::Dashed, ..Style::default() };
    let camera = Camera { azimuth: 45.0, elevation: 30.0, ..Camera::default() };

    let renderer =
        Renderer::new(loaded.model, &Options { style, ..Options::default() }, &[camera])?;
    let drawing = renderer.draw(&camera)?;
    write::write(&drawing, write::Format::Svg, &write::Options::default(), &mut std::io::stdout())
}
