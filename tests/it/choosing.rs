//! `--info`, `--only`, `--hide`, `--color` and `--opacity`.

use serde_json::{Value, json};

use crate::support::{Folder, Image, gap};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const LIME: [u8; 3] = [0, 255, 0];
const FLAT: &str = "a.obj --view front --shading none --edges none --margin 0 --size 300x100";

/// Three squares in a row: two red wheels of a cart, and a sign whose vertices are blue.
fn row() -> Folder {
    let folder = Folder::new();
    let mut obj = "mtllib a.mtl\nv 9 9 9\n".to_owned();
    let squares = [
        ("o cart\ng front wheel\nusemtl rubber", ""),
        ("g back wheel", ""),
        ("o sign=1\nusemtl paint", "0 0 1"),
    ];
    for (x, (names, color)) in squares.into_iter().enumerate() {
        for (x, y) in [(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)] {
            obj += &format!("v {x} {y} 0 {color}\n");
        }
        obj += &format!("{names}\nf -4 -3 -2 -1\n");
    }
    folder.write("a.obj", obj);
    folder.write("a.mtl", "newmtl rubber\nKd 1 0 0\nnewmtl paint\n");
    folder
}

fn squares(image: &Image) -> [[u8; 3]; 3] {
    [50.0, 150.0, 250.0].map(|x| image.at((x, 50.0).into()))
}

fn colors(flags: &str) -> [[u8; 3]; 3] {
    squares(&row().svg(&format!("{FLAT} {flags}")).image())
}

fn info(flags: &str) -> Value {
    serde_json::from_slice(&row().ok(&format!("a.obj --info --json {flags}"))).unwrap()
}

#[test]
fn info_prints_counts_bounds_names_and_materials_and_draws_nothing() {
    let folder = row();
    let expected = "a.obj
  vertices   12
  elements   3 faces
  bounds     0,0,0 to 3,1,0
  size       3 x 1 x 0
  tolerance  3.2e-6
  up         y
  parts
    front wheel  1 face; also named front, wheel, cart
    back wheel   1 face; also named back, wheel, cart
    sign=1       1 face
  materials
    rubber  #ff0000  2 faces
    paint   default  1 face
";
    assert_eq!(String::from_utf8(folder.ok("a.obj --info")).unwrap(), expected);
    assert!(!folder.path("a.svg").exists());
}

#[test]
fn json_describes_the_model_after_the_choices() {
    let expected = json!({
        "file": "a.obj", "vertices": 4, "faces": 1, "lines": 0, "points": 0,
        "bounds": {"min": [1.0, 0.0, 0.0], "max": [2.0, 1.0, 0.0], "size": [1.0, 1.0, 0.0]},
        "tolerance": 1e-6 * 2_f64.sqrt(), "unit_mm": null, "up": "y",
        "parts": [{"name": "back wheel", "aliases": ["back", "wheel", "cart"], "faces": 1, "lines": 0, "points": 0}],
        "materials": [{"name": "rubber", "color": "#ff0000", "opacity": 0.5, "texture": null, "faces": 1, "lines": 0, "points": 0}],
        "fields": [], "holes": [],
    });
    assert_eq!(info("--only back --opacity 0.5"), expected);
}

#[test]
fn info_goes_on_past_a_bad_model_and_cannot_drive_the_terminal() {
    let folder = row();
    folder.write("b.gltf", include_str!("formats/data/mixed.gltf").replace("cart", "\\u001b[2J"));
    let run = folder.run("gone.obj a.obj b.gltf --info");
    let text = String::from_utf8(run.stdout).unwrap();
    assert!(run.status == Some(1) && run.stderr.starts_with("error: gone.obj: "), "{}", run.stderr);
    assert!(text.contains("a.obj\n") && text.contains("[2J") && !text.contains('\x1b'), "{text}");
}

#[test]
fn names_match_objects_groups_and_materials_with_wildcards() {
    for (flags, faces) in [
        ("--only cart", 2),
        ("--only rubber", 2),
        ("--only *wheel", 2),
        ("--only front --only paint", 2),
        ("--hide s*", 2),
        ("--only cart --hide back", 1),
    ] {
        assert_eq!(info(flags)["faces"], faces, "{flags}");
    }
}

#[test]
fn the_picture_is_fitted_to_what_is_kept() {
    assert_eq!(colors("--hide cart"), [[255; 3], BLUE, [255; 3]]);
}

#[test]
fn a_name_that_matches_nothing_lists_the_names() {
    let names = "its parts are: front wheel, front, wheel, cart, back wheel, back, sign=1; \
                 its materials are: rubber, paint";
    for (flag, value) in [("--only", ""), ("--hide", ""), ("--color", "=red"), ("--opacity", "=1")]
    {
        let message = row().fails(1, &format!("a.obj {flag} Cart{value}"));
        let cause = format!("\"Cart\" matches nothing; {names}");
        let expected = match flag {
            "--on-top" => format!("{cause}; check {flag}"),
            _ => format!("{flag} {cause}"),
        };
        assert_eq!(message, format!("error: a.obj: {expected}\n"));
    }
    assert!(row().fails(1, "a.obj --hide *").contains("--hide leaves nothing of a.obj"));
}

#[test]
fn a_chosen_colour_beats_materials_vertex_colours_and_the_fill() {
    assert_eq!(colors(""), [RED, RED, BLUE]);
    assert_eq!(colors("--color back=lime"), [RED, LIME, BLUE]);
    assert_eq!(colors("--color sign=1=lime"), [RED, RED, LIME]);
    assert_eq!(colors("--color front=lime --fill blue"), [LIME, BLUE, BLUE]);
    assert_eq!(colors("--color rubber=blue --color back=lime"), [BLUE, LIME, BLUE]);
}

#[test]
fn opacity_is_set_for_everything_or_by_name() {
    let found = colors("--opacity 0.5 --opacity back=1");
    for (found, expected) in found.into_iter().zip([[255, 128, 128], RED, [128, 128, 255]]) {
        assert!(gap(found, expected) <= 1, "{found:?} is not {expected:?}");
    }
}

#[test]
fn wrong_values_are_wrong_usage() {
    assert!(row().fails(2, "a.obj --color red").contains("--fill COLOR"));
    assert!(row().fails(2, "a.obj --opacity cart=50").contains("from 0 to 1"));
    assert!(row().fails(2, "a.obj --info -o a.svg").contains("--info"));
}
