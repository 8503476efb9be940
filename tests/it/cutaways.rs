//! `--section` with several planes removes only the corner that is beyond them all.

use glam::DVec3;

use crate::support::*;

fn cube() -> Scene {
    Scene::new().cuboid([-1.0; 3], [1.0; 3])
}

#[test]
fn what_is_left_looks_like_the_solid_it_is() {
    let back = Scene::new().cuboid([-1.0; 3], [0.2, 1.0, 1.0]).cuboid([-1.0; 3], [1.0, -0.3, 1.0]);
    let whole =
        Scene::new().part("rod").color(BLUE).cuboid([-2.0, 1.2, -0.5], [2.0, 1.5, 0.5]).and(cube());
    let rod = |max| Scene::new().color(BLUE).cuboid([-2.0, 1.2, -0.5], max);
    let two = back.and(rod([0.2, 1.5, 0.5]));
    let three =
        two.clone().and(Scene::new().cuboid([-1.0; 3], [1.0, 1.0, 0.1])).and(rod([2.0, 1.5, 0.1]));
    let camera = Camera::perspective([5.0, 4.0, 6.0], [0.0; 3], 40.0);
    for (planes, expected) in [("x=0.2,y=-0.3", two), ("x=0.2,0,1,0,0.3,z=0.1", three)] {
        let command = format!("scene.obj --section {planes} --shading none {}", camera.flags());
        let image = Folder::with(&whole).svg(&command).fill_image();
        assert_eq!(Oracle::new(&expected, camera).wrong_pixels(&image, 0), [], "{planes}");
    }
}

#[test]
fn no_line_shows_where_a_plane_goes_on_through_what_is_left() {
    // Each edge is this long in an isometric view, for each unit.
    let unit = 96.0 * (2.0_f64 / 3.0).sqrt();
    for edges in ["outline", "outline,mesh"] {
        let flags = format!("--units in --scale 1:1 --view iso --fill none --edges {edges}");
        let svg =
            Folder::with(&cube()).svg(&format!("scene.obj --section x=0.2,y=0.2,z=0.2 {flags}"));
        assert_near(length(&svg.layer("cut")) / unit, 9.0 * 0.8, 0.01);
        let rest = length(&svg.lines()) - length(&svg.layer("section")) - length(&svg.layer("cut"));
        assert_near(rest / unit, 18.0 - 3.0 * 0.8, 0.01);
    }
}

#[test]
fn half_a_tube_is_hatched_in_a_half_section_and_its_rim_stays_round() {
    let profile = [[0.5, -1.], [1., -1.], [1., 1.], [0.5, 1.], [0.5, -1.]];
    let folder = Folder::with(&Scene::new().lathe([0.0; 3], &profile, 26).triangulated());
    let command = "scene.obj --units in --scale 1:1 --margin 9 --fill none --view top";
    let svg = folder.svg(&format!("{command} --section y=0,x=0.1"));
    let [min, max] = bounds(&svg.layer("section"));
    assert_near(max.x - min.x, 0.9 * 96.0, 1.5);
    let outline = [svg.layer("cut"), svg.layer("silhouette"), svg.layer("crease")].concat();
    for step in 0..50 {
        let spoke = glam::DVec2::from_angle(f64::from(step)) * 96.0;
        assert!(distance(svg.size / 2.0 + spoke, &outline) < 0.1, "{step}");
    }
}

#[test]
fn polylines_and_points_lose_only_what_is_in_the_corner() {
    let square = [[-1., -1.], [1., -1.], [1., 1.], [-1., 1.], [-1., -1.]]
        .map(|[x, y]| DVec3::new(x, y, 0.0));
    let folder = Folder::with(&Scene::new().line(square).dots([[0.5, 0.5, 0.0], [0.5, -0.5, 0.0]]));
    let svg = folder.svg("scene.obj --units in --scale 1:1 --view front --section x=0,y=0");
    assert_near(length(&svg.layer("lines")), 6.0 * 96.0, 0.1);
    assert_eq!(svg.layer("points").len(), 1);
}

#[test]
fn a_plane_given_twice_cuts_once_and_a_corner_outside_the_model_is_an_error() {
    let folder = Folder::with(&cube());
    let ink = |planes: &str| length(&folder.svg(&format!("scene.obj --section {planes}")).lines());
    assert_near(ink("x=0,x=0"), ink("x=0"), 0.5);
    assert!(folder.fails(1, "scene.obj --section x=0,y=5").contains("does not pass through"));
    assert!(folder.fails(2, "scene.obj --section x=0,y=0,z=0,x=1").contains("at most three"));
}
