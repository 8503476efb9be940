//! `--wireframe`, `--axes` and `--on-top`, and their FIG depths.

use std::ops::RangeInclusive;

use glam::{DVec3, dvec2};

use crate::support::*;

/// A blue box with a green one inside it, both of the part `core`, within a red `shell`.
fn nested() -> Scene {
    let shell = Scene::new().part("shell").cuboid([-1.0; 3], [1.0; 3]);
    let core = shell.part("core").color(BLUE).cuboid([-0.5; 3], [0.5; 3]);
    core.color(GREEN).cuboid([-0.2; 3], [0.2, 0.2, 0.8])
}

fn span(depths: impl Iterator<Item = i32> + Clone) -> RangeInclusive<i32> {
    depths.clone().min().expect("some objects")..=depths.max().unwrap()
}

#[test]
fn wireframe_draws_the_whole_mesh_with_its_hidden_parts_dashed() {
    let scene = Scene::new().cuboid([0.0; 3], [1.0; 3]).triangulated();
    let camera = Camera::orthographic(&scene, 30.0, 20.0);
    let svg = Folder::with(&scene).svg(&format!("scene.obj --wireframe {}", camera.flags()));
    let oracle = Oracle::new(&scene, camera);
    assert!(svg.fills().count() > 0);
    for [a, b] in scene.edges() {
        let point = a.lerp(b, 0.37);
        let overlay = svg.strokes().filter(|path| path.layer.contains("wireframe"));
        let mut here = overlay.filter(|path| distance(camera.project(point), &path.lines) < 0.2);
        assert!(here.any(|path| path.dashed != oracle.sees(point)), "{a} to {b}");
    }
}

#[test]
fn axes_are_labelled_arrows_from_the_origin_dotted_where_hidden() {
    let folder = Folder::with(&Scene::new().cuboid([-1.0; 3], [1.0; 3]));
    let svg = folder.svg("scene.obj --axes --view iso");
    assert_eq!(svg.words(), ["X", "Y", "Z"]);
    let [min, max] = bounds(&svg.layer("faces"));
    let dotted = svg.strokes().filter(|path| path.dashed).flat_map(|path| path.lines.clone());
    let dotted: Vec<Polyline> = dotted.collect();
    // Each axis is within the cube for half the length of an edge.
    assert_near(length(&dotted), 3.0 * (max.y - min.y) / 4.0, 1.0);
    assert!(distance((min + max) / 2.0, &dotted) < 0.2);

    let fig = folder.fig("scene.obj --axes");
    assert!(fig.strokes().any(|line| line.style == 2));
    assert_eq!(fig.objects.iter().filter(|object| object.text.is_some()).count(), 3);
}

#[test]
fn axes_stand_at_the_corner_of_a_model_that_is_far_from_the_origin() {
    let scene = Scene::new().cuboid(DVec3::splat(1000.0), DVec3::splat(1001.0));
    let svg = Folder::with(&scene).svg("scene.obj --axes --view front --size 400x400");
    let [min, max] = bounds(&svg.layer("faces"));
    assert!(max.x - min.x > 200.0);
    assert!(distance(dvec2(min.x, max.y), &svg.layer("axis")) < 0.2);
}

#[test]
fn a_part_on_top_covers_the_rest_and_is_right_within_itself() {
    let scene = nested();
    let camera = Camera::orthographic(&scene, 30.0, 20.0);
    let mut core = scene.clone();
    core.faces.retain(|face| face.look.part == "core");
    // Moving it toward the eye changes nothing else in a parallel view.
    let toward_eye = -camera.ray(dvec2(0.0, 0.0)).along;
    let expected = scene.clone().and(core.map(|point| point + toward_eye * 10.0));
    let (folder, oracle) = (Folder::with(&scene), Oracle::new(&expected, camera));
    let command = format!("scene.obj --on-top core --shading none {}", camera.flags());
    let svg = folder.svg(&command);
    for image in [svg.fill_image(), folder.fig(&command).fill_image(svg.size, Ties::Reversed)] {
        assert_eq!(oracle.wrong_pixels(&image, 0), []);
    }
}

#[test]
fn an_unknown_part_on_top_is_an_error_that_lists_the_parts() {
    let message = Folder::with(&nested()).fails(1, "scene.obj --on-top Core");
    assert!(message.contains("shell, core"), "{message}");
}

#[test]
fn in_fig_the_model_takes_the_far_half_and_each_overlay_a_block_of_the_near() {
    let folder = Folder::with(&nested());
    for (layers, middle, farthest) in [("", 500, 999), ("--layers 100:199", 150, 199)] {
        let flags = "--shading none --edges none --on-top core --wireframe --axes";
        let fig = folder.fig(&format!("scene.obj {flags} {layers}"));
        let depths = |wanted: &dyn Fn(&&Object) -> bool| {
            span(Vec::from_iter(fig.objects.iter().filter(wanted).map(|it| it.depth)).into_iter())
        };
        let within =
            |name: &'static str| move |it: &&Object| it.compounds.iter().any(|c| c.contains(name));
        let model = depths(&|it| within("shell")(it) && it.fill.is_some());
        let on_top = depths(&|it| within("core")(it) && it.fill.is_some());
        let wireframe = depths(&|it| it.style == 1);
        let axes = depths(&|it| it.style == 2 || it.text.is_some());
        assert!(*model.start() >= middle && *model.end() <= farthest, "{model:?}");
        assert!(*on_top.end() < middle && *axes.start() >= 2 * middle - farthest - 1);
        assert!(wireframe.end() < on_top.start() && axes.end() < wireframe.start());
    }
}

#[test]
fn the_reverse_sort_turns_only_the_models_depths_round() {
    let folder = Folder::with(&nested());
    let [average, reverse] = ["average", "reverse"].map(|sort| {
        let fig = folder.fig(&format!("scene.obj --wireframe --axes --shading none --sort {sort}"));
        let model = fig.fills().filter(|it| it.depth >= 500);
        let mut model: Vec<_> =
            model.map(|it| (it.depth, bounds(std::slice::from_ref(&it.points)))).collect();
        model.sort_by_key(|(depth, _)| *depth);
        let overlays: Vec<_> = fig.strokes().map(|line| line.depth).collect();
        assert!(model.len() == 18 && overlays.iter().all(|&depth| depth < 500));
        (Vec::from_iter(model.into_iter().map(|(_, face)| face)), overlays)
    });
    assert_eq!(average.1, reverse.1);
    assert!(average.0.iter().eq(reverse.0.iter().rev()));
}

#[test]
fn too_few_depths_for_the_overlays_is_an_error() {
    let folder = Folder::with(&nested());
    let run = folder.run("scene.obj -o out.fig --wireframe --axes --layers 5:6");
    assert!(run.status > Some(0) && run.stderr.contains("--layers"), "{run:?}");
    assert!(!folder.path("out.fig").exists());
}
