//! `--explode`.

use glam::{DQuat, DVec3};

use super::{middle, place};
use crate::support::*;

const PULLEY: [&str; 9] = [
    "base",
    "left_bolt",
    "left_support",
    "left_bush",
    "wheel",
    "shaft",
    "right_bush",
    "right_support",
    "right_bolt",
];

/// A pin in a sleeve, with one centre, along y.
fn pin_in_sleeve() -> Scene {
    let sleeve = [[1.0, -1.0], [3.0, -1.0], [3.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    let pin = [[0.0, -3.0], [1.0, -3.0], [1.0, 3.0], [0.0, 3.0]];
    let scene = Scene::new().part("sleeve").lathe([0.0; 3], &sleeve, 24);
    scene.part("pin").color(BLUE).lathe([0.0; 3], &pin, 24)
}

#[test]
fn the_pulleys_parts_come_clear_along_its_shaft_and_its_bolts() {
    for factor in [0.2, 1.0] {
        let svg =
            Folder::with_samples().svg(&format!("pulley.obj --explode {factor} --view front"));
        let places = PULLEY.map(|part| place(&svg, part));
        for (index, own) in places.iter().enumerate() {
            assert!(
                places[..index].iter().all(|other| !overlap(*own, *other)),
                "{}",
                PULLEY[index]
            );
        }
        let [base, bolt, support, left, wheel, shaft, right, ..] = places.map(middle);
        assert!([left, shaft, right].iter().all(|it| (it.y - wheel.y).abs() < 0.5));
        assert!(
            support.x < left.x && left.x < wheel.x.min(shaft.x) && wheel.x.max(shaft.x) < right.x
        );
        assert!(bolt.y < support.y && support.y < base.y);
    }
}

#[test]
fn a_pin_leaves_its_sleeve_along_their_axis_however_that_lies() {
    for degrees in [0.0, 90.0, 35.0_f64] {
        let turned = pin_in_sleeve().map(|at| DQuat::from_rotation_z(degrees.to_radians()) * at);
        let svg = Folder::with(&turned)
            .svg(&format!("scene.obj --explode 1 --view front --roll {}", -degrees));
        let [pin, sleeve] = ["pin", "sleeve"].map(|part| place(&svg, part));
        assert!(!overlap(pin, sleeve), "{degrees}");
        assert_near(middle(pin).x, middle(sleeve).x, 0.5);
    }
}

#[test]
fn the_factor_scales_the_gaps() {
    let folder = Folder::with(&pin_in_sleeve());
    let gap = |factor: f64| {
        let svg = folder.svg(&format!("scene.obj --explode {factor} --view front --scale 10:1"));
        let [pin, sleeve] = ["pin", "sleeve"].map(|part| place(&svg, part));
        (pin[0].y - sleeve[1].y).max(sleeve[0].y - pin[1].y)
    };
    assert_near(gap(3.0) / gap(1.0), 3.0, 0.01);
}

#[test]
fn a_file_of_one_part_comes_apart_into_its_pieces_but_keeps_its_cavities() {
    let inside_out = Scene::new().cuboid([1.0; 3], [3.0; 3]).map(|at| DVec3::splat(4.0) - at);
    let blocks = Scene::new()
        .cuboid([0.0; 3], [4.0; 3])
        .and(inside_out)
        .cuboid([1.0, 4.0, 1.0], [3.0, 5.0, 3.0]);
    let folder = Folder::new();
    let obj = blocks.obj("");
    let bare = obj.lines().filter(|line| line.starts_with("v ") || line.starts_with("f "));
    folder.write("m.obj", Vec::from_iter(bare).join("\n"));
    let svg = folder.svg("m.obj --explode 1 --view front --labels");
    assert_eq!(svg.words(), ["piece 1", "piece 2"]);
    assert!(place(&svg, "piece 2")[1].y + 10.0 < place(&svg, "piece 1")[0].y);
}

#[test]
fn faces_that_share_vertices_are_parted_whole() {
    let folder = Folder::new();
    folder.write("m.obj", "v 0 0 0\nv 0 2 0\nv -2 1 0\nv 2 1 0\no a\nf 1 2 3\no b\nf 2 1 4\n");
    let svg = folder.svg("m.obj --explode 1 --view front --scale 10:1");
    assert!(place(&svg, "a")[1].x + 10.0 < place(&svg, "b")[0].x);
    assert_near(area(&svg.layer("faces")) / MM / MM, 400.0, 0.1);
}

#[test]
fn no_two_parts_of_a_heap_still_cross() {
    for seed in 0..4 {
        let folder = Folder::with(&Random::new(seed).solids(12));
        let crossings = |flags| {
            let run = folder
                .run(&format!("scene.obj --edges intersection --hidden dashed -o out.svg {flags}"));
            assert_eq!(run.status, Some(0));
            length(&Svg::parse(&folder.text("out.svg")).lines())
        };
        assert!(crossings("") > 0.0);
        assert_eq!(crossings("--explode 0.3"), 0.0, "seed {seed}");
    }
}

#[test]
fn a_part_sunk_a_little_into_another_lifts_straight_off() {
    let slab = Scene::new().part("slab").cuboid([0.0; 3], [10.0, 3.0, 10.0]);
    let folder = Folder::with(&slab.part("tower").cuboid([7.0, 2.5, 4.0], [9.0, 9.0, 6.0]));
    let svg = folder.svg("scene.obj --explode 1 --view front --scale 5:1");
    let [slab, tower] = ["slab", "tower"].map(|part| place(&svg, part));
    assert!(tower[1].y < slab[0].y);
    assert_near((slab[1].x - tower[1].x) / MM, 5.0, 0.05);
}

#[test]
fn a_single_piece_is_said_not_to_explode() {
    assert!(Folder::with_samples().fails(0, "knot.obj --explode 1").contains("one piece"));
}
