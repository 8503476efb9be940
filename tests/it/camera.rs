//! Where the model lands on the page.

use glam::{DVec2, DVec3, dvec2};

use crate::support::*;

/// The colours of the die's faces toward -X, +X, -Y, +Y, -Z and +Z.
const SIDES: [Rgb; 6] = [[90, 0, 0], RED, [0, 90, 0], GREEN, [0, 0, 90], BLUE];

fn die() -> Scene {
    let mut scene = Scene::new().cuboid([-1.0; 3], [1.0; 3]);
    scene.faces.iter_mut().zip(SIDES).for_each(|(face, color)| face.look.color = color);
    scene
}

fn picture(scene: &Scene, flags: &str) -> Svg {
    Folder::with(scene).svg(&format!("scene.obj --shading none --edges none {flags}"))
}

fn extent(svg: &Svg) -> [DVec2; 2] {
    bounds(&Vec::from_iter(svg.fills().flat_map(|path| path.lines.clone())))
}

#[track_caller]
fn assert_extent(svg: &Svg, expected: [[f64; 2]; 2]) {
    let found = extent(svg);
    assert!((0..2).all(|end| found[end].abs_diff_eq(expected[end].into(), 0.1)), "{found:?}");
}

#[test]
fn each_named_view_faces_its_side_whichever_axis_is_up() {
    let views = ["left", "right", "bottom", "top", "back", "front"];
    for (up, sides) in [("y", [0, 1, 2, 3, 4, 5]), ("z", [0, 1, 4, 5, 3, 2])] {
        for (view, side) in views.into_iter().zip(sides) {
            let svg = picture(&die(), &format!("--view {view} --up {up}"));
            assert_eq!(Vec::from_iter(svg.fills().map(|path| path.fill)), [Some(SIDES[side])]);
        }
    }
}

#[test]
fn the_isometric_view_shows_three_sides_equally() {
    let svg = picture(&die(), "--view iso --size 200x200 --margin 0");
    for color in [RED, GREEN, BLUE] {
        assert_near(area(&svg.rings(color)), 100.0 * 100.0 * 0.75_f64.sqrt(), 10.0);
    }
}

#[test]
fn the_default_view_is_from_azimuth_30_and_elevation_20() {
    let spelled = picture(&die(), "--azimuth 30 --elevation 20");
    assert_eq!(picture(&die(), "").source, spelled.source);
}

#[test]
fn roll_turns_the_picture_about_its_centre() {
    let scene =
        Scene::new().pane([0.0; 2], [2.0, 1.0], 0.0).color(BLUE).pane([0.0; 2], [0.5; 2], 0.1);
    let rolled =
        |roll| picture(&scene, &format!("--view front --size 200x200 --margin 0 --roll {roll}"));
    assert_extent(&rolled(90), [[50.0, 0.0], [150.0, 200.0]]);
    assert_eq!(rolled(0).fill_image().at(dvec2(20.0, 130.0)), BLUE);
    assert_eq!(rolled(180).fill_image().at(dvec2(180.0, 70.0)), BLUE);
}

#[test]
fn the_drawing_is_centred_within_the_margin() {
    let svg = picture(&die(), "--view front --size 300x200 --margin 10");
    assert_eq!(svg.size, dvec2(300.0, 200.0));
    assert_extent(&svg, [[60.0, 10.0], [240.0, 190.0]]);
}

#[test]
fn without_a_size_the_page_is_cropped_to_800_pixels_on_the_longer_side() {
    let svg = picture(&Scene::new().pane([0.0; 2], [1.0, 4.0], 0.0), "--view front --margin 0");
    assert_eq!(svg.size, dvec2(200.0, 800.0));
    assert_eq!(picture(&die(), "--eye 3,4,5").size, dvec2(800.0, 600.0));
}

#[test]
fn zoom_scales_the_fitted_drawing_and_the_page_clips_it() {
    let zoomed =
        |zoom| picture(&die(), &format!("--view front --size 200x200 --margin 0 --zoom {zoom}"));
    assert_extent(&zoomed(0.5), [[50.0; 2], [150.0; 2]]);
    let [min, max] = extent(&zoomed(1000.0));
    assert!(min.max_element() <= 0.0 && min.min_element() > -5.0, "{min}");
    assert!(max.min_element() >= 200.0 && max.max_element() < 205.0, "{max}");
}

#[test]
fn perspective_without_an_eye_is_fitted_to_the_page() {
    let svg = picture(&die(), "--fov 60 --size 200x200 --margin 10");
    let [min, max] = extent(&svg);
    assert_near((max - min).max_element(), 180.0, 0.5);
    assert!((min + max).abs_diff_eq(svg.size, 1.0), "{min} {max}");
    let orthographic = picture(&die(), "--size 200x200 --margin 10");
    assert!(svg.fill_image().difference(&orthographic.fill_image(), 0) > 0.05);
}

#[test]
fn an_eye_inside_a_room_sees_its_walls_all_over_the_page() {
    let scene = die().color([200, 200, 0]).cuboid([-0.3, -1.0, -0.8], [0.2, -0.4, -0.3]);
    for (eye, target) in [([0.0; 3], [0.0, 0.0, -1.0]), ([0.9, -0.999, 0.9], [0.0, -0.5, 0.0])] {
        let camera = Camera::perspective(eye, target, 100.0);
        assert_faces_right(&scene, camera);
        assert_eq!(picture(&scene, &camera.flags()).fill_image().count(WHITE), 0);
    }
}

#[test]
fn an_eye_in_the_plane_of_a_face_sees_it_edge_on() {
    assert_faces_right(&die(), Camera::perspective([1.0, 1.0, 4.0], DVec3::ZERO, 50.0));
}

#[test]
fn an_eye_straight_above_its_target_gets_the_top_view() {
    let image = picture(&die(), "--eye 0,9,0 --target 0,0,0 --size 200x200").fill_image();
    assert_eq!(image.at(dvec2(100.0, 100.0)), GREEN);
}
