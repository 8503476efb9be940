//! Textures and vertex colours, held against the oracle.

use super::*;

fn front(scene: &Scene) -> Camera {
    Camera::orthographic(scene, 0.0, 0.0)
}

#[test]
fn a_painted_texture_gives_its_exact_colours_in_few_points() {
    let scene = poster(badge);
    let svg = assert_colors_right(&scene, Camera::orthographic(&scene, 25.0, 15.0), 0);
    assert_eq!(colors(&svg), [RED, GREEN, BLUE].into());
    assert!((12..80).contains(&svg.rings(GREEN).concat().len()));
}

#[test]
fn a_texture_is_foreshortened_in_perspective_even_where_the_page_clips_it() {
    let floor = [[-1.0, 0.0, 2.0], [1.0, 0.0, 2.0], [1.0, 0.0, -2.0], [-1.0, 0.0, -2.0]];
    let scene = Scene::new().face(floor).textured(SQUARE, badge);
    for eye in [[0.5, 2.0, 4.0], [0.2, 0.7, 1.5]] {
        assert_colors_right(&scene, Camera::perspective(eye, [0.0; 3], 60.0), 0);
    }
}

#[test]
fn a_texture_repeats_beyond_its_square_in_both_directions() {
    let uvs = [[-1.3, -0.4], [1.2, -1.1], [1.9, 1.4], [-0.6, 2.1]];
    let scene = Scene::new().pane([0.0; 2], [1.0; 2], 0.0).textured(uvs, badge);
    assert_colors_right(&scene, Camera::perspective([0.9, 0.2, 1.2], [0.5, 0.5, 0.0], 55.0), 0);
}

#[test]
fn neighbouring_faces_keep_their_own_islands_across_a_seam() {
    let island = |u: f64, v: f64| SQUARE.map(|[x, y]| [u + 0.4 * x, v + 0.4 * y]);
    let scene = (Scene::new().pane([0.0; 2], [1.0; 2], 0.0).textured(island(0.05, 0.55), quarters))
        .pane([1.0, 0.0], [2.0, 1.0], 0.0)
        .textured(island(0.55, 0.05), quarters);
    assert_eq!(colors(&assert_colors_right(&scene, front(&scene), 0)), [RED, YELLOW].into());
}

#[test]
fn a_texture_is_seen_through_glass() {
    let scene = poster(badge).color(WHITE).opacity(0.4).pane([0.3, 0.2], [1.2, 0.8], 0.3);
    assert_colors_right(&scene, Camera::orthographic(&scene, 20.0, 10.0), 1);
}

#[test]
fn a_texture_that_repeats_a_million_times_is_its_mean_colour() {
    let scene = Scene::new().pane([0.0; 2], [1.0; 2], 0.0);
    let scene = scene.textured(SQUARE.map(|uv| uv.map(|it| it * 1e6)), quarters);
    assert_eq!(
        colors(&Folder::with(&scene).svg(&format!("scene.obj {PLAIN}"))),
        [[124, 114, 71]].into()
    );
}

fn porthole(uv: DVec2) -> Option<Rgb> {
    (uv.distance(DVec2::splat(0.5)) > 0.3).then_some(GREEN)
}

#[test]
fn clear_texels_are_holes_through_which_faces_and_lines_are_seen() {
    let scene = poster(porthole).color(RED).pane([0.0; 2], [0.5, 1.0], -0.2);
    assert_colors_right(&scene, Camera::orthographic(&scene, 15.0, 10.0), 0);

    let scene = poster(porthole).line([[0.0, 0.5, -1.0], [1.0, 0.5, -1.0]]);
    let folder = Folder::with(&scene);
    let svg = folder.svg(&format!("scene.obj {}", front(&scene).flags()));
    assert_near(length(&svg.layer("lines")), 0.6 * Camera::PAGE, 1.0);
    // The square and the rim, and nothing of the triangles between them.
    assert_near(length(&svg.lines()), (4.6 + 0.6 * std::f64::consts::PI) * Camera::PAGE, 6.0);

    folder.write("scene.mtl", scene.mtl().replace("map_Kd", "map_d"));
    let plot = folder.svg(&format!("scene.obj --fill none {}", front(&scene).flags()));
    assert_near(length(&plot.lines()), length(&svg.lines()), 1.0);
}

#[test]
fn vertex_colours_blend_in_bands_too_fine_to_see() {
    let scene = Scene::new()
        .face([[-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [0.0, 0.5, -2.0]])
        .blended([RED, GREEN, BLUE]);
    assert_colors_right(&scene, Camera::perspective([0.0, 1.6, 2.2], [0.0; 3], 60.0), 4);
}

#[test]
fn colors_limits_textures_and_vertex_colours_together() {
    let scene = poster(|uv| Some([(uv.x * 255.0) as u8, (uv.y * 255.0) as u8, 90]));
    let scene =
        scene.face([[1.0, 0.0, 0.0], [2.0, 0.0, 0.0], [1.0, 1.0, 0.0]]).blended([RED, GREEN, BLUE]);
    for most in [1, 5, 24] {
        assert_eq!(
            colors(&Folder::with(&scene).svg(&format!("scene.obj {PLAIN} --colors {most}"))).len(),
            most
        );
    }
}

#[test]
fn textures_show_under_every_shading_and_sort_and_at_any_number_of_threads() {
    let folder = Folder::with(&poster(badge));
    for shading in ["flat", "smooth", "toon"] {
        assert_eq!(colors(&folder.svg(&format!("scene.obj --shading {shading}"))).len(), 3);
    }
    let hatching = |flags: &str| {
        length(&folder.svg(&format!("scene.obj --shading hatch {flags}")).layer("hatch"))
    };
    assert!(hatching("") > 1.2 * hatching("--color *=white"));
    let [whole] =
        Vec::from_iter(colors(&folder.svg("scene.obj --shading none --sort average")))[..]
    else {
        panic!()
    };
    assert!(whole[2] > 100 && whole[1] > 20, "{whole:?}");
    assert_eq!(folder.ok("scene.obj -o - -j 1"), folder.ok("scene.obj -o - -j 3"));
}

#[test]
fn a_cap_has_the_commonest_colour_of_the_texture() {
    let mut scene = Scene::new().cuboid([0.0; 3], [1.0; 3]);
    for face in &mut scene.faces {
        face.paint = Some(Paint::Texture(SQUARE.map(DVec2::from).into(), badge));
    }
    let svg = Folder::with(&scene).svg(&format!("scene.obj {PLAIN} --section z=50% --view front"));
    assert_eq!(colors(&svg), [BLUE].into());
}

#[test]
fn seams_do_not_paint_over_fine_lines() {
    let patterns: [Pattern; 2] = [
        |uv| Some(if (0.5..0.504).contains(&uv.x) { [0; 3] } else { YELLOW }),
        |uv| Some(if (0.5..0.504).contains(&uv.x) { WHITE } else { BLUE }),
    ];
    for scene in patterns.map(poster) {
        let flags = format!("scene.obj {PLAIN} --view front --size 256x256 --margin 0");
        let image = Folder::with(&scene).svg(&flags).image();
        assert!(gap(image.at(dvec2(128.5, 100.0)), image.at(dvec2(20.0, 100.0))) > 220);
    }
}
