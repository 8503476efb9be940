//! Cast shadows, on the model and on the ground.

use glam::{DVec2, DVec3, dvec2};

use crate::support::*;

const PLAIN: &str = "scene.obj --shading none --edges none --fill white --ambient 0.2";
const FROM_ABOVE: &str = "scene.obj --view top --size 200x200 --margin 0 --edges none";

/// Fails unless the picture under `flags` is as light everywhere as rays toward the sun find it.
#[track_caller]
fn assert_shadows_right(scene: &Scene, camera: Camera, sun: Sun, flags: &str, ground: Option<f64>) {
    let (folder, oracle) = (Folder::with(scene), Oracle::new(scene, camera));
    let command = format!("{PLAIN} --shadows {} {} {flags}", sun.flag(), camera.flags());
    let right = |at| grey(0.2 + 0.8 * oracle.sunlight(at, sun, ground));
    let wrong = wrong_greys(&folder.svg(&command).fill_image(), 4.0, right);
    // Rounding leaves hairline cracks where shapes meet, which their strokes close.
    assert!(wrong.len() <= 6, "{} wrong, at {}\n{}", wrong.len(), wrong[0], folder.keep(&command));
}

/// A floor from -2 to 2, and a card over its middle at a height of 1.
fn card_over_floor(opacity: f64) -> Scene {
    let level = |reach: f64, y: f64| {
        [[-1, 1], [1, 1], [1, -1], [-1, -1]]
            .map(|[x, z]| [f64::from(x) * reach, y, f64::from(z) * reach])
    };
    Scene::new().color(WHITE).face(level(2.0, 0.0)).opacity(opacity).face(level(0.4, 1.0))
}

#[test]
fn shadows_fall_just_where_rays_to_the_sun_are_stopped() {
    for seed in 0..6 {
        let mut random = Random::new(seed);
        let scene = if seed % 2 == 0 { random.soup(25) } else { random.solids(6) };
        let sun = Sun(random.between(-60.0, 120.0), random.between(-20.0, 80.0));
        assert_shadows_right(&scene, Camera::orthographic(&scene, 30.0, 20.0), sun, "", None);
    }
}

#[test]
fn shadows_are_right_in_perspective_from_outside_and_from_within() {
    let scene = Random::new(7).solids(7).and(card_over_floor(1.0).map(|point| point - DVec3::Y));
    for eye in [[3.0, 2.5, 4.0], [0.9, 0.2, 1.7]] {
        let camera = Camera::perspective(eye, [0.0, -0.5, 0.0], 70.0);
        assert_shadows_right(&scene, camera, Sun(-50.0, 40.0), "", None);
    }
}

#[test]
fn a_sun_along_an_axis_or_the_line_of_sight_is_right_on_faces_that_coincide() {
    let scene = Random::new(2).blocks(14);
    for sun in [Sun(0.0, 90.0), Sun(90.0, 0.0), Sun(45.0, 0.0), Sun(30.0, 20.0), Sun(-40.0, 45.0)] {
        assert_shadows_right(&scene, Camera::orthographic(&scene, 30.0, 20.0), sun, "", None);
    }
}

#[test]
fn glass_casts_a_lighter_shadow_and_two_panes_a_darker_one_than_one() {
    let pane = card_over_floor(0.5).faces.pop().unwrap().corners;
    let scene = card_over_floor(0.5).face(pane.iter().map(|&it| it + DVec3::new(0.7, 0.3, 0.3)));
    let flags = "--shading none --shadows --sun 90,45 --ambient 0.2";
    let image = Folder::with(&scene).svg(&format!("{FROM_ABOVE} {flags}")).fill_image();
    for (at, share) in [([20.0, 20.0], 1.0), ([40.0, 90.0], 0.5), ([60.0, 110.0], 0.25)] {
        assert_near(image.at(at.into())[0].into(), grey(0.2 + 0.8 * share), 1.5);
    }
}

#[test]
fn a_mass_of_shadows_far_thinner_than_a_pixel_keeps_its_area() {
    // Each step is 2 px wide, and the next is 0.013 px higher.
    let step = |scene: Scene, i: u32| {
        let (left, y) = (f64::from(i) * 2.0, f64::from(i) * 0.013);
        scene.face([[left, y, 200.0], [left + 2.0, y, 200.0], [left + 2.0, y, 0.0], [left, y, 0.0]])
    };
    let folder = Folder::with(&(0..100).fold(Scene::new().color(WHITE), step));
    let svg = folder.svg(&format!("{FROM_ABOVE} --shading none --shadows --sun 90,20"));
    let shadows = svg.fills().filter(|path| path.fill != Some(WHITE));
    let width = shadows.map(|path| area(&path.lines)).sum::<f64>() / 200.0;
    assert_near(width, 99.0 * 0.013 / 20f64.to_radians().tan(), 0.11);
}

#[test]
fn shadows_fall_on_the_bands_of_a_field_and_leave_the_rest_of_them_exact() {
    let folder = Folder::with(&card_over_floor(1.0));
    let [bare, shadowed] = ["", "--shadows --sun 90,45"].map(|flags| {
        folder.svg(&format!("{FROM_ABOVE} --shading none --field z {flags}")).fill_image()
    });
    for y in [85.5, 100.5, 115.5] {
        let [dark, lit] = [50.5, 160.5].map(|x| dvec2(x, y));
        assert!(shadowed.at(dark)[1] < bare.at(dark)[1] - 20 && shadowed.at(lit) == bare.at(lit));
    }
}

#[test]
fn every_shading_shows_the_shadow_and_leaves_the_rest_as_it_was() {
    let folder = Folder::with(&card_over_floor(1.0));
    for shading in ["flat", "smooth", "toon", "hatch", "none"] {
        let [bare, shadowed] = ["--light 45,0", "--sun 90,45 --shadows"].map(|flags| {
            // Hatching leaves a lit white floor bare, and would warn of an empty picture.
            let image = folder.svg(&format!("{FROM_ABOVE} -q --shading {shading} {flags}")).image();
            [dvec2(50.0, 100.0), dvec2(160.0, 40.0)].map(|at| image.mean(at, 14.0))
        });
        assert!(shadowed[0] < shadowed[1] - 30.0, "{shading}: {shadowed:?}");
        assert_near(bare[0], bare[1], 3.0);
        assert_near(shadowed[1], bare[1], 8.0);
    }
}

#[test]
fn without_shading_all_that_is_lit_keeps_its_exact_colour() {
    let scene = card_over_floor(1.0).color([3, 140, 251]).cuboid([1.0, 0.0, 1.0], [1.8, 0.1, 1.8]);
    let command = format!("{FROM_ABOVE} --shading none --shadows --sun 90,45");
    let image = Folder::with(&scene).svg(&command).fill_image();
    assert_eq!([[170.0; 2], [20.0; 2]].map(|at| image.at(at.into())), [[3, 140, 251], WHITE]);
}

#[test]
fn a_coarse_smooth_ball_has_no_stairs_where_its_light_ends() {
    let folder = Folder::with(&Scene::new().color(WHITE).ball([0.0; 3], 1.0, 14));
    for light in ["-70,20", "100,35", "20,80"] {
        let flags =
            "--size 200x200 --margin 0 --edges none --shading smooth --ambient 0.2 --shadows";
        let image = folder.svg(&format!("scene.obj {flags} --light {light}")).fill_image();
        let inner = image.pixels().filter(|(at, _)| at.distance(DVec2::splat(100.0)) < 75.0);
        let steepest =
            inner.map(|(at, color)| gap(color, image.at(at + DVec2::ONE))).max().unwrap();
        assert!(steepest <= 6, "a step of {steepest} under {light}");
    }
}

#[test]
fn the_sun_stays_in_the_world_and_each_frame_is_the_picture_of_its_own_camera() {
    let folder = Folder::with(&Random::new(4).solids(4));
    for light in ["--sun -40,50", "--light -40,50"] {
        let flags = format!("scene.obj --shadows --occlusion --ground --size 90x90 {light}");
        folder.ok(&format!("{flags} --view front,iso,bottom -o {{view}}.svg"));
        for view in ["front", "iso", "bottom"] {
            folder.ok(&format!("{flags} --view {view} -o alone.svg -j 1"));
            assert!(
                folder.read("alone.svg") == folder.read(&format!("{view}.svg")),
                "{light} {view}"
            );
        }
    }
}

#[test]
fn the_ground_has_the_shadow_that_rays_find_on_a_plane_under_the_model() {
    let scene = Random::new(5).solids(5);
    let lowest = scene.elements().flat_map(|it| &it.corners).map(|it| it.y).reduce(f64::min);
    for eye in [[3.0, 4.0, 5.0], [-1.5, 1.0, 2.0]] {
        let camera = Camera::perspective(eye, [0.0, -0.8, 0.0], 60.0);
        assert_shadows_right(&scene, camera, Sun(-110.0, 50.0), "--ground", lowest);
    }
}

#[test]
fn the_ground_is_translucent_and_the_page_holds_its_shadow() {
    let folder = Folder::with(&Scene::new().color(RED).cuboid([0.0; 3], [1.0; 3]));
    let command = "scene.obj --view top --ground --sun 90,45 --margin 10 --ambient 0.2";
    let svg = folder.svg(&format!("{command} --background #00ff00"));
    // From above, the shadow is a second square beside the cube.
    assert_eq!(svg.size, dvec2(800.0, 410.0));
    let [margin, shadow] = [5.0, 15.0].map(|x| svg.image().at(dvec2(x, 200.0)));
    assert!(margin == GREEN && gap(shadow, [0, grey(0.2) as u8, 0]) <= 1, "{shadow:?}");
}

#[test]
fn the_ground_is_not_drawn_from_below_and_a_low_sun_leaves_the_model_large() {
    let folder = Folder::with(&Scene::new().color(RED).cuboid([0.0; 3], [1.0; 3]));
    for flags in ["--elevation -20", "--sun 0,-30", "--view front", "--sun 0,0"] {
        let [with, without] = ["--ground", ""]
            .map(|ground| folder.svg(&format!("scene.obj {flags} {ground}")).image());
        assert!(with == without, "{flags}");
    }
    let image = folder.svg("scene.obj --view top --ground --sun 90,0.5 --shading none").image();
    assert!(image.count(RED) > 200 * 200);
}

#[test]
fn a_part_on_top_still_casts_its_shadow_on_the_ground() {
    let scene = Scene::new()
        .cuboid([0.0; 3], [1.0; 3])
        .part("top")
        .cuboid([0.0, 0.0, 2.0], [1.0, 1.0, 3.0]);
    let (folder, command) = (Folder::with(&scene), format!("{FROM_ABOVE} --ground --sun 90,45"));
    let on_top = folder.svg(&format!("{command} --on-top top")).image();
    assert!(on_top == folder.svg(&command).image() && on_top.at(dvec2(60.0, 170.0)) != WHITE);
}

#[test]
fn a_plotter_hatches_the_ground_where_the_model_does_not_hide_it() {
    let folder = Folder::with(&Scene::new().cuboid([0.0; 3], [1.0; 3]));
    let svg = folder.svg(&format!("{FROM_ABOVE} --fill none --ground --sun 90,45"));
    let [min, max] = bounds(&svg.lines());
    assert!(svg.fills().count() == 0 && svg.lines().len() > 20);
    assert!(min.abs_diff_eq(dvec2(0.0, 52.0), 2.1) && max.abs_diff_eq(dvec2(100.0, 148.0), 2.1));
}

#[test]
fn light_looks_the_same_in_all_four_formats() {
    let scene = Scene::new().color([220, 200, 90]).cuboid([0.0; 3], [1.0, 1.2, 1.0]);
    let folder = Folder::with(&scene.cuboid([1.0, 0.0, 0.0], [2.0, 0.5, 1.5]));
    let size = DVec2::splat(300.0);
    let flags = "--shadows --occlusion --ground --sun -60,40 --edges none --size 300x300 --dpi 192";
    folder.ok(&format!("scene.obj {flags} -o it.svg -o it.pdf -o it.fig -o it.png"));
    let png = folder.enlarged("it.png", size, 2.0);
    for name in ["it.svg", "it.pdf", "it.fig"] {
        let strays = png.strays(&folder.enlarged(name, size, 2.0), 2, 8);
        assert!(strays.len() < 200, "{name}: {} strays, one at {}", strays.len(), strays[0]);
    }
}

#[test]
fn a_flag_of_light_that_has_no_effect_says_so() {
    let folder = Folder::with(&card_over_floor(1.0));
    for (flag, others) in [
        ("--shadows", "--sort average"),
        ("--occlusion", "--fill none"),
        ("--ground", "--sheet"),
        ("--sun", "10,10 --shading none"),
        ("--ambient", "0.3 --fill none"),
    ] {
        let run = folder.run(&format!("scene.obj {flag} {others}"));
        assert_eq!(run.status, Some(0));
        assert!(run.stderr.starts_with(&format!("warning: {flag} has no effect")), "{run:?}");
    }
    assert!(folder.fails(2, "scene.obj --ambient 1.5").contains("from 0 to 1"));
}
