//! The colours of faces, and how they meet.

use glam::dvec2;

use crate::support::*;

const SQUARE: &str = "--size 200x200 --margin 0";

#[test]
fn with_no_flags_a_model_becomes_a_shaded_outlined_svg_of_its_name() {
    let folder = Folder::with_samples();
    folder.ok("house.obj");
    let svg = Svg::parse(&folder.text("house.svg"));
    assert!(svg.fills().count() > 10 && svg.strokes().count() > 0);
    for part in ["walls", "roof", "door", "windows", "chimney"] {
        assert!(svg.fills().any(|path| path.group == part), "no group for {part}");
    }
}

#[test]
fn flat_shading_is_brightest_toward_the_light() {
    let scene = Scene::new().color([200; 3]).cuboid([-1.0; 3], [1.0; 3]);
    let sides = |light: &str| {
        let svg = Folder::with(&scene).svg(&format!("scene.obj --view iso {SQUARE} {light}"));
        let image = svg.fill_image();
        [dvec2(100.0, 50.0), dvec2(60.0, 120.0), dvec2(140.0, 120.0)].map(|at| image.at(at)[0])
    };
    let [top, left, right] = sides("");
    assert!(top > right + 15 && left > right + 15 && top != left, "{top} {left} {right}");
    let [top, left, right] = sides("--light 60,-30");
    assert!(right > top && right > left, "{top} {left} {right}");
}

#[test]
fn fill_and_background_replace_the_colours() {
    let folder = Folder::with(&Scene::new().ball([0.0; 3], 1.0, 8));
    let flags = format!("scene.obj {SQUARE} --shading none --fill teal --background #123456");
    for image in [
        folder.svg(&flags).fill_image(),
        folder.fig(&flags).fill_image(dvec2(200.0, 200.0), Ties::Reversed),
    ] {
        assert_eq!(image.at(dvec2(100.0, 100.0)), [0, 128, 128]);
        assert_eq!(image.at(dvec2(1.0, 1.0)), [0x12, 0x34, 0x56]);
    }
}

#[test]
fn cull_drops_faces_that_face_away_and_shows_what_they_hid() {
    let mut scene = Scene::new().pane([-1.0; 2], [1.0; 2], 1.0);
    scene.faces[0].corners.reverse();
    let folder = Folder::with(&scene.color(BLUE).pane([-1.0; 2], [1.0; 2], 0.0));
    for flags in ["--view front", "--view front --sort average", "--eye 0,0,9"] {
        let middle = |cull: &str| {
            let svg = folder.svg(&format!("scene.obj {SQUARE} --shading none {flags} {cull}"));
            svg.fill_image().at(dvec2(100.0, 100.0))
        };
        assert_eq!([middle(""), middle("--cull")], [RED, BLUE], "{flags}");
    }
}

#[test]
fn the_page_does_not_show_between_neighbouring_faces() {
    let scene = Scene::new().color(BLUE).ball([0.0; 3], 1.0, 32);
    let scene = scene.part("other").cuboid([0.0; 3], [0.9; 3]);
    assert_no_seams(&scene, "");
}

#[test]
fn fig2dev_converts_the_samples_without_a_word() {
    let folder = Folder::with_samples();
    for model in ["house.obj --wireframe --axes", "knot.obj", "toys.obj", "glass.obj"] {
        folder.ok(&format!("{model} -o out.fig"));
        let mut fig2dev = folder.command("fig2dev");
        let run = Run::from(fig2dev.args(["-L", "svg", "out.fig"]).output().unwrap());
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{model}");
    }
}
