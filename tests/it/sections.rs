//! `--section` caps what was solid, and nothing else.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use crate::support::*;

/// One model unit is 96 pixels.
const FULL_SIZE: &str = "scene.obj --units in --scale 1:1";

fn cube(half: f64) -> Scene {
    Scene::new().cuboid([-half; 3], [half; 3])
}

fn inside_out(mut scene: Scene) -> Scene {
    scene.faces.iter_mut().for_each(|face| face.corners.reverse());
    scene
}

/// Upright, 2 high, with radii 1 and 0.5 and 24 sides.
fn tube() -> Scene {
    Scene::new().lathe([0.0; 3], &[[0.5, -1.], [1., -1.], [1., 1.], [0.5, 1.], [0.5, -1.]], 24)
}

/// The hatched area in square model units. Hatching of one part is evenly spaced, so its length
/// measures what it covers.
fn hatched(scene: &Scene, flags: &str) -> f64 {
    let command = format!("scene.obj --units in --scale 10:1 --fill white {flags}");
    length(&Folder::with(scene).svg(&command).layer("section")) * 7.0 / (960.0 * 960.0)
}

#[track_caller]
fn assert_cap(scene: &Scene, flags: &str, expected: f64) {
    assert_near(hatched(scene, flags), expected, 0.005 * expected);
}

/// The directions of the hatch lines, in whole degrees.
fn angles(lines: &[Polyline]) -> std::collections::BTreeSet<i32> {
    let long = segments(lines).filter(|[a, b]| a.distance(*b) > 10.0);
    long.map(|[a, b]| ((b - a).to_angle().to_degrees().round() as i32).rem_euclid(180)).collect()
}

#[test]
fn a_tube_cut_across_has_a_ring_for_a_cap() {
    let ring = 12.0 * (TAU / 24.0).sin() * (1.0 - 0.25);
    assert_cap(&tube(), "--view top --section y=0.3", ring);
    let svg = Folder::with(&tube()).svg(&format!("{FULL_SIZE} --view top --section y=0.3"));
    assert_near(area(&svg.layer("faces")) / (96.0 * 96.0), ring, 1e-3);
}

#[test]
fn a_tube_cut_through_its_vertices_has_two_walls() {
    assert_cap(&tube(), "--view front --section z=0", 2.0);
    assert_cap(&tube().triangulated(), "--view right --section x=50%", 2.0);
}

#[test]
fn a_box_within_a_box_is_a_cavity_however_it_is_wound() {
    let named = inside_out(Scene::new().part("void").cuboid([-0.5; 3], [0.5; 3]));
    for inner in [cube(0.5), inside_out(cube(0.5)), named] {
        assert_cap(&cube(1.0).and(inner), "--view front --section z=0.1", 3.0);
    }
}

#[test]
fn a_box_within_the_cavity_is_solid_again() {
    assert_cap(&cube(0.25).and(cube(1.0)).and(cube(0.5)), "--view front --section z=0", 3.25);
}

#[test]
fn shells_that_overlap_or_touch_are_all_solid() {
    let overlapping = cube(1.0).cuboid([0.0, 0.0, -1.0], [2.0, 2.0, 1.0]);
    assert_cap(&overlapping, "--view front --section z=0", 7.0);
    let post_through = cube(1.0).cuboid([-0.5, -0.5, -2.0], [0.5, 0.5, 2.0]);
    assert_cap(&post_through, "--view front --section z=0", 4.0);
    let flush = cube(1.0).cuboid([1.0, -1.0, -1.0], [2.0, 1.0, 1.0]);
    assert_cap(&flush, "--view front --section z=0", 6.0);
}

#[test]
fn winding_grouping_and_doubled_faces_do_not_change_the_cap() {
    let (mut mixed, mut grouped) = (tube(), tube());
    mixed.faces.iter_mut().step_by(3).for_each(|face| face.corners.reverse());
    for (index, face) in grouped.faces.iter_mut().enumerate() {
        face.look.part = format!("patch{}", index / 10);
    }
    let expected = hatched(&tube(), "--view top --section y=0");
    for scene in [mixed, grouped, inside_out(tube()), tube().and(inside_out(tube()))] {
        assert_cap(&scene, "--view top --section y=0", expected);
    }
}

#[test]
fn a_crack_between_faces_does_not_lose_the_cap() {
    let mut scene = cube(1.0).triangulated();
    // The last two triangles are the front, which comes back in three strips.
    scene.faces.truncate(10);
    for [left, right] in [[-1.0, -0.3], [-0.3, 0.4], [0.4, 1.0]] {
        scene = scene.pane([left, -1.0], [right, 1.0], 1.0);
    }
    assert_cap(&scene, "--view top --section y=0.2", 4.0);
    assert_cap(&scene, "--view right --section x=0.1", 4.0);
}

#[test]
fn an_open_mesh_is_cut_without_a_cap() {
    let cup = Scene::new().lathe([0.0; 3], &[[0.0, -1.0], [1.0, -1.0], [1.0, 1.0]], 24);
    for flags in ["--view front --section z=0", "--view top --section y=0"] {
        assert_eq!(hatched(&cup, flags), 0.0);
    }
    let svg = Folder::with(&cup).svg(&format!("{FULL_SIZE} --view front --section y=0.5"));
    let [min, max] = bounds(&svg.layer("faces"));
    assert_near(max.y - min.y, 1.5 * 96.0, 0.1);
}

#[test]
fn a_plane_along_a_face_hatches_only_what_it_cuts() {
    let step = [[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]];
    let mut scene =
        Scene::new().face(step.map(|[x, y]| [x, y, 1.0])).face(step.map(|[x, y]| [x, y, 0.0]));
    for (index, [x, y]) in step.into_iter().enumerate() {
        let [u, v] = step[(index + 1) % 6];
        scene = scene.face([[x, y, 0.0], [u, v, 0.0], [u, v, 1.0], [x, y, 1.0]]);
    }
    assert_cap(&scene, "--view top --section y=1", 1.0);
    // The tread is still there, and hides the floor.
    let folder = Folder::with(&scene.color(BLUE).pane([1.2, 0.2], [1.8, 0.8], 0.5));
    assert!(folder.svg("scene.obj --section y=1 --shading none").rings(BLUE).is_empty());
    assert_eq!(folder.svg("scene.obj --section y=2").source, folder.svg("scene.obj").source);
}

#[test]
fn a_plane_along_the_farthest_face_leaves_that_face() {
    let svg = Folder::with(&cube(1.0)).svg(&format!("{FULL_SIZE} --view front --section z=-1"));
    assert_near(area(&svg.layer("faces")), 4.0 * 96.0 * 96.0, 1.0);
    assert!(svg.layer("section").is_empty());
}

#[test]
fn the_cap_of_a_model_with_vertex_colours_has_one_colour() {
    let mut random = Random::new(0);
    let paint = |line: &str| match line.starts_with("v ") {
        true => format!("{line} {} 0.5 0.5\n", random.between(0.0, 1.0)),
        false => format!("{line}\n"),
    };
    let folder = Folder::with(&tube());
    folder.write("scene.obj", folder.text("scene.obj").lines().map(paint).collect::<String>());
    let svg = folder.svg("scene.obj --view top --section y=0 --shading none");
    assert_eq!(Vec::from_iter(svg.fills().map(|path| path.fill.unwrap()[1])), [128]);
}

#[test]
fn a_slanted_plane_through_a_cube_gives_a_hexagon_or_a_triangle() {
    assert_cap(&cube(0.5), "--view iso --section 1,1,1,0", 0.75 * 3_f64.sqrt());
    assert_cap(&cube(0.5), "--view iso --section -2,-2,-2,1", 0.5 * 3_f64.sqrt());
}

#[test]
fn a_concave_face_is_cut_into_separate_pieces() {
    let fork = [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]];
    let folder =
        Folder::with(&Scene::new().face(fork.map(|[x, y]| DVec3::new(x.into(), y.into(), 0.0))));
    let svg = folder.svg(&format!("{FULL_SIZE} --view front --section 0,-1,0,1.5 --edges mesh"));
    assert_near(area(&svg.layer("faces")), 96.0 * 96.0, 1.0);
    assert_near(length(&svg.layer("mesh")), 6.0 * 96.0, 0.1);
}

#[test]
fn the_side_toward_the_first_view_is_removed_and_the_positive_side_on_a_tie() {
    let scene = Scene::new().cuboid([-2.0, 0.0, 0.0], [-1.0, 1.0, 1.0]);
    let folder = Folder::with(&scene.color(BLUE).cuboid([1.0, 0.0, 0.0], [2.0, 1.0, 1.0]));
    for (views, left) in [("right", RED), ("left", BLUE), ("front", RED), ("left,right", BLUE)] {
        folder
            .ok(&format!("scene.obj --section x=0 --shading none --view {views} -o {{view}}.svg"));
        let svg = Svg::parse(&folder.text(&format!("{}.svg", views.rsplit(',').next().unwrap())));
        assert_eq!(Vec::from_iter(svg.fills().map(|path| path.fill)), [Some(left)], "{views}");
    }
}

#[test]
fn what_is_left_looks_like_the_solid_it_is() {
    for seed in 0..3 {
        let turn = Random::new(seed).rotation();
        let block = |top: f64| {
            let scene = Scene::new().cuboid([-1.0; 3], [1.0, 1.0, top]).part("other").color(BLUE);
            scene.cuboid([0.5, 0.5, -2.0], [1.5, 1.5, top]).map(|point| turn * point)
        };
        let (expected, normal) = (block(0.2), turn * DVec3::Z);
        let camera =
            Camera::perspective(DQuat::from_rotation_y(0.5) * normal * 7.0, [0.0; 3], 50.0);
        let plane = format!("{},{},{},-0.2", normal.x, normal.y, normal.z);
        let command = format!("scene.obj --section {plane} --shading none {}", camera.flags());
        let image = Folder::with(&block(1.0)).svg(&command).fill_image();
        assert_eq!(Oracle::new(&expected, camera).wrong_pixels(&image, 0), []);
    }
}

#[test]
fn a_cap_has_no_lines_across_it() {
    let folder = Folder::with(&tube());
    for edges in ["outline", "mesh"] {
        let svg = folder
            .svg(&format!("{FULL_SIZE} --view top --section y=0 --fill none --edges {edges}"));
        let around = if edges == "mesh" { 48.0 * (TAU / 48.0).sin() } else { TAU };
        let borders = 1.5 * 96.0 * around;
        assert_near(length(&svg.lines()) - length(&svg.layer("section")), borders, 1.0);
    }
}

#[test]
fn each_part_is_hatched_at_its_own_angle_in_svg_and_fig() {
    let scene = (0..4).fold(Scene::new(), |scene, index| {
        let x = f64::from(index);
        scene.part(&format!("block{index}")).cuboid([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0])
    });
    let (folder, command) = (Folder::with(&scene), "scene.obj --view front --section z=50%");
    let svg = folder.svg(command);
    assert_eq!(angles(&svg.layer("section")).len(), 4);
    assert_near(length(&folder.fig(command).lines()) / length(&svg.lines()), 1.0, 0.01);
}

#[test]
fn polylines_and_points_are_cut_too() {
    let scene = Scene::new().line([[-1., 0., 0.], [1., 0., 0.], [1., 1., 0.], [-1., 1., 0.]]);
    let folder = Folder::with(&scene.dots([[-0.5, 0.5, 0.0], [0.5, 0.5, 0.0]]));
    let svg = folder.svg(&format!("{FULL_SIZE} --view front --section x=0"));
    assert_near(length(&svg.layer("lines")), 2.0 * 96.0, 0.1);
    assert_eq!(svg.layer("points").len(), 1);
    assert!(distance(svg.size / 2.0, &svg.layer("points")) < 0.1);
}

#[test]
fn a_plane_that_misses_the_model_is_an_error_that_gives_its_bounds() {
    let folder = Folder::with(&cube(1.0));
    for plane in ["x=5", "x=-5"] {
        let message = folder.fails(1, &format!("scene.obj --section {plane}"));
        assert!(message.contains("from -1,-1,-1 to 1,1,1"), "{message}");
    }
    for plane in ["w=1", "x=", "x=nan", "1,2,3", "0,0,0,1"] {
        assert!(folder.fails(2, &format!("scene.obj --section {plane}")).contains("--section"));
    }
}
