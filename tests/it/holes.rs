//! Finding holes, `--holes`, and what is chosen of a sheet.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, dvec2, dvec3};
use serde_json::Value;

use crate::support::*;

/// A Ø20 bush, 10 high, whose bore has this profile from the top down.
fn bush(centre: [f64; 3], bore: &[[f64; 2]], sides: usize) -> Scene {
    let last = bore[bore.len() - 1];
    let bottom = if last[1] == 0.0 { last } else { [0.0, 0.0] };
    Scene::new().lathe(centre, &[&[bottom, [10.0, 0.0], [10.0, 10.0]], bore].concat(), sides)
}

const PLAIN: &[[f64; 2]] = &[[2.5, 10.0], [2.5, 0.0]];
const COUNTERBORED: &[[f64; 2]] = &[[4.5, 10.0], [4.5, 7.0], [2.5, 7.0], [2.5, 0.0]];
const COUNTERSUNK: &[[f64; 2]] = &[[5.0, 10.0], [2.5, 7.5], [2.5, 0.0]];
const DRILLED: &[[f64; 2]] = &[[3.0, 10.0], [3.0, 4.0], [0.0, 2.2]];

/// A ring, 4 high, between an outline about the upright axis and the same five times as large.
fn ring(outline: &[DVec2]) -> Scene {
    let at = |point: DVec2, size: f64, y: f64| dvec3(point.x * size, y, -point.y * size);
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.fold(Scene::new(), |scene, (&a, &b)| {
        let profile = [(1.0, 0.0), (5.0, 0.0), (5.0, 4.0), (1.0, 4.0), (1.0, 0.0)];
        profile.windows(2).fold(scene, |scene, ends| {
            let [(r, y), (s, z)] = [ends[0], ends[1]];
            scene.face([at(a, r, y), at(b, r, y), at(b, s, z), at(a, s, z)])
        })
    })
}

/// Points of a Ø4 circle, from and to these 24ths of a turn.
fn arc(centre: DVec2, steps: std::ops::RangeInclusive<i32>) -> Vec<DVec2> {
    steps.map(|step| centre + 2.0 * DVec2::from_angle(f64::from(step) * TAU / 24.0)).collect()
}

fn found(scene: &Scene) -> Vec<Value> {
    let info: Value = serde_json::from_slice(&Folder::with(scene).ok("scene.obj --json")).unwrap();
    info["holes"].as_array().unwrap().clone()
}

fn point(value: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| value[axis].as_f64().unwrap()))
}

fn many(count: u32) -> Scene {
    (0..count).fold(Scene::new(), |scene, index| {
        let centre = [f64::from(index % 4) * 22.0, 0.0, f64::from(index / 4) * 22.0];
        scene.and(bush(centre, if index == 0 { COUNTERBORED } else { PLAIN }, 24))
    })
}

#[track_caller]
fn assert_says(svg: &Svg, words: &[&str]) {
    assert!(words.iter().all(|word| svg.words().contains(word)), "{:?}", svg.words());
}

#[test]
fn a_counterbored_hole_has_its_true_sizes_along_any_axis_however_coarse_or_wound() {
    for (seed, sides, mirror) in [(0, 12, 1.0), (1, 17, -1.0), (2, 64, 1.0), (3, 360, 1.0)] {
        let turn = Random::new(seed).rotation();
        let moved = |point: DVec3| turn * point * mirror + 7.0;
        let holes = found(&bush([0.0; 3], COUNTERBORED, sides).map(moved).triangulated());
        assert_eq!(holes.len(), 2, "{sides} sides");
        let expected = [("counterbore", 9.0, 10.0, 7.0), ("through", 5.0, 7.0, 0.0)];
        for (hole, (kind, diameter, start, end)) in holes.iter().zip(expected) {
            assert_eq!(hole["kind"], kind);
            assert_near(hole["diameter"].as_f64().unwrap(), diameter, 1e-3);
            assert!(point(&hole["start"]).abs_diff_eq(moved(DVec3::Y * start), 1e-3), "{hole}");
            assert!(point(&hole["end"]).abs_diff_eq(moved(DVec3::Y * end), 1e-3), "{hole}");
        }
    }
}

#[test]
fn pins_balls_sockets_and_ovals_are_no_holes() {
    let oval = Vec::from_iter(arc(DVec2::ZERO, 0..=23).into_iter().map(|it| it * dvec2(1.2, 1.0)));
    for scene in [
        bush([0.0; 3], &[[0.0, 10.0]], 32),
        bush([0.0; 3], PLAIN, 6),
        Scene::new().ball([0.0; 3], 5.0, 32),
        ring(&oval),
    ] {
        assert_eq!(found(&scene), Vec::<Value>::new());
    }
}

#[test]
fn each_kind_of_hole_is_called_out_as_drawings_do() {
    let slot = [arc(DVec2::X * 3.0, -6..=6), arc(DVec2::X * -3.0, 6..=18)].concat();
    let teardrop = [arc(DVec2::ZERO, 3..=21), vec![DVec2::X * 8_f64.sqrt()]].concat();
    let upside_down = bush([0.0; 3], DRILLED, 32).map(|it| DQuat::from_rotation_x(TAU / 2.0) * it);
    // Each depth has three strokes, and the other symbols one.
    for (scene, words, strokes) in [
        (
            bush([0.0; 3], PLAIN, 32).and(bush([30.0, 0.0, 0.0], PLAIN, 32)),
            &["2× Ø5 THRU", "10", "40"][..],
            0,
        ),
        (bush([0.0; 3], COUNTERBORED, 32), &["Ø5 THRU", "Ø9", "3"], 4),
        (bush([0.0; 3], COUNTERSUNK, 32), &["Ø5 THRU", "Ø10 × 90°"], 1),
        (upside_down, &["Ø6", "6", "FROM FAR SIDE"], 3),
        (ring(&slot), &["SLOT 4 × 10 THRU"], 0),
        (ring(&teardrop), &["Ø4 THRU TEARDROP"], 0),
    ] {
        let svg = Folder::with(&scene).svg("scene.obj --sheet --holes");
        assert_says(&svg, words);
        assert_eq!(svg.layer("symbols").len(), strokes, "{words:?}");
        assert!(!svg.layer("centre lines").is_empty() && svg.layer("hole table").is_empty());
    }
}

#[test]
fn many_holes_and_tilted_ones_go_in_a_table() {
    let svg = Folder::with(&many(12)).svg("scene.obj --sheet --holes --size a4-landscape");
    let row = svg.texts.iter().filter(|it| it.text == "B11" || it.text == "A11");
    let tag = row.max_by(|a, b| a.at.x.total_cmp(&b.at.x)).unwrap().at;
    let cells = svg.texts.iter().filter(|it| (it.at.y - tag.y).abs() < 0.1 && it.at.x > tag.x);
    assert_eq!(Vec::from_iter(cells.map(|it| &*it.text)), ["76", "10", "54"]);
    let tilted = bush([0.0; 3], PLAIN, 32).map(|it| DQuat::from_rotation_z(TAU / 12.0) * it);
    let svg = Folder::with(&tilted).svg("scene.obj --sheet --holes");
    assert!(svg.words().iter().any(|it| it.ends_with("ALONG -Y, 30° TO +X")), "{:?}", svg.words());
    let slants = |line: &Polyline| ((line[1] - line[0]).abs().to_angle() - TAU / 6.0).abs() < 0.01;
    assert!(svg.layer("centre lines").iter().any(slants));
}

#[test]
fn no_note_touches_another_or_a_line() {
    for (count, flags) in [
        (5, "--sheet"),
        (5, "--sheet --section x=8"),
        (12, "--sheet --size a4-landscape"),
        (12, "--view top"),
    ] {
        let svg =
            Folder::with(&many(count)).svg(&format!("scene.obj --holes --dimensions {flags}"));
        let lines = svg.strokes().filter(|it| !it.layer.contains("symbols"));
        let lines = Vec::from_iter(lines.flat_map(|it| it.lines.clone()));
        for (index, text) in svg.texts.iter().enumerate() {
            assert!(distance(text.at, &lines) > 0.5 * MM, "{flags}: {}", text.text);
            let is_apart = |other: &Text| other.at.distance(text.at) > 2.5 * MM;
            assert!(svg.texts[..index].iter().all(is_apart), "{flags}: {}", text.text);
        }
    }
}

#[test]
fn a_crowd_of_holes_does_not_shrink_the_views_to_make_room_for_tags() {
    let svg = Folder::with(&many(80)).svg("scene.obj --sheet --view top --holes");
    assert_says(&svg, &["1:2", "B79"]);
    assert!(segments(&svg.layer("hole leaders")).all(|[a, b]| a.distance(b) < 20.0 * MM));
}

#[test]
fn a_model_without_holes_gets_a_warning_when_they_are_asked_for() {
    let warns = |scene: Scene| {
        let folder = Folder::with(&scene);
        let run = folder.meshink().args(["scene.obj", "--holes"]).output().unwrap();
        String::from_utf8_lossy(&run.stderr).contains("no round hole")
    };
    assert!(warns(bush([0.0; 3], PLAIN, 6)) && !warns(bush([0.0; 3], PLAIN, 24)));
}

#[test]
fn a_round_overall_size_is_its_true_diameter_once() {
    let svg = Folder::with(&bush([0.0; 3], PLAIN, 25)).svg("scene.obj --dimensions");
    assert_eq!(svg.words(), ["10", "Ø20"]);
}

#[test]
fn a_callout_can_be_read_in_pdf_fig_and_dxf() {
    let folder = Folder::with(&many(3));
    folder.ok("scene.obj --sheet --holes -o a.pdf -o a.fig -o a.dxf");
    let fig = folder.text("a.fig");
    assert!(fig.is_ascii() && fig.contains(" 2x O5 THRU\\001") && fig.contains(" /\\001"));
    for text in [folder.tool("pdftotext a.pdf -"), folder.text("a.dxf")] {
        assert!(text.contains("2× Ø5 THRU"));
    }
}

#[test]
fn a_sheet_has_just_the_views_and_fields_that_are_asked_for() {
    let folder = Folder::with(&Scene::new().cuboid([0.0; 3], [100.0, 40.0, 30.0]));
    for (views, count) in
        [("front,top", 2), ("iso", 1), ("left,front,right,back,top,bottom,iso", 7), ("top,iso", 2)]
    {
        let svg = folder.svg(&format!("scene.obj --sheet --dimensions --size a4 --view {views}"));
        let outlines = Vec::from_iter(svg.layer("silhouette").chunks(1).map(bounds));
        assert_eq!(outlines.len(), count, "{views}");
        assert!((0..count).all(|a| (0..a).all(|b| !overlap(outlines[a], outlines[b]))), "{views}");
        assert_says(&svg, &["100", "30"]);
    }
    let fields = "--title-block Material=ABS --title-block title=Arm --title-block material=PETG";
    let svg = folder.svg(&format!("scene.obj --sheet {fields}"));
    assert_says(&svg, &["MATERIAL", "PETG", "Arm"]);
    assert!(!svg.words().contains(&"ABS") && !svg.words().contains(&"scene"));
    assert!(folder.fails(2, "scene.obj --sheet --title-block Scale=1:1").contains("--scale"));
}

#[test]
fn a_small_part_in_metres_is_stated_in_millimetres() {
    for (width, words) in [(0.08, ["80", "mm"]), (8.0, ["8", "m"])] {
        let folder =
            Folder::with(&Scene::new().cuboid([0.0; 3], [width, width / 2.0, width / 4.0]));
        assert_says(&folder.svg("scene.obj --sheet --dimensions --units m"), &words);
    }
}
