//! Scanned and sculpted shapes get long strokes, and lines for their form.

use glam::{DVec2, DVec3, dvec3};

use crate::support::*;

const FRONT: &str = "scene.obj --fill none --view front --margin 0";

/// A ball with no two faces in one plane, moved out by `height`.
fn sculpted(sides: usize, height: impl Fn(DVec3) -> f64) -> Folder {
    let lumps = |at: DVec3| 0.02 * (3.0 * at.x + 1.0).sin() * (2.0 * at.y + 4.0 * at.z).cos();
    let ball = Scene::new().ball([0.0; 3], 1.0, sides).triangulated();
    Folder::with(&ball.map(|at| at * (1.0 + lumps(at) + height(at))))
}

/// A groove all round, at height `y`.
fn groove(at: DVec3, y: f64, width: f64) -> f64 {
    -0.6 * width * (-((at.y - y) / width).powi(2)).exp()
}

#[test]
fn a_fold_is_one_long_form_line_and_a_smooth_hide_has_none() {
    let lines = sculpted(160, |at| groove(at, 0.0, 0.08))
        .svg(&format!("{FRONT} --size 400x400"))
        .layer("form");
    let middle = DVec2::splat(200.0);
    let fold: Vec<_> =
        lines.iter().filter(|line| distance(middle, &[line.to_vec()]) < 4.0).cloned().collect();
    assert!(fold.len() == 1 && length(&fold) > 300.0, "{}", length(&fold));
    assert!(lines.iter().flatten().all(|at| (at.y - middle.y).abs() < 30.0));
    assert!(sculpted(160, |_| 0.0).svg(FRONT).layer("form").is_empty());
}

#[test]
fn the_detail_of_form_lines_follows_the_pen() {
    let folder = sculpted(240, |at| 0.012 * (40.0 * at.y).sin());
    let ink = |pen| {
        length(&folder.svg(&format!("{FRONT} --size 400x400 --line-width {pen}")).layer("form"))
    };
    assert!(ink(0.5) > 2000.0 && ink(8.0) == 0.0, "{} {}", ink(0.5), ink(8.0));
}

#[test]
fn a_rough_scan_has_no_specks_and_no_creases() {
    let noise =
        |at: DVec3| 0.012 * ((at * 1e4).round().dot(dvec3(1.3, 7.8, 3.7)).sin() * 437.5).fract();
    let svg = sculpted(160, noise).svg(&format!("{FRONT} --size 600x600 --edges outline"));
    let lines = svg.lines();
    let specks = lines.chunks(1).filter(|line| length(line) < 4.0).count();
    assert!(
        specks == 0 && length(&lines) < 1.3 * 600.0 * std::f64::consts::PI,
        "{specks} {}",
        length(&lines)
    );
    assert!(svg.layer("crease").is_empty());
}

#[test]
fn a_coarse_sculpture_has_no_creases_though_its_faces_meet_sharply() {
    let folder =
        sculpted(20, |at| 0.12 * (5.0 * at.x + 2.0 * at.z).sin() * (4.0 * at.y + 1.0).sin());
    assert!(folder.svg("scene.obj").layer("crease").is_empty());
    assert!(length(&folder.svg("scene.obj --crease-angle 30").layer("crease")) > 500.0);
}

#[test]
fn a_sculpture_of_warped_quads_is_as_organic_as_one_of_triangles() {
    let bumps = |at: DVec3| 0.15 * (5.0 * at.x + 2.0 * at.z).sin() * (4.0 * at.y + 1.0).sin();
    let scene = Scene::new().ball([0.0; 3], 1.0, 18).map(|at| at * (1.0 + bumps(at)));
    let svg = Folder::with(&scene).svg("scene.obj");
    assert!(svg.layer("crease").is_empty() && svg.layer("tangent").is_empty());
}

#[test]
fn thin_limbs_keep_their_whole_outline_on_a_small_page() {
    let folder = sculpted(60, |at| 1.5 * ((6.0 * at.x).sin() * (7.0 * at.z + at.y).sin()).powi(8));
    for azimuth in [0, 50, 130] {
        let picture = format!("scene.obj --size 100x100 --line-width 1 --azimuth {azimuth}");
        let lines = folder.svg(&format!("{picture} --shading none")).lines();
        let filled = folder.svg(&format!("{picture} --shading none --edges none"));
        let rings = &filled.fills().next().unwrap().lines;
        let gaps = segments(rings).filter(|[a, b]| distance(a.midpoint(*b), &lines) > 0.2);
        assert_eq!(gaps.count(), 0, "{azimuth}");
    }
}
