//! Textures, vertex colours and fields.

mod fields;
mod files;
mod textures;

use std::collections::BTreeSet;

use glam::{DVec2, dvec2};

use crate::support::*;

const YELLOW: Rgb = [240, 200, 30];
const SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
const PLAIN: &str = "--shading none --edges none";

/// Red at the top left, green at the top right, blue at the bottom left, and yellow.
fn quarters(uv: DVec2) -> Option<Rgb> {
    Some([[BLUE, YELLOW], [RED, GREEN]][usize::from(uv.y > 0.5)][usize::from(uv.x > 0.5)])
}

/// A green disc off the middle of a blue ground, with a red stripe.
fn badge(uv: DVec2) -> Option<Rgb> {
    Some(match uv {
        _ if uv.distance(dvec2(0.4, 0.6)) < 0.25 => GREEN,
        _ if (0.75..0.875).contains(&uv.x) => RED,
        _ => BLUE,
    })
}

/// A unit square that faces the front view.
fn poster(pattern: Pattern) -> Scene {
    Scene::new().pane([0.0; 2], [1.0; 2], 0.0).textured(SQUARE, pattern)
}

fn colors(svg: &Svg) -> BTreeSet<Rgb> {
    svg.fills().filter_map(|path| path.fill).collect()
}

/// Fails if a pixel is further than `tolerance` from all that rays find within a pixel of it.
#[track_caller]
fn assert_colors_right(scene: &Scene, camera: Camera, tolerance: u8) -> Svg {
    let (folder, oracle) = (Folder::with(scene), Oracle::new(scene, camera));
    let command = format!("scene.obj {PLAIN} {}", camera.flags());
    folder.ok(&format!("{command} -o out.svg -o out.fig"));
    let svg = Svg::parse(&folder.text("out.svg"));
    let mut images = vec![svg.fill_image()];
    // FIG has too few colours for blends.
    if tolerance == 0 {
        images.push(Fig::parse(&folder.text("out.fig")).fill_image(svg.size, Ties::Reversed));
    }
    for image in images {
        let is_wrong = |&(at, shown): &(DVec2, Rgb)| {
            let steps = (0..81).map(|i| dvec2(f64::from(i % 9 - 4), f64::from(i / 9 - 4)) / 4.0);
            [DVec2::ZERO]
                .into_iter()
                .chain(steps)
                .all(|step| gap(oracle.color(at + step), shown) > tolerance)
        };
        // Neighbours are straightened apart, and the cracks are closed by strokes that are not drawn here.
        let (cracks, wrong): (Vec<_>, Vec<_>) =
            image.pixels().filter(is_wrong).partition(|it| it.1 == WHITE);
        let is_lone =
            |at: DVec2| cracks.iter().filter(|other| other.0.distance(at) < 1.5).count() <= 4;
        if !wrong.is_empty() || cracks.len() > 400 || !cracks.iter().all(|crack| is_lone(crack.0)) {
            panic!(
                "{} wrong, as {:?}; {} bare\n{}",
                wrong.len(),
                wrong.first(),
                cracks.len(),
                folder.keep(&command)
            );
        }
    }
    svg
}
