//! Several models in one picture, assembly steps, callouts and LaTeX.

mod callouts;
mod explode;
mod latex;
mod models;
mod steps;

use glam::DVec2;

use crate::support::*;

/// A folder with an OBJ and an MTL file for each scene.
fn folder_of(scenes: &[(&str, &Scene)]) -> Folder {
    let folder = Folder::new();
    for (name, scene) in scenes {
        folder.write(&format!("{name}.obj"), scene.obj(&format!("{name}.mtl")));
        folder.write(&format!("{name}.mtl"), scene.mtl());
    }
    folder
}

/// The bounds of what is seen of a part.
#[track_caller]
fn place(svg: &Svg, part: &str) -> [DVec2; 2] {
    let rings = svg.fills().filter(|path| path.group == part).flat_map(|it| it.lines.clone());
    let rings = Vec::from_iter(rings);
    assert!(!rings.is_empty(), "{part} is not seen");
    bounds(&rings)
}

fn middle([min, max]: [DVec2; 2]) -> DVec2 {
    min.midpoint(max)
}

/// Each from its note to its point.
fn leaders(svg: &Svg) -> Vec<Polyline> {
    svg.layer("leaders").into_iter().filter(|line| line.first() != line.last()).collect()
}
