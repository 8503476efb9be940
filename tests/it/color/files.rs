//! How each format gives its textures, and what becomes of images that cannot be had.

use serde_json::{Value, json};

use super::*;
use crate::formats::save::{floats, glb, zip};

const FRONT: &str = "--shading none --edges none --up y --view front --size 200x200 --margin 0";
const UPRIGHT: [Rgb; 4] = [RED, GREEN, BLUE, YELLOW];

/// The colours in the middle of each quarter of the page, as one reads.
fn shown(folder: &Folder, model: &str) -> [Rgb; 4] {
    let image = folder.svg(&format!("{model} {FRONT}")).fill_image();
    [[50.0, 50.0], [150.0, 50.0], [50.0, 150.0], [150.0, 150.0]].map(|at| image.at(at.into()))
}

fn with_map(statement: &str) -> Folder {
    let scene = poster(quarters);
    let folder = Folder::with(&scene);
    folder.write("scene.mtl", scene.mtl().replace("image.png", statement));
    folder
}

#[test]
fn all_five_kinds_of_image_are_read() {
    for extension in ["png", "jpg", "webp", "tga", "bmp"] {
        let folder = with_map(&format!("C:\\maps\\My Image.{extension}"));
        folder.write(&format!("my image.{extension}"), image_file(quarters, 256, extension));
        for (found, right) in shown(&folder, "scene.obj").into_iter().zip(UPRIGHT) {
            assert!(
                gap(found, right) <= if extension == "jpg" { 4 } else { 0 },
                "{extension}: {found:?}"
            );
        }
    }
}

#[test]
fn the_options_of_a_map_move_scale_clamp_and_dim_it() {
    for (options, right) in [
        ("-o 0.5", [GREEN, RED, YELLOW, BLUE]),
        ("-blendu on -bm 2 -s 0.5 0.5 1 -o 0 0.5 0", [RED; 4]),
        ("-clamp on -o 0.5 0", [GREEN, GREEN, YELLOW, YELLOW]),
        ("-mm 0.2 0", [[51; 3]; 4]),
    ] {
        assert_eq!(
            shown(&with_map(&format!("{options} image.png")), "scene.obj"),
            right,
            "{options}"
        );
    }
}

/// A GLB of a unit square with an image of so many pixels, after a `change` to its description.
fn gltf(pattern: Pattern, side: u32, change: impl Fn(&mut Value)) -> Folder {
    let mut buffer =
        floats(&[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0., 0., 1., 1., 1., 1., 0., 0., 0.]);
    buffer.extend(image_file(pattern, side, "png"));
    let mut file = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{}],
        "images": [{"bufferView": 1, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 80}, {"buffer": 0, "byteOffset": 80, "byteLength": buffer.len() - 80}],
        "buffers": [{"byteLength": buffer.len()}]
    });
    change(&mut file);
    let folder = Folder::new();
    folder.write("a.glb", glb(&file, &buffer));
    folder
}

#[test]
fn gltf_textures_are_transformed_wrapped_and_tinted() {
    for (transform, wrap, right) in [
        (json!({}), 10497, UPRIGHT),
        (json!({"offset": [1, 0]}), 33648, [GREEN, RED, YELLOW, BLUE]),
        (json!({"offset": [-2, 0]}), 33071, [RED, RED, BLUE, BLUE]),
        (json!({"offset": [0.5, 0], "scale": [0.5, 0.5]}), 10497, [GREEN; 4]),
        (
            json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2}),
            33071,
            [BLUE, RED, YELLOW, GREEN],
        ),
    ] {
        let folder = gltf(quarters, 256, |file| {
            let usage = &mut file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
            usage["extensions"] = json!({"KHR_texture_transform": transform});
            file["samplers"][0]["wrapS"] = wrap.into();
        });
        assert_eq!(shown(&folder, "a.glb"), right, "{transform}");
    }
    let folder = gltf(quarters, 256, |file| {
        file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 1, 1, 1]);
        file["images"][0] = json!({"uri": "an%20image.png"});
    });
    folder.write("an image.png", image_file(quarters, 256, "png"));
    assert_eq!(shown(&folder, "a.glb"), [[0; 3], GREEN, BLUE, [0, 200, 30]]);
}

#[test]
fn pixel_art_keeps_its_squares() {
    let svg = gltf(badge, 8, |file| file["samplers"][0]["magFilter"] = 9728.into())
        .svg(&format!("a.glb {FRONT}"));
    assert_eq!(colors(&svg), [RED, GREEN, BLUE].into());
    let corners = [RED, GREEN, BLUE].map(|color| svg.rings(color).concat()).concat();
    assert!(
        corners.iter().all(|at| (*at / 25.0).abs_diff_eq((*at / 25.0).round(), 1e-3)),
        "{corners:?}"
    );
}

#[test]
fn gltf_alpha_makes_holes_only_where_the_material_says_so() {
    for (mode, right) in [("OPAQUE", [0; 3]), ("MASK", WHITE), ("BLEND", WHITE)] {
        let pattern: Pattern = |uv| quarters(uv).filter(|&color| color != RED);
        let folder = gltf(pattern, 256, |file| file["materials"][0]["alphaMode"] = mode.into());
        assert_eq!(shown(&folder, "a.glb"), [right, GREEN, BLUE, YELLOW], "{mode}");
    }
}

#[test]
fn meshlab_ply_and_3mf_have_textures() {
    let (folder, image) = (Folder::new(), image_file(quarters, 256, "png"));
    folder.write("my image.png", &image);
    let ply = |of_vertex: &str, of_face: &str, rows: &str| {
        format!(
            "ply\nformat ascii 1.0\ncomment TextureFile my image.png\nelement vertex 4\nproperty float x\n\
             property float y\nproperty float z\n{of_vertex}element face 1\n\
             property list uchar int vertex_indices\n{of_face}end_header\n{rows}\n"
        )
    };
    let rows = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1";
    folder.write("a.ply", ply("", "property list uchar float texcoord\n", rows));
    let rows = "0 0 0 0 0\n1 0 0 1 0\n1 1 0 1 1\n0 1 0 0 1\n4 0 1 2 3";
    folder.write("b.ply", ply("property float texture_u\nproperty float texture_v\n", "", rows));

    let each = |text: fn([f64; 2]) -> String| SQUARE.map(text).concat();
    let model = format!(
        r#"<model xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02"><resources>
        <m:texture2d id="1" path="/3D/Textures/a.png"/><m:texture2dgroup id="2" texid="1">{}</m:texture2dgroup>
        <object id="3"><mesh><vertices>{}</vertices><triangles>
        <triangle v1="0" v2="1" v3="2" pid="2" p1="0" p2="1" p3="2"/>
        <triangle v1="0" v2="2" v3="3" pid="2" p1="0" p2="2" p3="3"/>
        </triangles></mesh></object></resources><build><item objectid="3"/></build></model>"#,
        each(|[u, v]| format!(r#"<m:tex2coord u="{u}" v="{v}"/>"#)),
        each(|[x, y]| format!(r#"<vertex x="{x}" y="{y}" z="0"/>"#)),
    );
    folder.write(
        "c.3mf",
        zip(&[("3D/3dmodel.model", model.as_bytes()), ("3D/Textures/a.png", &image)]),
    );
    for model in ["a.ply", "b.ply", "c.3mf"] {
        assert_eq!(shown(&folder, model), UPRIGHT, "{model}");
    }
}

#[test]
fn a_missing_broken_or_huge_image_is_one_warning_and_the_picture_is_made() {
    let whole = image_file(badge, 256, "png");
    let mut huge = image_file(badge, 4, "bmp");
    huge[18..26].copy_from_slice([20_000_u32.to_le_bytes(); 2].as_flattened());
    for (content, cause) in [
        (None, "no such file"),
        (Some(&b"<html>"[..]), "no PNG"),
        (Some(&whole[..whole.len() / 2]), "cannot be decoded"),
        (Some(&huge), "past the limit"),
    ] {
        let folder = with_map("other.png");
        content.into_iter().for_each(|content| folder.write("other.png", content));
        let run = folder.run(&format!("scene.obj {PLAIN} --view front,iso -o {{view}}.svg"));
        assert_eq!((run.status, run.stderr.lines().count()), (Some(0), 1), "{}", run.stderr);
        assert!(run.stderr.contains("other.png") && run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(colors(&Svg::parse(&folder.text("iso.svg"))), [RED].into());
    }
}

#[test]
fn no_image_is_decoded_when_no_colour_is_drawn() {
    let (folder, whole) = (Folder::with(&poster(badge)), image_file(|_| None, 256, "png"));
    folder.write("image.png", &whole[..whole.len() / 2]);
    assert!(folder.run("scene.obj").stderr.contains("cannot be decoded"));
    for flags in ["--fill none", "--fill red", "--sheet", "--field x", "--info"] {
        folder.ok(&format!("scene.obj {flags}"));
    }
}

#[test]
fn images_are_in_the_depfile_and_are_never_written_over() {
    let folder = Folder::with(&poster(badge));
    folder.ok("scene.obj -o a.svg --depfile a.d");
    assert!(folder.text("a.d").contains("\nimage.png:"));
    let before = folder.read("image.png");
    assert!(folder.fails(1, "scene.obj -o image.png").contains("would overwrite the input"));
    // Nor by the picture of a model that is drawn earlier.
    folder.write("image.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert!(
        folder
            .fails(1, "image.obj scene.obj -j 1 -o {model}.png")
            .contains("would overwrite the input")
    );
    assert_eq!(folder.read("image.png"), before);
}
