//! The light of the default picture, and occlusion.

use std::collections::BTreeSet;

use glam::{DQuat, DVec2, DVec3, dvec2};

use crate::support::*;

const SQUARE: &str = "scene.obj --size 200x200 --margin 0 --edges none";

fn room() -> Scene {
    Scene::new().color(WHITE).cuboid([-2.0, 0.0, -2.0], [2.0, 2.5, 2.0])
}

/// Fails unless the unshaded picture is about as dark as rays find it, at points spread over the page
/// that are not next to an outline.
#[track_caller]
fn assert_occlusion_right(scene: &Scene, camera: Camera, flags: &str, ground: Option<f64>) {
    let plain = "scene.obj --shading none --edges none --fill white --occlusion";
    let image = Folder::with(scene).svg(&format!("{plain} {} {flags}", camera.flags())).image();
    let oracle = Oracle::new(scene, camera);
    let right = |at| grey(1.0 - 0.9 * oracle.occlusion(at, ground));
    let points = (0..400).map(|i| dvec2((i % 20).into(), (i / 20).into()) * 10.0 + 4.5);
    let judged: Vec<_> = points.map(|at| (right(at), f64::from(image.at(at)[0]))).collect();
    let errors = || judged.iter().map(|(right, shown)| (right - shown).abs());
    assert!(judged.iter().filter(|(right, _)| *right < 235.0).count() >= 15, "nothing to judge");
    let (mean, far) = (errors().sum::<f64>() / 400.0, errors().filter(|&it| it > 12.0).count());
    assert!(mean < 2.5 && far <= 8, "a mean error of {mean}, and {far} points far off");
}

#[test]
fn occlusion_on_faces_of_two_triangles_is_what_rays_find_even_inside_a_room() {
    let scene = room().cuboid([-1.0, 0.0, -1.5], [0.0, 0.8, -0.5]);
    assert_occlusion_right(
        &scene,
        Camera::perspective([1.2, 1.4, 1.8], [-0.5, 0.8, -1.0], 70.0),
        "",
        None,
    );
}

#[test]
fn occlusion_on_a_fine_mesh_is_what_rays_find() {
    let scene = Scene::new().ball([0.0; 3], 1.0, 40).ball([1.5, 0.3, 0.2], 0.8, 40);
    assert_occlusion_right(
        &scene,
        Camera::perspective([0.8, 0.5, 3.0], [0.8, 0.1, 0.0], 40.0),
        "",
        None,
    );
}

#[test]
fn the_ground_gets_a_soft_contact_shadow_and_darkens_what_stands_on_it() {
    let scene =
        Scene::new().cuboid([0.0; 3], [1.0, 0.6, 1.0]).cuboid([1.3, 0.15, 0.0], [2.0, 0.3, 1.0]);
    let camera = Camera::perspective([2.2, 1.3, 2.8], [1.0, 0.0, 0.6], 36.0);
    assert_occlusion_right(&scene, camera, "--ground", Some(0.0));
}

#[test]
fn a_floor_only_grows_darker_toward_a_ball_that_lies_on_it() {
    let floor = Scene::new().color(WHITE).cuboid([-3.0, -0.1, -3.0], [3.0, 0.0, 3.0]);
    let camera = Camera::perspective([0.0, 0.25, 2.0], [0.0; 3], 25.0);
    let folder = Folder::with(&floor.ball([0.0, 0.3, 0.0], 0.3, 32));
    let flags = "scene.obj --shading none --edges none --occlusion";
    let image = folder.svg(&format!("{flags} {}", camera.flags())).image();
    let greys = [0.1, 0.2, 0.3, 0.5].map(|z| image.at(camera.project([0.0, 0.0, z]))[0]);
    assert!(greys.is_sorted() && greys[0] < 170, "{greys:?}");
}

#[test]
fn a_convex_solid_does_not_occlude_itself_however_it_is_turned() {
    let turn = DQuat::from_scaled_axis(DVec3::new(0.3, 0.5, 0.9));
    let plate = Scene::new().cuboid([0.0; 3], [1.0, 1.0, 0.008]);
    for scene in [plate.map(|point| turn * point), room(), room().ball([0.0; 3], 9.0, 48)] {
        let command = format!("{SQUARE} --shading none --fill white --occlusion");
        let svg = Folder::with(&scene).svg(&command);
        assert_eq!(BTreeSet::from_iter(svg.fills().filter_map(|it| it.fill)), [WHITE].into());
    }
}

#[test]
fn a_white_room_is_light_all_over_and_its_walls_differ() {
    let camera = Camera::perspective([0.0, 1.25, 1.9], [0.0, 1.25, 0.0], 100.0);
    for flags in ["", "--shadows"] {
        let command = format!("scene.obj --edges none {} {flags}", camera.flags());
        let image = Folder::with(&room()).svg(&command).fill_image();
        let points = [[100.0, 5.0], [100.0, 195.0], [5.0, 100.0], [195.0, 100.0], [100.0, 100.0]];
        let greys = BTreeSet::from_iter(points.map(|at| image.at(at.into())[0]));
        assert!(greys.len() >= 4 && greys.iter().all(|&grey| grey >= 0xa0), "{greys:?}");
    }
}

#[test]
fn yellow_stays_bright_and_warm_in_the_shade_and_grey_stays_grey() {
    let folder = Folder::with(&Scene::new().ball([0.0; 3], 1.0, 32));
    let shades = |fill: &str| {
        let svg = folder.svg(&format!("{SQUARE} --shading smooth --fill {fill}"));
        Vec::from_iter(svg.fills().filter_map(|it| it.fill))
    };
    let [red, green, blue] = shades("yellow").into_iter().min().unwrap();
    assert!(red >= 0xa0 && (8..30).contains(&(red - green)) && blue == 0, "{red} {green} {blue}");
    assert!(shades("silver").iter().all(|[red, green, blue]| red == green && green == blue));
}

#[test]
fn lit_slopes_differ_and_ambient_light_sets_how_dark_the_rest_is() {
    let folder = Folder::with(&Scene::new().color(WHITE).pane([0.0; 2], [1.0; 2], 0.0));
    let shade = |flags: &str| {
        folder.svg(&format!("{SQUARE} --view front {flags}")).fill_image().at(DVec2::splat(100.0))
            [0]
    };
    let slopes = [0, 30, 50, 70].map(|angle| shade(&format!("--light {angle},0")));
    assert!(slopes[0] == 255 && slopes.is_sorted_by(|a, b| *a >= b + 5), "{slopes:?}");
    let unlit = [0.0, 0.2, 0.6].map(|ambient| shade(&format!("--light 120,0 --ambient {ambient}")));
    assert!(unlit[0] == 0 && unlit[1] > 100 && unlit[2] > unlit[1] + 60, "{unlit:?}");
}

#[test]
fn smooth_white_steps_by_no_more_than_two_of_255() {
    let folder = Folder::with(&Scene::new().color(WHITE).ball([0.0; 3], 1.0, 48));
    let svg = folder.svg("scene.obj --edges none --shading smooth");
    let greys = BTreeSet::from_iter(svg.fills().filter_map(|it| Some(it.fill?[0])));
    assert!(greys.len() > 30 && greys.iter().is_sorted_by(|a, b| *b - *a <= 2), "{greys:?}");
}

#[test]
fn bands_of_occlusion_leave_no_seams() {
    assert_no_seams(&Random::new(1).solids(4), "--occlusion --shadows");
}

#[test]
fn hatching_is_even_on_a_flat_face_in_perspective() {
    let tiles = (0..36).fold(Scene::new().color(WHITE), |scene, index| {
        let [x, z] = [index % 6 - 3, -index / 6].map(f64::from);
        scene.face([[x, 0.0, z], [x + 1.0, 0.0, z], [x + 1.0, 0.0, z - 1.0], [x, 0.0, z - 1.0]])
    });
    let view = "--eye 0,1.5,0 --target 0,0,-1.6 --fov 45 --size 400x400";
    for sun in ["0,8", "0,15", "0,22", "0,30"] {
        let command = format!("scene.obj --shading hatch --edges none {view} --sun {sun}");
        let lines = Folder::with(&tiles).svg(&command).lines();
        // The floor fills the page, so a stroke that ends within it has lost its room.
        let inside = |end: &&DVec2| end.min_element() > 1.0 && end.max_element() < 399.0;
        let ends = lines.iter().flat_map(|line| [&line[0], &line[line.len() - 1]]);
        assert!(lines.len() > 30 && ends.filter(inside).count() == 0, "{sun}");
    }
}

#[test]
fn hatching_leaves_the_cap_of_a_section_to_its_own_pattern() {
    let folder = Folder::with(&Scene::new().color([40; 3]).cuboid([0.0; 3], [1.0; 3]));
    let command = format!("{SQUARE} --view front --section z=50%");
    let [hatched, plain] = ["--shading hatch --light 80,0", "--fill none"]
        .map(|flags| length(&folder.svg(&format!("{command} {flags}")).lines()));
    assert!(plain > 1000.0);
    assert_near(hatched, plain, 1.0);
}
