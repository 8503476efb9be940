//! Line work has the curves that a mesh stands for.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::support::*;

/// One model unit is 96 pixels.
const LINES: &str = "scene.obj --units in --scale 1:1 --margin 20 --fill none";

/// Upright, 2 high, with radii 1 and 0.5.
fn tube(sides: usize) -> Scene {
    Scene::new().lathe([0.0; 3], &[[0.5, -1.], [1., -1.], [1., 1.], [0.5, 1.], [0.5, -1.]], sides)
}

/// How far any point or chord of a closed line is from the circle of this radius around its middle.
fn off_circle(line: &Polyline, radius: f64) -> f64 {
    let lines = std::slice::from_ref(line);
    let [min, max] = bounds(lines);
    let points = segments(lines).flat_map(|[a, b]| [a, a.midpoint(b)]);
    points.map(|at| (at.distance(min.midpoint(max)) - radius).abs()).fold(0.0, f64::max)
}

fn kinds(folder: &Folder, flags: &str) -> Vec<String> {
    folder.ok(&format!("{LINES} {flags} -o out.dxf"));
    folder.dxf("out.dxf").entities.into_iter().map(|it| it.kind).collect()
}

#[test]
fn the_rims_of_a_tube_are_circles_of_their_designed_radius() {
    let folder = Folder::with(&tube(24).triangulated());
    for flags in ["", "--hidden dashed", "--section y=0.3"] {
        let svg = folder.svg(&format!("{LINES} --view top {flags}"));
        let paths = svg.strokes().filter(|path| !path.layer.contains("section"));
        let mut lines = Vec::from_iter(paths.flat_map(|path| path.lines.clone()));
        lines.sort_by_key(|line| length(std::slice::from_ref(line)) as u32);
        assert_eq!(lines.len(), 2, "{flags}");
        assert!(off_circle(&lines[0], 48.0).max(off_circle(&lines[1], 96.0)) < 0.05, "{flags}");
    }
    assert_eq!(kinds(&folder, "--view top"), ["CIRCLE"; 2]);
    assert_near(length(&folder.fig(&format!("{LINES} --view top")).lines()), 144.0 * TAU, 1.0);
}

#[test]
fn two_rims_with_their_corners_in_different_places_are_one_circle() {
    let peg = |low: f64, sides| {
        Scene::new().lathe([0.0; 3], &[[0., low], [1., low], [1., low + 1.], [0., low + 1.]], sides)
    };
    let folder = Folder::with(&peg(0.0, 24).and(peg(2.0, 31)));
    assert_eq!(kinds(&folder, "--view top --hidden dashed"), ["CIRCLE"]);
}

#[test]
fn a_rim_is_the_image_of_the_true_circle_from_any_eye() {
    let scene = tube(24);
    let cameras = [
        Camera::perspective([2.0, 5.0, 3.0], [0.0; 3], 50.0),
        Camera::orthographic(&scene, 33.0, 41.0),
    ];
    for camera in cameras {
        let lines =
            Folder::with(&scene).svg(&format!("scene.obj --fill none {}", camera.flags())).lines();
        for step in 0..100 {
            let DVec2 { x, y } = DVec2::from_angle(TAU * f64::from(step) / 100.0) * 0.5;
            assert!(distance(camera.project([x, 1.0, y]), &lines) < 0.06, "{step}");
        }
    }
}

#[test]
fn every_stroke_of_pegs_that_hide_one_another_ends_on_a_stroke() {
    let scene = tube(20).and(tube(28).map(|at| at * 0.8 + DVec3::new(0.3, 0.1, 2.3)));
    let folder = Folder::with(&scene.cuboid([-2.5, -1.0, 1.2], [-0.9, 0.7, 1.6]));
    for view in ["--azimuth 3 --elevation 25", "--azimuth -37 --elevation 40"] {
        let lines = folder.svg(&format!("{LINES} {view}")).lines();
        for (index, line) in lines.iter().enumerate().filter(|it| it.1.first() != it.1.last()) {
            for line in [line.clone(), line.iter().rev().copied().collect()] {
                let beyond = line.iter().skip_while(|at| at.distance(line[0]) < 3.0).copied();
                let others = [&lines[..index], &lines[index + 1..], &[beyond.collect()]].concat();
                assert!(distance(line[0], &others) < 0.08, "{view}: {}", line[0]);
            }
        }
    }
}

#[test]
fn the_outline_of_a_ball_is_a_circle() {
    let folder = Folder::with(&Scene::new().ball([0.0; 3], 1.0, 32));
    let lines = folder.svg(LINES).lines();
    assert!(lines.len() == 1 && off_circle(&lines[0], 96.0) < 0.05);
}

#[test]
fn a_slanted_cut_is_cubics_along_its_ellipse() {
    let svg =
        Folder::with(&tube(40)).svg(&format!("{LINES} --view top --section 0.5,1,0,0 --edges cut"));
    let cut = svg.layer("cut");
    let outer =
        cut.iter().max_by_key(|line| bounds(std::slice::from_ref(line))[1].x as u32).unwrap();
    // The chords are 0.3 px within.
    assert!(off_circle(outer, 96.0) < 0.27);
}

#[test]
fn polygons_meshes_polylines_and_the_outlines_of_fills_keep_their_corners() {
    let perimeter = |sides: f64| 2.0 * sides * (TAU / sides / 2.0).sin() * 96.0;
    let drawn = |scene: &Scene, flags: &str| {
        length(&Folder::with(scene).svg(&format!("{LINES} --view top {flags}")).lines())
    };
    assert_near(drawn(&tube(6), ""), 1.5 * perimeter(6.0), 0.3);
    assert_near(drawn(&tube(24), "--fill white"), 1.5 * perimeter(24.0), 0.3);
    assert_near(drawn(&tube(24), "--edges mesh"), 1.5 * perimeter(24.0) + 24.0 * 48.0, 0.5);
    let corner = |step: u32| DVec2::from_angle(TAU * f64::from(step) / 24.0);
    let ring = Scene::new().line((0..=24).map(corner).map(|at| [at.x, 0.0, at.y]));
    assert_near(drawn(&ring, ""), perimeter(24.0), 0.3);
}

#[test]
fn the_hatching_of_a_cap_ends_on_its_circles() {
    let svg = Folder::with(&tube(24)).svg(&format!("{LINES} --view top --section y=0"));
    let (hatch, cut) = (svg.layer("section"), svg.layer("cut"));
    assert!(hatch.len() > 20 && hatch.iter().flatten().all(|&end| distance(end, &cut) < 0.06));
}
