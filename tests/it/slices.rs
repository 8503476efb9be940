//! `--slice` gives a cutter closed loops at true size, each once.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::support::*;

/// An upright ring, 3 high, of triangles.
fn ring([inner, outer]: [f64; 2]) -> Scene {
    let profile = [[inner, 0.0], [outer, 0.0], [outer, 3.0], [inner, 3.0], [inner, 0.0]];
    Scene::new().lathe([0.0; 3], &profile, 24).triangulated()
}

/// The kind and the width of each entity.
fn entities(scene: &Scene, plane: &str) -> Vec<(String, f64)> {
    let folder = Folder::with(scene);
    folder.ok(&format!("scene.obj --slice {plane} -o out.dxf"));
    let entities = folder.dxf("out.dxf").entities.into_iter().map(|it| {
        let [min, max] = bounds(&[it.points()]);
        assert!(it.layer == "cut" && (it.closed || it.kind == "CIRCLE"));
        (it.kind, ((max.x - min.x) * 500.0).round() / 500.0)
    });
    entities.collect()
}

fn circles(diameters: &[f64]) -> Vec<(String, f64)> {
    diameters.iter().map(|&diameter| ("CIRCLE".into(), diameter)).collect()
}

#[test]
fn rings_are_true_circles_from_the_innermost_out_even_along_a_face() {
    let scene = ring([8.0, 10.0]).and(ring([1.5, 5.0]));
    for plane in ["y=1", "y=50%", "y=0", "y=3"] {
        assert_eq!(entities(&scene, plane), circles(&[3.0, 10.0, 16.0, 20.0]), "{plane}");
    }
}

#[test]
fn a_bore_of_staggered_triangles_has_its_designed_diameter() {
    let twist = |at: DVec3| glam::DQuat::from_rotation_y(at.y / 3.0 * TAU / 48.0) * at;
    assert_eq!(entities(&ring([4.0, 10.0]).map(twist), "y=1.2")[..1], circles(&[8.0]));
}

#[test]
fn a_slot_is_one_closed_path_of_lines_and_arcs() {
    let corner = |step: u32| {
        let (half, step) = (f64::from(step / 13), f64::from(step % 13));
        DVec2::from_angle(PI * (half + step / 12.0 - 0.5)) * 5.0 + DVec2::X * (10.0 - 20.0 * half)
    };
    let at = |step: u32, z: f64| corner(step % 26).extend(z);
    let mut scene =
        Scene::new().face((0..26).map(|it| at(it, 8.0))).face((0..26).rev().map(|it| at(it, 0.0)));
    for step in 0..26 {
        scene = scene.face([at(step, 0.0), at(step + 1, 0.0), at(step + 1, 8.0), at(step, 8.0)]);
    }
    let lines = Folder::with(&scene).svg("scene.obj --slice z=3").lines();
    assert!(lines.len() == 1 && lines[0].first() == lines[0].last());
    assert_near(length(&lines) / MM, 40.0 + 5.0 * TAU, 0.02);
    assert_eq!(entities(&scene, "z=3"), [("LWPOLYLINE".into(), 30.0)]);
}

#[test]
fn parts_that_touch_or_overlap_are_cut_as_one() {
    let scene = Scene::new()
        .cuboid([0.0; 3], [10.0; 3])
        .part("flush")
        .cuboid([10.0, 0.0, 0.0], [20.0, 10.0, 10.0]);
    let folder =
        Folder::with(&scene.part("over").color(BLUE).cuboid([15.0, 2.0, 0.0], [30.0, 8.0, 10.0]));
    for (flags, scale) in [("", 1.0), ("--scale 2:1 --size a4", 2.0), ("--units cm", 10.0)] {
        let lines = folder.svg(&format!("scene.obj --slice z=5 {flags}")).lines();
        assert_eq!(lines.len(), 1);
        assert_near(length(&lines) / MM / scale, 80.0, 0.05);
    }
}

#[test]
fn a_slice_is_seen_from_the_front_the_right_or_above_and_never_mirrored() {
    let folder = Folder::with(
        &Scene::new()
            .cuboid([0.0; 3], [9.0; 3])
            .cuboid([1.0; 3], [3.0; 3])
            .cuboid([0.0, 1.0, 1.0], [12.0, 3.0, 3.0]),
    );
    for (plane, view) in [("z=2", "front"), ("0,0,-1,2", "front"), ("y=2", "top"), ("x=2", "right")]
    {
        let slice = folder.svg(&format!("scene.obj --slice {plane} --size a5")).lines();
        let section =
            format!("scene.obj --section {plane} --view {view} --scale 1:1 --size a5 --fill none");
        let cut = folder.svg(&section).layer("cut");
        assert!(slice.iter().flatten().all(|&at| distance(at, &cut) < 0.1), "{plane}");
    }
}

#[test]
fn a_slice_that_cannot_be_made_says_why() {
    let folder = Folder::with(&ring([8.0, 100.0]).pane([0.0, 5.0], [1.0, 6.0], 0.0));
    for (status, flags, cause) in [
        (1, "y=7", "does not pass through"),
        (1, "y=4", "nothing solid"),
        (1, "y=5.5", "open surface"),
        (1, "y=1 --size a5", "--scale 1:2"),
        (2, "x=0,y=1", "one plane"),
        (2, "y=1 --view top", "--view"),
        (2, "y=1 --fill red", "--fill"),
    ] {
        let message = folder.fails(status, &format!("scene.obj --slice {flags}"));
        assert!(message.contains(cause), "{message}");
    }
}
