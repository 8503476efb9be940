//! United regions, and smooth, toon and hatched shading.

use std::collections::BTreeSet;

use glam::{DVec2, dvec2, dvec3};

use crate::support::*;

const SQUARE: &str = "scene.obj --size 200x200 --margin 0 --edges none";

fn ball(sides: usize) -> Scene {
    Scene::new().color([40, 120, 220]).ball([0.0; 3], 1.0, sides)
}

fn tones(svg: &Svg) -> BTreeSet<Rgb> {
    svg.fills().filter_map(|path| path.fill).collect()
}

#[test]
fn neighbouring_faces_of_one_colour_are_one_shape_without_inner_points() {
    let tiles = (0..25).filter(|&index| index != 12).fold(Scene::new(), |scene, index| {
        let corner = dvec2((index % 5).into(), (index / 5).into());
        scene.pane(corner.into(), (corner + 1.0).into(), 0.0)
    });
    let svg = Folder::with(&tiles.triangulated()).svg(SQUARE);
    assert_eq!(svg.paths.len(), 1);
    let corners = Vec::from_iter(svg.paths[0].lines.iter().map(|ring| ring.len() - 1));
    assert_eq!(corners, [4, 4]);
}

#[test]
fn unshaded_each_material_of_a_part_is_one_shape() {
    let scene = ball(24).color(RED).cuboid([-1.2, -0.2, -1.2], [1.2, 0.2, 1.2]);
    let scene = scene.part("flag").pane([0.0, 0.5], [1.5, 1.0], 0.0);
    let svg = Folder::with(&scene).svg(&format!("{SQUARE} --shading none"));
    let mut shapes =
        Vec::from_iter(svg.paths.iter().map(|it| (it.group.as_str(), it.fill.unwrap())));
    shapes.sort();
    assert_eq!(shapes, [("flag", RED), ("part", [40, 120, 220]), ("part", RED)]);
}

#[test]
fn smooth_shading_has_no_steps_at_the_edges_of_faces() {
    let folder = Folder::with(&ball(16));
    let steepest = |shading: &str| {
        let image = folder.svg(&format!("{SQUARE} --shading {shading}")).fill_image();
        let inner = image.pixels().filter(|(at, _)| at.distance(dvec2(100.0, 100.0)) < 80.0);
        inner.map(|(at, color)| gap(color, image.at(at + DVec2::ONE))).max().unwrap()
    };
    assert!(steepest("smooth") <= 8 && steepest("flat") > 16, "{}", steepest("smooth"));
}

#[test]
fn smooth_shading_leaves_faces_flat_beyond_the_crease_angle() {
    let folder = Folder::with(&Scene::new().cuboid([0.0; 3], [1.0; 3]));
    assert_eq!(tones(&folder.svg(&format!("{SQUARE} --shading smooth"))).len(), 3);
    assert!(tones(&folder.svg(&format!("{SQUARE} --shading smooth --crease-angle 100"))).len() > 9);
}

#[test]
fn smooth_shading_follows_the_normals_in_the_file() {
    let folder = Folder::new();
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn -1 0 1\nvn 1 0 1\n";
    folder.write("scene.obj", format!("{corners}f 1//1 2//2 3//2 4//1\n"));
    let svg = folder.svg(&format!("{SQUARE} --shading smooth --view front"));
    let [left, right] = [10.0, 190.0].map(|x| svg.fill_image().at(dvec2(x, 100.0)));
    assert!(tones(&svg).len() > 9 && left > right, "{left:?} {right:?}");
}

#[test]
fn toon_shading_is_three_or_four_plain_shapes_in_svg_and_fig() {
    let (folder, command) = (Folder::with(&ball(48)), format!("{SQUARE} --shading toon"));
    let svg = folder.svg(&command);
    assert!((3..=4).contains(&tones(&svg).len()) && svg.paths.len() == tones(&svg).len());
    let fig = folder.fig(&command).fill_image(svg.size, Ties::Reversed);
    assert!(svg.fill_image().difference(&fig, 0) < 0.005);
}

#[test]
fn bands_leave_no_seams() {
    let scene = ball(32).part("other").color(RED).ball([0.7, 0.3, 0.6], 0.6, 16);
    assert_no_seams(&scene, "--shading smooth");
    assert_no_seams(&scene, "--shading toon");
}

#[test]
fn dark_smooth_shading_shows_no_trace_of_its_bands_on_white_paper() {
    let folder = Folder::with(&ball(24).map(|point| point * dvec3(1.0, 1.0, 0.5)));
    let flags = "--view front --size 300x300 --margin 0 --shading smooth --edges none --fill black";
    folder.ok(&format!("scene.obj {flags} -o out.svg -o out.png"));
    for name in ["out.svg", "out.png"] {
        let image = folder.rasterised(name, DVec2::splat(300.0));
        let inner = image.pixels().filter(|(at, _)| at.distance(DVec2::splat(150.0)) < 130.0);
        let steps = inner.map(|(at, color)| gap(color, image.at(at + DVec2::X)));
        let steepest = steps.max().unwrap();
        assert!(steepest <= 6, "a step of {steepest} in {name}");
    }
}

#[test]
fn hatching_is_denser_where_darker_and_bare_in_the_highlight() {
    let folder = Folder::with(&Scene::new().color(WHITE).ball([0.0; 3], 1.0, 48));
    let svg = folder
        .svg("scene.obj --size 400x400 --margin 0 --edges none --shading hatch --light -45,35");
    assert_eq!(svg.fills().count(), 0);
    let image = svg.image();
    let ink = |centre: DVec2| 1.0 - image.mean(centre, 20.0) / 255.0;
    let [light, middle, dark] =
        [[84.0, 85.0], [220.0, 220.0], [310.0, 310.0]].map(|at| ink(at.into()));
    assert!(light == 0.0 && middle > 0.05 && dark > middle + 0.05, "{light} {middle} {dark}");
}

#[test]
fn hatch_strokes_run_on_across_faces_and_are_spaced_by_the_line_width() {
    let folder = Folder::with(&ball(96));
    let [fine, coarse] = [0.5, 1.0]
        .map(|width| folder.svg(&format!("{SQUARE} --shading hatch --line-width {width}")).lines());
    assert_near(length(&fine) / length(&coarse), 2.0, 0.2);
    // No face is wider than 7 pixels.
    assert!(length(&coarse) / coarse.len() as f64 > 25.0);
}

#[test]
fn hatching_stays_off_what_is_hidden() {
    let scene = ball(24).part("card").color(WHITE).pane([0.0, -1.0], [1.0; 2], 2.0);
    let flags = format!("{SQUARE} --shading hatch --view front --light 0,0");
    let [min, max] = bounds(&Folder::with(&scene).svg(&flags).lines());
    assert!(min.x < 10.0 && max.x < 100.1, "{min} {max}");
}

#[test]
fn hatching_finer_than_any_pen_is_refused() {
    let message = Folder::with(&ball(8)).fails(1, "scene.obj --shading hatch --line-width 0.01");
    assert!(message.contains("--line-width of at least 0.032 px"), "{message}");
}

#[test]
fn hatching_keeps_a_background_that_is_asked_for() {
    let command = "scene.obj --shading hatch --background blue --size 100x100";
    assert_eq!(Folder::with(&ball(8)).svg(command).image().at(dvec2(3.0, 3.0)), BLUE);
}
