//! Colour by a field, its isolines and its colour bar.

use super::*;

const FRONT: &str = "--edges none --shading none --view front --size 200x200 --margin 0";

/// Two unit squares, side by side, with `heat` on the vertices and `load` on the faces.
fn plate(heat: [&str; 3]) -> Folder {
    let vertices = (0..6).map(|i| format!("{} {} 0 {}\n", i % 3, i / 3 * 2, heat[i % 3]));
    let folder = Folder::new();
    folder.write(
        "a.ply",
        format!(
            "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n\
             property float heat\nelement face 2\nproperty list uchar int vertex_indices\nproperty int load\n\
             end_header\n{}4 0 1 4 3 7\n4 1 2 5 4 -3\n",
            String::from_iter(vertices)
        ),
    );
    folder
}

#[track_caller]
fn assert_greys(folder: &Folder, flags: &str, right: [(f64, u8); 3]) {
    let image = folder.svg(&format!("a.ply {FRONT} {flags}")).fill_image();
    for (x, grey) in right {
        let found = image.at(dvec2(x, 70.0));
        assert!(gap(found, [grey; 3]) <= 3, "{flags}: {found:?} at {x}");
    }
}

#[test]
fn the_value_is_interpolated_and_not_the_colour() {
    let folder = plate(["0", "10", "10"]);
    let middle = folder.svg(&format!("a.ply {FRONT} --field heat")).image().at(dvec2(50.0, 70.0));
    assert!(gap(middle, [33, 145, 140]) <= 3, "{middle:?} is not the middle of viridis");
    assert_greys(&folder, "--field heat --colormap gray", [(20.0, 52), (80.0, 205), (150.0, 255)]);
    assert_greys(
        &folder,
        "--field heat --colormap grey_r --range -10:5",
        [(10.0, 67), (60.0, 0), (150.0, 0)],
    );
    assert_greys(&folder, "--field x --colormap grey", [(20.0, 26), (100.0, 128), (180.0, 230)]);
}

#[test]
fn faces_points_and_files_have_fields_and_nan_is_grey() {
    let folder = plate(["0", "4", "nan"]);
    assert_greys(&folder, "--field heat --colormap grey", [(20.0, 52), (80.0, 205), (150.0, 153)]);
    assert_greys(&folder, "--field load --colormap grey", [(20.0, 255), (80.0, 255), (150.0, 0)]);
    folder.write("t.csv", "\u{feff}kelvin\r\n4\r\n0\r\n0\r\n4, 0 0 # last\r\n");
    assert_greys(
        &folder,
        "--field t.csv --colormap grey --depfile a.d",
        [(20.0, 203), (80.0, 50), (150.0, 0)],
    );
    assert!(folder.text("a.d").contains("t.csv"));

    let folder = Folder::with(&Scene::new().dots([[0.0; 3], [1.0; 3]]));
    let svg = folder.svg("scene.obj --field y --colormap coolwarm");
    assert!(svg.source.contains("#3b4cc0") && svg.source.contains("#b40426"));
}

#[test]
fn info_lists_the_fields_with_their_ranges() {
    let folder = plate(["0.5", "4", "nan"]);
    let text = String::from_utf8(folder.ok("a.ply --info")).unwrap();
    assert!(
        text.ends_with("fields\n    heat  0.5 to 4, on vertices\n    load  -3 to 7, on faces\n"),
        "{text}"
    );
    let json: serde_json::Value =
        serde_json::from_slice(&folder.ok("a.ply --info --json")).unwrap();
    assert_eq!(
        json["fields"][1],
        serde_json::json!({"name": "load", "on": "faces", "range": [-3.0, 7.0]})
    );
}

#[test]
fn a_wrong_field_is_refused_with_its_cause() {
    let folder = plate(["0"; 3]);
    folder.write("few.txt", "1 2 3");
    folder.write("bad.txt", "1\n2\nthree\n");
    for (status, flags, cause) in [
        (1, "--field cold", "heat, load, x, y, z"),
        (1, "--field few.txt", "3 numbers, but the model has 6 vertices"),
        (1, "--field bad.txt", "bad.txt:3: \"three\" is not a number"),
        (2, "--field x --colormap rainbow", "viridis"),
        (2, "--field x --range 2:1", "below"),
        (2, "--isolines 3", "--field"),
        (2, "--field x --fill none", "no effect"),
    ] {
        let message = folder.fails(status, &format!("a.ply {flags}"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn isolines_are_evenly_spaced_and_hidden_like_any_line() {
    let scene = Scene::new().pane([0.0; 2], [4.0; 2], 0.0).pane([1.0, 0.5], [2.0, 2.5], 1.0);
    let level = |y: f64, [from, to]: [f64; 2], z: f64| [[from, y, z], [to, y, z]].map(Into::into);
    let lines = [1.0, 2.0, 3.0].map(|y| level(y, [0.0, 4.0], 0.0)).into_iter();
    let lines: Vec<_> = lines.chain([1.0, 2.0].map(|y| level(y, [1.0, 2.0], 1.0))).collect();
    for fill in ["", "--fill none"] {
        let flags = format!("--field y --isolines 3 --edges none {fill}");
        assert_lines_right(&scene, Camera::orthographic(&scene, 25.0, 20.0), &lines, &flags);
    }
    let plot =
        Folder::with(&scene).svg("scene.obj --field y --isolines 3 --fill none --hidden dashed");
    assert!(plot.fills().count() == 0 && length(&plot.layer("isolines hidden")) > 20.0);
}

#[test]
fn the_colour_bar_stands_beside_the_model_and_its_ticks_are_at_their_colours() {
    let svg = plate(["-0.7", "3", "10.4"])
        .svg("a.ply --field heat --colormap grey --colorbar --view front");
    assert_eq!(svg.words(), ["0", "10", "2", "4", "6", "8", "heat"]);
    let of = |layer: &str| {
        Vec::from_iter(
            svg.fills().filter(|it| it.layer.ends_with(layer)).flat_map(|it| it.lines.clone()),
        )
    };
    let ([_, model_end], [bar_start, bar_end]) = (bounds(&of("faces")), bounds(&of("colour bar")));
    assert!(model_end.x < bar_start.x && bar_end.x < svg.size.x);
    let ticks = svg.layer("colour bar scale").into_iter().filter(|line| line.len() == 2);
    let image = svg.fill_image();
    let greys: Vec<_> = ticks.map(|tick| image.at(tick[0].with_x(bar_start.x + 8.0))[0]).collect();
    assert_eq!(greys.len(), 6);
    for (grey, value) in greys.into_iter().zip([0.0, 2.0, 4.0, 6.0, 8.0, 10.0]) {
        assert_near(grey.into(), 255.0 * (value + 0.7) / 11.1, 3.0);
    }
}
