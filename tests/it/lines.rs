//! Which lines are drawn, and which parts of them are hidden.

use glam::{DVec3, dvec3};

use crate::support::*;

const ISO: (f64, f64) = (45.0, 35.264389682754654);
const WELDED_CUBE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1
f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n";

fn cube() -> Scene {
    Scene::new().cuboid([0.0; 3], [1.0; 3])
}

fn drawn(scene: &Scene, flags: &str) -> Svg {
    Folder::with(scene).svg(&format!("scene.obj --size 200x200 --margin 0 {flags}"))
}

/// Fails unless `scene` has the outline of `plain`, whose every side is an edge.
#[track_caller]
fn assert_outline_of(scene: &Scene, plain: &Scene) {
    let orthographic = [ISO, (30.0, 20.0), (200.0, -30.0)];
    let cameras = orthographic.map(|(azimuth, up)| Camera::orthographic(scene, azimuth, up));
    for camera in cameras.into_iter().chain([Camera::perspective([9.0, 8.0, 14.0], [1.0; 3], 40.0)])
    {
        for flags in ["--fill none", ""] {
            assert_lines_right(scene, camera, &plain.edges(), flags);
        }
    }
}

#[test]
fn an_isometric_cube_has_nine_visible_edges_welded_or_not() {
    let welded = Folder::new();
    welded.write("scene.obj", WELDED_CUBE);
    for folder in [welded, Folder::with(&cube()), Folder::with(&cube().triangulated())] {
        let lines =
            folder.svg("scene.obj --view iso --fill none --size 200x200 --margin 0").lines();
        assert_eq!(segments(&lines).count(), 9);
        segments(&lines).for_each(|[a, b]| assert_near(a.distance(b), 100.0, 0.2));
    }
}

#[test]
fn two_flush_boxes_of_one_part_have_the_outline_of_one() {
    let pair = cube().cuboid([1.0, 0.0, 0.0], [2.5, 1.0, 1.0]);
    assert_outline_of(&pair, &Scene::new().cuboid([0.0; 3], [2.5, 1.0, 1.0]));
}

#[test]
fn flush_boxes_of_two_parts_or_materials_keep_the_line_between_them() {
    for second in [cube().part("other"), cube().color(BLUE)] {
        let pair = second.cuboid([1.0, 0.0, 0.0], [2.5, 1.0, 1.0]);
        assert_outline_of(&pair, &pair);
    }
}

#[test]
fn a_block_of_cubes_on_a_larger_one_has_no_stray_line() {
    let layer = |side: u32, corner: DVec3| {
        (0..side * side).fold(Scene::new(), |scene, index| {
            let min = corner + dvec3((index % side).into(), 0.0, (index / side).into());
            scene.cuboid(min, min + 1.0)
        })
    };
    let plain = Scene::new().cuboid([0.0; 3], [5.0, 1.0, 5.0]).cuboid([1.0; 3], [3.0, 2.0, 3.0]);
    assert_outline_of(&layer(5, DVec3::ZERO).and(layer(2, DVec3::ONE)), &plain);
    assert_outline_of(&plain, &plain);
}

#[test]
fn a_segment_beside_a_cube_is_hidden_only_where_the_cube_covers_it() {
    let scene = cube().line([[1.0, 0.0, 0.0], [0.0, 0.0, 2.0]]);
    assert_outline_of(&scene, &scene);
    // From above, the cube covers the first half.
    let camera = Camera::orthographic(&scene, 0.0, 90.0);
    let lines = drawn(&scene, "--view top --fill none").lines();
    let gap_at = |share: f64| distance(camera.project([1.0 - share, 0.0, 2.0 * share]), &lines);
    assert!(gap_at(0.25) > 20.0 && gap_at(0.49) > 1.0 && gap_at(0.51) < 0.1 && gap_at(1.0) < 0.1);
}

#[test]
fn a_thin_post_through_a_block_gets_the_line_where_it_enters() {
    let post = |bottom, top| Scene::new().cuboid([0.9, bottom, 0.7], [1.0, top, 0.8]);
    let block = Scene::new().cuboid([0.0; 3], [2.0, 1.0, 2.0]);
    let plain = block.clone().and(post(1.0, 2.0)).and(post(-1.0, 0.0));
    assert_outline_of(&block.and(post(-1.0, 2.0)), &plain);
}

#[test]
fn the_mesh_of_random_scenes_is_drawn_where_rays_reach_it() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let wire = Scene::new().line([(); 6].map(|()| random.point(1.2)));
        for scene in [random.soup(20).and(wire), random.solids(5), random.blocks(8)] {
            let (azimuth, elevation) = (random.between(0.0, 360.0), random.between(-80.0, 80.0));
            let outside = Camera::perspective(random.point(1.0).normalize() * 7.0, [0.0; 3], 60.0);
            for camera in [Camera::orthographic(&scene, azimuth, elevation), outside] {
                assert_lines_right(&scene, camera, &scene.edges(), "--fill none --edges mesh");
            }
        }
    }
}

#[test]
fn hidden_lines_are_removed_under_every_sort() {
    let scene = Random::new(9).soup(12);
    for sort in ["exact", "average", "reverse", "none"] {
        let flags = format!("--edges mesh --sort {sort}");
        assert_lines_right(
            &scene,
            Camera::orthographic(&scene, 30.0, 20.0),
            &scene.edges(),
            &flags,
        );
    }
}

#[test]
fn the_diagonals_of_concave_and_warped_polygons_are_not_drawn() {
    let dart = Scene::new().face([[0., 0., 0.], [1., 2., 0.], [0., 1., 0.], [-1., 2., 0.]]);
    let scene = dart.face([[2., 0., 0.], [4., 0., 1.], [4., 2., 0.], [2., 2., 1.]]);
    for flags in ["--edges mesh", "--edges outline"] {
        assert_lines_right(&scene, Camera::orthographic(&scene, 0.0, 0.0), &scene.edges(), flags);
    }
}

#[test]
fn each_kind_of_edge_is_drawn_alone_when_asked_for() {
    let ink = |scene: &Scene, flags: &str| length(&drawn(scene, flags).lines());
    assert_near(ink(&cube(), "--view iso --edges silhouette"), 600.0, 0.5);
    assert_near(ink(&cube(), "--view iso --edges crease"), 900.0, 0.5);
    assert_near(ink(&cube(), "--view iso --edges crease --crease-angle 100"), 0.0, 0.0);
    assert_near(ink(&cube(), "--view iso --edges boundary"), 0.0, 0.0);

    let halves =
        Scene::new().pane([0.0; 2], [1.0, 2.0], 0.0).color(BLUE).pane([1.0, 0.0], [2.0; 2], 0.0);
    assert_near(ink(&halves, "--view front --edges boundary"), 800.0, 0.5);
    assert_near(ink(&halves, "--view front --edges material"), 200.0, 0.5);
    let pierced =
        halves.face([[0.0, 0.5, -1.0], [2.0, 0.5, 3.0], [2.0, 1.5, 3.0], [0.0, 1.5, -1.0]]);
    assert_near(ink(&pierced, "--view front --edges intersection"), 100.0, 0.5);
}

#[test]
fn the_outline_of_a_smooth_ball_is_its_silhouette_alone() {
    let lines = drawn(&Scene::new().ball([0.0; 3], 1.0, 64), "").lines();
    assert_near(length(&lines), 200.0 * std::f64::consts::PI, 15.0);
}

#[test]
fn lines_take_their_width_and_colour_and_lie_over_all_fills() {
    let folder = Folder::with(&Random::new(4).solids(4));
    let command = "scene.obj --line-width 1mm --line-color navy";
    let svg = folder.svg(command);
    let first_line = svg.paths.iter().position(|path| path.fill.is_none()).unwrap();
    for path in &svg.paths[first_line..] {
        assert_eq!((path.fill, path.stroke), (None, Some([0, 0, 128])));
        let weight = if path.layer.contains("silhouette") { 1.0 } else { 0.7 };
        assert_near(path.width, weight * 96.0 / 25.4, 0.01);
    }
    let fig = folder.fig(command);
    let farthest_line = fig.strokes().map(|line| line.depth).max().unwrap();
    assert!(fig.fills().all(|polygon| polygon.depth > farthest_line));
    assert_near(length(&fig.lines()), length(&svg.lines()), 5.0);
}

#[test]
fn hidden_parts_are_dashed_dotted_or_shown() {
    let (folder, scene) = (Folder::with(&cube()), cube());
    let camera = Camera::orthographic(&scene, 30.0, 20.0);
    let behind: Vec<Polyline> =
        DVec3::AXES.map(|end| vec![camera.project([0.0; 3]), camera.project(end)]).into();
    for (hidden, style) in [("show", 0), ("dashed", 1), ("dotted", 2)] {
        let command = format!("scene.obj --hidden {hidden} {}", camera.flags());
        let svg = folder.svg(&command);
        let added = length(&svg.lines())
            - length(&folder.svg(&format!("scene.obj {}", camera.flags())).lines());
        assert_near(added, length(&behind), 0.5);
        assert!(
            style == 0
                || behind.iter().flatten().all(|&end| distance(end, &svg.layer("hidden")) < 0.1)
        );
        assert!(
            svg.strokes().all(|path| path.dashed == (style > 0 && path.layer.contains("hidden")))
        );
        assert_eq!(folder.fig(&command).strokes().map(|line| line.style).max(), Some(style));
    }
}

#[test]
fn a_hidden_line_under_a_visible_one_is_not_drawn() {
    let svg = drawn(&cube(), "--view front --hidden dashed");
    assert_near(length(&svg.lines()), 800.0, 0.5);
    assert!(svg.strokes().all(|path| !path.dashed));
}

/// A ball of radius 1 whose vertices are each moved in or out by up to `roughness`.
fn scan(roughness: f64) -> Scene {
    let noise = |p: DVec3| {
        let cell = (p * 1e4).round();
        (cell.dot(dvec3(12.9898, 78.233, 37.719)).sin() * 43758.5453).fract()
    };
    let ball = Scene::new().ball([0.0; 3], 1.0, 160).triangulated();
    ball.map(|p| p * (1.0 + roughness * noise(p)))
}

#[test]
fn the_grain_of_a_scan_is_left_out_and_its_silhouette_stays_whole() {
    let (scene, centre) = (scan(0.012), glam::DVec2::splat(100.0));
    let lines = drawn(&scene, "--view front --fill white --line-width 1 --edges outline").lines();
    let inner = segments(&lines).filter(|[a, _]| a.distance(centre) < 70.0);
    assert!(inner.map(|[a, b]| a.distance(b)).sum::<f64>() < 100.0);

    let filled = drawn(&scene, "--view front --shading none --edges none");
    let rings = &filled.fills().next().unwrap().lines;
    let gaps = segments(rings).filter(|[a, b]| distance((*a + *b) / 2.0, &lines) > 0.1);
    assert_eq!(gaps.count(), 0);
}

#[test]
fn a_tiny_machined_feature_keeps_all_its_edges() {
    let plate = Scene::new().cuboid([0.0; 3], [100.0, 1.0, 100.0]);
    let scene = plate.cuboid([50.0, 1.0, 50.0], [52.0, 3.0, 52.0]);
    let camera = Camera::orthographic(&scene, 30.0, 20.0);
    assert_lines_right(&scene, camera, &scene.edges(), "--fill none");
}
