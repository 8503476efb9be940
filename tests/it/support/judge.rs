//! Pictures held against the oracle.

use glam::{DVec2, DVec3};

use super::*;

/// Fails unless the SVG, and the FIG however equal depths are ordered, show what rays find.
#[track_caller]
pub fn assert_faces_right(scene: &Scene, camera: Camera) {
    assert_faces_within(scene, camera, "", 0);
}

/// Like [`assert_faces_right`], with more flags and with `tolerance` in each channel.
#[track_caller]
pub fn assert_faces_within(scene: &Scene, camera: Camera, flags: &str, tolerance: u8) {
    let folder = Folder::with(scene);
    let command = format!("scene.obj --shading none --edges none {} {flags}", camera.flags());
    folder.ok(&format!("{command} -o out.svg -o out.fig"));
    let (svg, fig) = (Svg::parse(&folder.text("out.svg")), Fig::parse(&folder.text("out.fig")));
    let mut images = vec![
        ("SVG", svg.fill_image()),
        ("FIG", fig.fill_image(svg.size, Ties::FileOrder)),
        ("FIG with equal depths reversed", fig.fill_image(svg.size, Ties::Reversed)),
    ];
    images.dedup_by(|a, b| a.1 == b.1);
    let oracle = Oracle::new(scene, camera);
    for (format, image) in images {
        if let wrong @ [first, ..] = &oracle.wrong_pixels(&image, tolerance)[..] {
            let (shown, right, count) = (image.at(*first), oracle.color(*first), wrong.len());
            panic!(
                "{count} wrong pixels in {format}; {first} is {shown:?}, not {right:?}\n{}",
                folder.keep(&command)
            );
        }
    }
}

/// Fails if anti-aliasing lets the page show through inside the silhouette.
#[track_caller]
pub fn assert_no_seams(scene: &Scene, flags: &str) {
    let camera = Camera::orthographic(scene, 30.0, 20.0);
    let command = format!("scene.obj --edges none {} {flags}", camera.flags());
    let folder = Folder::with(scene);
    let on_white = folder.svg(&command).image();
    let on_black = folder.svg(&format!("{command} --background black")).image();
    let oracle = Oracle::new(scene, camera);
    // An open seam lets a quarter of the page through, which is a gap of 64.
    let leaks = on_white.pixels().filter(|&(at, color)| gap(color, on_black.at(at)) > 32);
    let seams = leaks.filter(|&(at, _)| oracle.covers(at, 1.5)).count();
    assert!(seams <= 20, "{seams} pixels leak\n{}", folder.keep(&command));
}

/// Fails unless the lines drawn under `flags` are the visible parts of `edges`, all of them and
/// nothing else. The edges must be on the page.
#[track_caller]
pub fn assert_lines_right(scene: &Scene, camera: Camera, edges: &[[DVec3; 2]], flags: &str) {
    /// Pixels between the points that are tried.
    const STEP: f64 = 0.5;
    let folder = Folder::with(scene);
    let command = format!("scene.obj {} {flags}", camera.flags());
    let ink = folder.svg(&command).lines();
    let oracle = Oracle::new(scene, camera);
    let shares = |length: f64| {
        let steps = (length / STEP).ceil().max(1.0);
        (0..=steps as u32).map(move |step| f64::from(step) / steps)
    };

    let mut visible: Vec<Polyline> = Vec::new();
    for &[a, b] in edges {
        let points = shares(camera.project(a).distance(camera.project(b))).map(|t| a.lerp(b, t));
        let tried: Vec<_> = points.map(|at| (camera.project(at), oracle.sees(at))).collect();
        let runs = tried.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
        visible.extend(runs.map(|run| vec![run[0].0, run[run.len() - 1].0]));
    }
    assert!(length(&visible) > 20.0, "nothing to judge");
    let along =
        |lines| segments(lines).flat_map(|[a, b]| shares(a.distance(b)).map(move |t| a.lerp(b, t)));
    // A lone visible point may be where an edge only touches a surface from behind.
    let stretches: Vec<_> = visible.iter().filter(|run| run[0] != run[1]).cloned().collect();
    let missing: Vec<_> = along(&stretches).filter(|&at| distance(at, &ink) > 0.2).collect();
    // A glimpse may be shorter than a step, and is then found by looking closer.
    let glimpsed = |at: DVec2| {
        let passing = edges
            .iter()
            .filter(|ends| distance(at, &[ends.map(|end| camera.project(end)).into()]) < 0.2);
        let mut points =
            passing.flat_map(|[a, b]| (0..=20_000).map(|step| a.lerp(*b, f64::from(step) / 2e4)));
        points.any(|point| camera.project(point).distance(at) < STEP && oracle.sees(point))
    };
    let stray = along(&ink).filter(|&at| distance(at, &visible) > 2.0 * STEP && !glimpsed(at));
    let stray: Vec<_> = stray.take(5).collect();
    if !(missing.is_empty() && stray.is_empty()) {
        let missing = &missing[..missing.len().min(5)];
        panic!(
            "ink is missing at {missing:.1?} and stray at {stray:.1?}\n{}",
            folder.keep(&command)
        );
    }
}
