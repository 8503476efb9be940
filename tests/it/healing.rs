//! Files that are rounded, cracked or doubled give the picture of clean ones.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, dvec2, dvec3};

use crate::support::*;

const PAGE: &str = "--size 300x300";

fn drawn(scene: &Scene, flags: &str) -> Svg {
    Folder::with(scene).svg(&format!("scene.obj {PAGE} {flags}"))
}

/// Fails if either picture has a line or a colour that the other has nowhere within `slack` pixels.
#[track_caller]
fn assert_alike(flawed: &Scene, clean: &Scene, flags: &str, slack: f64) {
    let [a, b] = [flawed, clean].map(|scene| drawn(scene, flags));
    let again = || {
        let folder = Folder::with(flawed);
        folder.write("clean.obj", clean.obj("scene.mtl"));
        folder.keep(&format!("scene.obj clean.obj {PAGE} {flags}"))
    };
    for (one, other) in [(&a, &b), (&b, &a)] {
        // Hatching has its own phase, and counts by its length.
        let lines = |svg: &Svg| -> Vec<_> {
            svg.strokes()
                .filter(|it| !it.layer.ends_with(" section"))
                .flat_map(|it| it.lines.clone())
                .collect()
        };
        let (own, others) = (lines(one), lines(other));
        let mut points =
            segments(&own).flat_map(|[a, b]| [0.1, 0.5, 0.9].map(|share| a.lerp(b, share)));
        let stray = points.find(|&at| distance(at, &others) > slack);
        assert!(stray.is_none(), "a line at {stray:?}\n{}", again());
        let hatching = |svg: &Svg| length(&svg.layer(" section"));
        assert!(hatching(one) <= 1.1 * hatching(other), "a cap is lost\n{}", again());

        let (image, other) = (one.fill_image(), other.fill_image());
        let unlike = image.pixels().filter(|&(at, color)| {
            let around = (0..9).map(|i| at + dvec2((i % 3 - 1).into(), (i / 3 - 1).into()));
            around
                .map(|near| other.at(near.clamp(dvec2(0.0, 0.0), dvec2(299.0, 299.0))))
                .all(|it| gap(it, color) > 12)
        });
        // Without their strokes, a pixel's centre may fall between two shapes.
        let unlike = unlike.count();
        assert!(unlike <= 3, "{unlike} pixels differ\n{}", again());
    }
}

/// A wall with a poster and a stripe on it, a flush block on top, and a beam through them.
fn street() -> Scene {
    let wall = Scene::new().color([200; 3]).cuboid([0.0; 3], [4.0, 3.0, 0.3]);
    let wall =
        wall.cuboid([1.0, 3.0, 0.0], [3.0, 4.0, 0.3]).cuboid([3.3, 2.0, -1.0], [3.7, 3.0, 1.5]);
    let poster = wall.part("poster").color(RED).pane([0.5, 1.0], [1.7, 2.2], 0.3);
    let stamp = poster.part("stamp").color(BLUE).pane([1.5, 1.2], [1.9, 1.4], 0.3);
    stamp.line([[2.1, 0.3, 0.3], [3.8, 0.7, 0.3], [2.4, 1.6, 0.3]])
}

/// A box whose top is in two halves, which meet the long sides in T-junctions.
fn split_box() -> Scene {
    let mut scene = Scene::new().cuboid([0.0; 3], [3.0, 2.0, 2.0]);
    scene.faces.remove(3);
    [[0.0, 1.1], [1.1, 3.0]].into_iter().fold(scene, |scene, [from, to]| {
        scene.face([[from, 2.0, 0.0], [from, 2.0, 2.0], [to, 2.0, 2.0], [to, 2.0, 0.0]])
    })
}

fn tube(sides: usize) -> Scene {
    Scene::new().lathe(
        [0.0; 3],
        &[[1.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0], [1.0, 0.0]],
        sides,
    )
}

#[test]
fn scenes_turned_scaled_shifted_and_rounded_as_exporters_do_give_the_clean_picture() {
    type Export = (f64, f64, fn(f64) -> String);
    let exports: [Export; 6] = [
        (1.0, 3.0, |it| format!("{it:.4}")),
        (0.02, 0.0, |it| format!("{it:.6}")),
        (3.0, 200.0, |it| format!("{it:.5e}")),
        (4.0, 4e6, |it| format!("{it:.3}")),
        (2.0, 3e3, |it| f64::from(it as f32).to_string()),
        (1000.0, 100.0, |it| format!("{it:.1}")),
    ];
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let (scale, far, save) = exports[seed as usize % exports.len()];
        let turn = if seed < 12 {
            DQuat::from_rotation_y(random.between(0.1, 0.9))
        } else {
            DQuat::from_scaled_axis(random.point(0.4))
        };
        let shift = random.point(far);
        for (scene, flags) in
            [(street(), "--hidden dashed"), (split_box(), "--section x=70% --hidden dashed")]
        {
            let scene = if seed % 4 < 2 { scene } else { scene.triangulated() };
            let clean = scene.map(|point| turn * point * scale);
            let saved =
                clean.clone().map(|point| (point + shift).map(|it| save(it).parse().unwrap()));
            assert_alike(&saved, &clean, flags, 0.5);
        }
    }
}

#[test]
fn a_real_gap_and_a_thin_wall_stay_however_the_rest_is_rounded() {
    let ball = Scene::new().ball([6.0, 1.0, 0.0], 1.0, 12).map(|at| (at * 1e3).round() / 1e3);
    let wall = ball
        .color(BLUE)
        .pane([0.0; 2], [4.0; 2], 0.0)
        .color(GREEN)
        .pane([1.0; 2], [3.0; 2], -0.001);
    let shown = |flags| {
        drawn(&wall, &format!("--view front --shading none {flags}")).fill_image().count(GREEN)
    };
    assert!(shown("") == 0 && shown("--tolerance 0.002") > 5000);
}

#[test]
fn info_shows_the_tolerance() {
    let ball = Scene::new().ball([0.0; 3], 5.0, 14).map(|at| (at * 1e4).round() / 1e4);
    let info = |flags| {
        String::from_utf8(Folder::with(&ball).ok(&format!("scene.obj --info {flags}"))).unwrap()
    };
    assert!(
        info("").contains("tolerance  1.7e-4")
            && info("--tolerance 0.5").contains("tolerance  5.0e-1")
    );
}

#[test]
fn hairline_cracks_draw_no_line_and_lose_no_cap() {
    let (clean, random) = (tube(24), std::cell::RefCell::new(Random::new(1)));
    let cracked = clean.clone().map(|point| point + random.borrow_mut().point(1e-4));
    for flags in ["--shading toon", "--section z=0 --hidden dashed"] {
        assert_alike(&cracked, &clean, flags, 0.3);
    }
}

#[test]
fn a_bore_whose_wall_has_other_corners_than_its_rim_is_closed() {
    for sides in [24, 33, 64] {
        let shell =
            Scene::new().lathe([0.0; 3], &[[1.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0]], 32);
        let cracked = shell.lathe([0.0; 3], &[[1.0, 3.0], [1.0, 0.0]], sides);
        assert!(drawn(&cracked, "--hidden show").layer("boundary").is_empty(), "{sides}");
        assert_alike(&cracked, &tube(32), "--section y=50% --fill none", 1.0);
        // The wall's facets are left a little warped, and must not be taken for flats.
        let [ink, clean] = [cracked, tube(32)].map(|scene| {
            length(&drawn(&scene.triangulated(), "--edges crease,tangent --hidden show").lines())
        });
        assert_near(ink, clean, 0.01 * clean);
    }
    let loose = Scene::new().lathe([0.0; 3], &[[1.0, 0.0], [2.0, 0.0]], 32).lathe(
        [0.0; 3],
        &[[0.5, 0.0], [0.99, 0.0]],
        33,
    );
    assert_eq!(drawn(&loose, "--view top --edges boundary --size 900x900").lines().len(), 4);
}

#[test]
fn doubled_faces_give_the_picture_of_single_ones() {
    let single = tube(16).map(|point| DQuat::from_rotation_z(0.3) * point);
    let mut reversed = single.clone();
    reversed.faces.iter_mut().for_each(|face| face.corners.reverse());
    let rounded = single.clone().map(|at| (at * 1e4).round() / 1e4);
    let mut renamed = rounded.clone();
    renamed.faces.iter_mut().for_each(|face| face.look.part = "copy".into());
    for copy in [single.clone(), reversed, rounded, renamed] {
        let [single, doubled] = [single.clone(), single.clone().and(copy)].map(Scene::triangulated);
        for flags in
            ["--shading smooth", "--opacity 0.5 --shading none", "--section x=0 --hidden show"]
        {
            assert_alike(&doubled, &single, flags, 0.3);
        }
    }
    let centre_lines =
        |scene: &Scene| Folder::with(scene).svg("scene.obj --sheet").layer("centre lines");
    assert_eq!(centre_lines(&tube(24).and(tube(24))), centre_lines(&tube(24)));
}

#[test]
fn the_inner_faces_of_a_tetrahedral_mesh_are_no_hidden_lines() {
    let mut scene = Scene::new();
    for cell in 0..27 {
        let origin = DVec3::from([1, 3, 9].map(|step| f64::from(cell / step % 3)));
        for [i, j] in [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]] {
            let [a, mut b, mut c, d] =
                [DVec3::ZERO, DVec3::AXES[i], DVec3::AXES[i] + DVec3::AXES[j], DVec3::ONE]
                    .map(|it| it + origin);
            if (b - a).cross(c - a).dot(d - a) < 0.0 {
                (b, c) = (c, b);
            }
            scene = scene.face([a, c, b]).face([a, b, d]).face([b, c, d]).face([c, a, d]);
        }
    }
    let turn = |point| DQuat::from_scaled_axis(dvec3(0.1, 0.2, 0.3)) * point;
    let block = Scene::new().cuboid([0.0; 3], [3.0; 3]).map(turn);
    let saved = scene.map(|point| (turn(point) * 1e5).round() / 1e5);
    for flags in ["--hidden dashed", "--hidden dashed --section x=50%"] {
        assert_alike(&saved, &block, flags, 0.3);
    }
    let diagonal = [DVec3::splat(1.0), DVec3::splat(2.0)].map(turn);
    let camera = Camera::orthographic(&saved, 30.0, 20.0);
    let mesh = Folder::with(&saved).svg(&format!("scene.obj --wireframe {}", camera.flags()));
    assert!(
        distance(camera.project(diagonal[0].lerp(diagonal[1], 0.4)), &mesh.lines()) < 0.05,
        "the mesh keeps them"
    );
}

#[test]
fn a_sliver_that_closes_a_t_junction_is_no_crease() {
    let [a, b, tee] = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [1.7, 0.0, 0.0]];
    let below = Scene::new().face([b, a, [2.0, -2.0, 0.0]]);
    let clean = below.face([a, tee, [2.0, 2.0, 0.0]]).face([tee, b, [2.0, 2.0, 0.0]]);
    for seed in 0..4 {
        let turn = DQuat::from_scaled_axis(Random::new(seed).point(0.5));
        let saved = clean.clone().face([a, b, tee]).map(|at| (turn * at * 1e4).round() / 1e4);
        assert_alike(&saved, &clean.clone().map(|at| turn * at), "--fill none", 0.3);
    }
}

#[test]
fn a_sections_contour_is_closed_loops_drawn_once_as_cuts() {
    let scene = tube(40).triangulated().cuboid([3.0, 0.0, -1.0], [4.0, 3.0, 1.0]);
    let svg = drawn(&scene, "--view top --section y=1.3 --fill none --scale 10:1");
    assert_eq!(svg.layers, ["1 section", "2 cut"]);
    let loops = svg.layer("cut");
    assert!(loops.len() == 3 && loops.iter().all(|ring| ring.first() == ring.last()));
    assert_near(length(&loops) / MM / 10.0, 3.0 * TAU + 6.0, 0.01);

    let cup = Scene::new().lathe([0.0; 3], &[[0.0, 0.0], [2.0, 0.0], [2.0, 3.0]], 40);
    assert_eq!(drawn(&cup, "--section y=1.3 --elevation 50 --edges cut").lines().len(), 1);
}
