//! `--together`, `--row`, and `--size` with one length.

use glam::DVec3;

use super::{folder_of, middle, place};
use crate::support::*;

fn pair() -> (Scene, Scene) {
    let low = Scene::new().color(RED).cuboid([0.0; 3], [4.0, 1.0, 4.0]);
    (low, Scene::new().color(BLUE).cuboid([1.0, -1.0, 1.0], [2.0, 7.0, 2.0]))
}

fn pair_folder() -> Folder {
    let (low, tall) = pair();
    folder_of(&[("low", &low), ("tall", &tall)])
}

#[test]
fn models_together_look_as_one_file_of_them_does() {
    let both = pair().0.part("tall").color(BLUE).cuboid([1.0, -1.0, 1.0], [2.0, 7.0, 2.0]);
    let one = Folder::with(&both);
    for flags in ["", "--section z=1.5 --hidden dashed", "--fov 50 --shading smooth"] {
        let [found, expected] = [
            pair_folder().svg(&format!("low.obj tall.obj --together {flags}")),
            one.svg(&format!("scene.obj {flags}")),
        ];
        assert_eq!(found.size, expected.size);
        assert!(found.image().strays(&expected.image(), 1, 40).is_empty(), "{flags}");
    }
}

#[test]
fn each_stem_is_a_name_and_each_file_is_a_prerequisite() {
    let folder = pair_folder();
    let svg = folder.svg("low.obj tall.obj --together --labels --depfile it.d");
    assert_eq!(svg.words(), ["low", "tall"]);
    assert_eq!(
        folder.text("it.d"),
        "out.svg: low.obj tall.obj low.mtl tall.mtl\nlow.mtl:\ntall.mtl:\n"
    );
    assert_eq!(folder.svg("low.obj tall.obj --together --labels --hide tall").words(), ["low"]);
    folder.ok("low.obj tall.obj --together");
    assert!(folder.path("scene.svg").exists() && !folder.path("low.svg").exists());
    assert_eq!(folder.ok("low.obj tall.obj --together --json").split(|&it| it == b'\n').count(), 2);
}

#[test]
fn a_model_that_cannot_be_read_fails_the_picture_of_all() {
    let folder = pair_folder();
    assert!(folder.fails(1, "low.obj lost.obj --together -o a.svg").contains("lost.obj"));
    assert!(folder.fails(1, "low.obj low.obj --together -o a.svg").contains("twice"));
    assert!(!folder.path("a.svg").exists());
}

#[test]
fn units_and_up_axes_are_reconciled() {
    let folder = Folder::new();
    // Triangles that face the front and are 100 mm high: z up in millimetres, and y up in metres.
    let facet = "outer loop\nvertex 0 0 0\nvertex -50 0 100\nvertex -50 0 0\nendloop";
    folder.write("a.stl", format!("solid s\nfacet normal 0 0 0\n{facet}\nendfacet\nendsolid s\n"));
    let corners = [0.0_f32, 0.0, 0.0, 0.05, 0.0, 0.0, 0.05, 0.1, 0.0];
    folder.write("b.bin", corners.map(f32::to_le_bytes).concat());
    let gltf = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":"b.bin","byteLength":36}]}"#;
    folder.write("b.gltf", gltf);
    for (models, height_of_a) in [
        ("a.stl b.gltf --together", 100.0),
        ("b.gltf a.stl --together", 100.0),
        ("b.gltf a.stl --row", 100.0),
        ("b.gltf a.stl --together --units cm", 1000.0),
    ] {
        let svg = folder.svg(&format!("{models} --view front --scale 1:1"));
        let ([top, bottom], [high, low]) = (place(&svg, "a"), place(&svg, "b"));
        assert_near((bottom.y - top.y) / MM, height_of_a, 0.05);
        assert_near((low.y - high.y) / MM, 100.0, 0.05);
        assert_near(bottom.y, low.y, 0.2);
    }
}

#[test]
fn a_row_has_one_scale_one_floor_and_a_caption_under_each() {
    let (low, tall) = pair();
    let folder = folder_of(&[("low", &low), ("tall", &tall.map(|at| at + DVec3::splat(500.0)))]);
    for flags in ["--view front", "--view right", "--view back --size 300x300"] {
        let svg = folder.svg(&format!("low.obj tall.obj --row --labels {flags}"));
        let [low, tall] = ["low", "tall"].map(|name| place(&svg, name));
        assert!(low[1].x < tall[0].x, "{flags}");
        assert_near((tall[1].y - tall[0].y) / (low[1].y - low[0].y), 8.0, 0.02);
        assert_near(low[1].y, tall[1].y, 0.1);
        for (caption, part) in svg.texts.iter().zip([low, tall]) {
            assert_near(caption.at.x, middle(part).x, 0.1);
            assert!(caption.at.y > part[1].y && caption.at.y < svg.size.y);
        }
        assert_eq!(svg.words(), ["low", "tall"]);
    }
}

#[test]
fn a_row_stays_apart_under_other_flags() {
    for flags in [
        "--fov 60",
        "--zoom 3",
        "--eye 9,9,9",
        "--section z=50%",
        "--dimensions --axes --box",
        "--balloons --explode 1",
        "--keep-frame --on-top low",
        "--scale 5:1",
    ] {
        let svg = pair_folder().svg(&format!("low.obj tall.obj --row {flags}"));
        let [low, tall] = ["low", "tall"].map(|name| place(&svg, name));
        assert!(low[0].x >= 0.0 && low[1].x < tall[0].x && tall[1].x <= svg.size.x, "{flags}");
    }
    let sheet = pair_folder().svg("low.obj tall.obj --row --sheet --dimensions");
    assert!(sheet.words().contains(&"6.219"), "{:?}", sheet.words());
}

#[test]
fn a_row_shares_one_colour_bar_over_all_its_values() {
    let svg = pair_folder().svg("low.obj tall.obj --row --field y --colorbar");
    assert_eq!(svg.words(), ["-1", "0", "1", "2", "3", "4", "5", "6", "7", "y"]);
}

#[test]
fn one_length_is_the_width_and_the_height_follows_the_drawing() {
    let folder = pair_folder();
    let svg = folder.svg("low.obj --view front --size 85mm --margin 2.5mm");
    assert!(svg.source.contains(r#"width="85mm""#));
    assert_near(svg.size.y / MM, 25.0, 0.3);
    for flags in
        ["--labels", "--sheet", "--eye 9,9,9", "--scale 2:1", "--balloons", "tall.obj --row"]
    {
        assert_near(folder.svg(&format!("low.obj --size 85mm {flags}")).size.x / MM, 85.0, 0.01);
    }
    assert_eq!(folder.svg("tall.obj --view front --size 100 --margin 0").size.y, 800.0);
    assert!(folder.fails(1, "low.obj --size 85mm --scale 100:1").contains("does not fit"));
}
