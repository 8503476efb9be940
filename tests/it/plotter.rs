//! With `--fill none`, the picture is ready for a pen.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::support::*;

const FRONT: &str = "scene.obj --fill none --view front --size 200x200 --margin 0";

/// `side` by `side` squares that share their sides.
fn tiles(side: u32) -> Scene {
    (0..side * side).fold(Scene::new(), |scene, index| {
        let corner = dvec2((index % side).into(), (index / side).into());
        scene.pane(corner.into(), (corner + 1.0).into(), 0.0)
    })
}

fn travel(lines: &[Polyline]) -> f64 {
    lines.windows(2).map(|pair| pair[0].last().unwrap().distance(pair[1][0])).sum()
}

#[test]
fn shared_sides_are_drawn_once_and_joined_into_long_lines() {
    let lines = Folder::with(&tiles(10)).svg(&format!("{FRONT} --edges mesh")).lines();
    assert_near(length(&lines), 22.0 * 200.0, 1.0);
    assert!(lines.len() <= 22, "{} lines", lines.len());
}

#[test]
fn lines_that_overlap_on_the_page_are_drawn_once() {
    let scene =
        Scene::new().line([[0.0; 3], [3.0, 3.0, 0.0]]).line([[4.0, 4.0, 1.0], [1.0, 1.0, -1.0]]);
    let lines = Folder::with(&scene).svg(FRONT).lines();
    assert_eq!(lines.len(), 1);
    assert_near(length(&lines), 200.0 * 2_f64.sqrt(), 0.2);
}

#[test]
fn scattered_lines_are_ordered_for_little_travel() {
    let mut random = Random::new(0);
    let scene = (0..400).fold(Scene::new(), |scene, _| {
        let start = random.point(1.0);
        scene.line([start, start + random.point(0.03)])
    });
    let lines = Folder::with(&scene).svg(FRONT).lines();
    // The shortest tour of n random points in an area A is about 0.75 * sqrt(n * A) long; in file
    // order this one would be fourteen times that.
    assert!(lines.len() > 390 && travel(&lines) < (400.0 * 200.0 * 200.0_f64).sqrt());
}

#[test]
fn dashes_are_real_segments_that_run_on_along_a_finely_divided_curve() {
    let circle = (0..=720).map(|step| DVec2::from_angle(f64::from(step % 720) * TAU / 720.0) * 0.8);
    let scene = Scene::new().pane([-1.0; 2], [1.0; 2], 1.0).line(circle.map(|p| p.extend(0.0)));
    let svg = Folder::with(&scene).svg(&format!("{FRONT} --hidden dashed"));
    assert!(svg.paths.iter().all(|path| !path.dashed));
    let dashes = svg.layer("hidden");
    let lengths: Vec<f64> = dashes.chunks(1).map(length).collect();
    let usual = lengths[lengths.len() / 2];
    assert!(usual > 2.0 && lengths.iter().filter(|&it| (it - usual).abs() > 0.3).count() <= 1);
    assert!((0.4..0.8).contains(&(length(&dashes) / (80.0 * TAU))));
}

#[test]
fn each_kind_of_line_is_a_numbered_layer_and_nothing_else_is_written() {
    let svg = Folder::with_samples().svg("house.obj --fill none --hidden dashed --background red");
    assert_eq!(svg.fills().count(), 0);
    assert!(["clip", "mask", "<rect", "dasharray"].iter().all(|word| !svg.source.contains(word)));
    for (label, number) in svg.layers.iter().zip(1..) {
        assert!(label.starts_with(&format!("{number} ")), "{label}");
    }
    for kind in ["silhouette", "crease", "intersection", "hidden"] {
        assert!(!svg.layer(kind).is_empty(), "no {kind} in {:?}", svg.layers);
    }
}
