//! Translucent faces blend as they do along a ray.

use glam::{DQuat, dvec2};

use crate::support::*;

fn crossing_panes() -> Scene {
    let pane =
        |slope: f64| [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.]].map(|[x, y]| [x, y, slope * x]);
    Scene::new().opacity(0.5).face(pane(-0.5)).color(BLUE).face(pane(0.5))
}

#[test]
fn two_crossing_panes_blend_in_a_different_order_on_each_side() {
    let folder = Folder::with(&crossing_panes());
    for background in ["", "--background white"] {
        let command = format!("scene.obj --view front --shading none --size 200x200 {background}");
        let svg = folder.svg(&command);
        for image in [svg.image(), folder.fig(&command).fill_image(svg.size, Ties::Reversed)] {
            let [left, right] = [50.0, 150.0].map(|x| image.at(dvec2(x, 100.0)));
            assert!(gap(left, [191, 64, 128]) <= 1, "{left:?}");
            assert!(gap(right, [128, 64, 191]) <= 1, "{right:?}");
        }
    }
}

#[test]
fn random_glass_among_opaque_faces_blends_as_rays_do() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let mut scene = if seed % 2 == 0 { random.soup(14) } else { random.solids(3) };
        for (index, face) in scene.faces.iter_mut().enumerate() {
            face.look.opacity = [0.3, 0.6, 1.0, 0.6][index % 4];
        }
        let inside = Camera::perspective(random.point(1.5), [0.0; 3], 70.0);
        for camera in [Camera::orthographic(&scene, 30.0, 20.0), inside] {
            assert_faces_within(&scene, camera, "--background white", 2);
        }
    }
}

#[test]
fn glass_over_the_bare_page_stays_translucent() {
    let scene = [RED, GREEN, BLUE].into_iter().zip(0..).fold(Scene::new(), |scene, (color, i)| {
        let turn = DQuat::from_rotation_z(f64::from(120 * i).to_radians());
        let plank = Scene::new().color(color).opacity(0.6).pane([-2.0, -0.9], [2.0, -0.3], 0.0);
        scene.and(plank.map(|p| turn * p.with_z(0.1 * p.x)))
    });
    let camera = Camera::orthographic(&scene, 0.0, 0.0);
    let svg = Folder::with(&scene)
        .svg(&format!("scene.obj --shading none --edges none {}", camera.flags()));
    assert!(svg.source.contains("opacity"));
    // Away from edges, where a pixel has one colour all over, the seam strokes must not show.
    let (oracle, image) = (Oracle::new(&scene, camera), svg.image());
    let even = |at| {
        [[-1.2, -1.2], [1.2, -1.2], [1.2, 1.2], [-1.2, 1.2]]
            .iter()
            .all(|&[x, y]| oracle.color(at + dvec2(x, y)) == oracle.color(at))
    };
    let wrong = image.pixels().filter(|&(at, shown)| gap(shown, oracle.color(at)) > 2 && even(at));
    assert!(wrong.count() < 10);
}

#[test]
fn the_back_of_a_glass_solid_shows_through_its_front_without_seams() {
    let folder = Folder::with(&Scene::new().color(BLUE).ball([0.0; 3], 1.0, 24));
    let command = "scene.obj --opacity 0.5 --shading none --edges none --size 200x200 --margin 0";
    let image = folder.svg(command).image();
    let inner = image.pixels().filter(|(at, _)| at.distance(dvec2(100.0, 100.0)) < 95.0);
    assert_eq!(inner.filter(|&(_, color)| gap(color, [64, 64, 255]) > 2).count(), 0);
}

#[test]
fn opacity_can_be_set_for_one_part() {
    let scene = Scene::new().part("wall").pane([-1.0; 2], [1.0; 2], 0.0);
    let scene = scene.part("lid").color(BLUE).pane([-1.0; 2], [0.0, 1.0], 1.0);
    let command = "scene.obj --view front --shading none --size 200x200 --opacity lid=0.2";
    let image = Folder::with(&scene).svg(command).image();
    assert_eq!([50.0, 150.0].map(|x| image.at(dvec2(x, 100.0))), [[204, 0, 51], RED]);
}

#[test]
fn lines_behind_glass_are_seen_and_drawn_once() {
    let scene =
        Scene::new().cuboid([-0.4; 3], [0.4; 3]).line([[-0.9, 0.1, -0.8], [0.9, 0.3, -0.8]]);
    let scene = scene.color(BLUE).opacity(0.3).cuboid([-1.0; 3], [1.0; 3]);
    let camera = Camera::orthographic(&scene, 30.0, 20.0);
    assert_lines_right(&scene, camera, &scene.edges(), "");
    let case = Folder::with(&Scene::new().opacity(0.3).cuboid([-1.0; 3], [1.0; 3]));
    let lines = case.svg("scene.obj --view front --size 200x200 --margin 0").lines();
    assert_near(length(&lines), 800.0, 0.5);
}

#[test]
fn fine_meshes_of_glass_and_behind_glass_blend_as_rays_do() {
    let inner = Scene::new().color(GREEN).ball([0.3, 0.0, 0.0], 0.5, 24);
    let scene = inner.color(BLUE).opacity(0.4).ball([0.0; 3], 1.0, 40);
    let scene = scene.color(RED).opacity(0.3).pane([-1.2, -0.3], [1.2, 1.1], 0.8);
    assert_faces_within(&scene, Camera::orthographic(&scene, 30.0, 20.0), "--background white", 2);
}

#[test]
fn glass_pipes_through_one_another_blend_as_rays_do() {
    for seed in 0..3 {
        let mut random = Random::new(seed);
        let scene = (0..6).fold(Scene::new(), |scene, index| {
            let (turn, centre) = (random.rotation(), random.point(0.4));
            let pipe = Scene::new().color(random.color()).opacity([0.3, 0.5, 1.0][index % 3]);
            let pipe = pipe.lathe([0.0; 3], &[[0.3, -2.0], [0.3, 2.0]], 24);
            scene.and(pipe.map(|point| turn * point + centre))
        });
        let inside = Camera::perspective(random.point(1.5), [0.0; 3], 70.0);
        for camera in [Camera::orthographic(&scene, 30.0, 20.0), inside] {
            assert_faces_within(&scene, camera, "--background white", 2);
        }
    }
}

#[test]
fn what_is_too_nearly_opaque_to_see_through_is_opaque_in_every_way() {
    let folder = Folder::with(&Random::new(2).solids(4));
    for flags in ["", "--shading hatch", "--hidden dashed --axes", "--sort average", "--labels"] {
        let picture = |more| folder.ok(&format!("scene.obj -o - {flags} {more}"));
        assert!(picture("--opacity 0.999") == picture(""), "{flags}");
        assert!(picture("--opacity 0.99") != picture(""), "{flags}");
    }
}
