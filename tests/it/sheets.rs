//! True scale, oblique views and `--sheet`.

use glam::{DVec2, dvec2};

use crate::support::*;

const A4: &str = "scene.obj --sheet --size a4-landscape --scale 1:1";

/// 100 wide, 40 high and 30 deep.
fn block() -> Scene {
    Scene::new().cuboid([0.0; 3], [100.0, 40.0, 30.0])
}

#[track_caller]
fn assert_mm([min, max]: [DVec2; 2], expected: [f64; 2], tolerance: f64) {
    let size = (max - min) / MM;
    assert!(size.abs_diff_eq(expected.into(), tolerance), "{size} mm is not {expected:?}");
}

/// The bounds of each view, in the order front, top, right and isometric, known by their shapes.
fn views(svg: &Svg) -> [[DVec2; 2]; 4] {
    let cut =
        svg.strokes().filter(|path| path.layer.ends_with(" cut")).flat_map(|it| it.lines.clone());
    let outlines = [svg.layer("silhouette"), cut.collect()].concat();
    let mut outlines: Vec<_> = outlines.chunks(1).map(bounds).collect();
    assert_eq!(outlines.len(), 4);
    let slenderness = |[min, max]: &[DVec2; 2]| (max.x - min.x) / (max.y - min.y);
    outlines.sort_by(|a, b| slenderness(a).total_cmp(&slenderness(b)));
    [2, 3, 0, 1].map(|rank| outlines[rank])
}

#[test]
fn a_100_mm_edge_at_half_scale_measures_50_mm_in_every_format() {
    let folder = Folder::with(&block());
    let command = "scene.obj --view front --scale 1:2 --size 100mmx50mm --fill black --edges none";
    let svg = folder.svg(command);
    assert_mm(bounds(&svg.layer("faces")), [50.0, 20.0], 0.01);
    folder.ok(&format!("{command} -o out.fig -o out.pdf -o out.png"));
    for name in ["out.svg", "out.fig", "out.pdf", "out.png"] {
        let image = folder.rasterised(name, svg.size.floor());
        let dark = image.pixels().filter(|(_, color)| color[0] < 128);
        let [min, max] = bounds(&[dark.map(|(centre, _)| centre).collect()]);
        assert_mm([min - 0.5, max + 0.5], [50.0, 20.0], 0.4);
    }
}

#[test]
fn without_a_size_the_page_fits_the_drawing_in_its_units() {
    let svg =
        Folder::with(&block()).svg("scene.obj --view front --scale 1:5 --units cm --margin 5mm");
    assert_mm(bounds(&svg.lines()), [200.0, 80.0], 0.01);
    assert_mm([DVec2::ZERO, svg.size], [210.0, 90.0], 0.3);
}

#[test]
fn a_scale_that_does_not_fit_is_an_error_that_names_one_that_does() {
    let folder = Folder::with(&block());
    for (flags, fitting) in
        [("--view front", "2:1"), ("--view front --dimensions", "2:1"), ("--sheet", "1:1")]
    {
        let command = format!("scene.obj --size a4-landscape {flags} --scale");
        let message = folder.fails(1, &format!("{command} 5:1"));
        assert!(message.contains(&format!("--scale {fitting}")), "{message}");
        folder.ok(&format!("{command} {fitting}"));
    }
}

#[test]
fn a_model_beyond_every_scale_is_an_error() {
    for factor in [1e306, 1e-306] {
        let folder = Folder::with(&block().map(|point| point * factor));
        for flags in ["--sheet", "--scale 1:1"] {
            assert!(folder.fails(1, &format!("scene.obj {flags}")).contains("--units"));
        }
        folder.ok("scene.obj --labels");
    }
    let folder = Folder::with(&block().map(|point| point * 1e306));
    assert!(folder.fails(1, "scene.obj --dimensions --units m").contains("--units"));
}

#[test]
fn oblique_views_keep_the_front_true_and_run_depth_off_at_45_degrees() {
    for (projection, depth) in [("cabinet", 15.0), ("cavalier", 30.0)] {
        let svg =
            Folder::with(&block()).svg(&format!("scene.obj --projection {projection} --scale 1:1"));
        let run = depth / 2_f64.sqrt();
        assert_mm(bounds(&svg.lines()), [100.0 + run, 40.0 + run], 0.01);
        assert_near(length(&svg.lines()) / MM, 3.0 * (100.0 + 40.0 + depth), 0.1);
    }
}

#[test]
fn a_sheets_views_are_aligned_at_one_standard_scale_in_third_or_first_angle() {
    let folder = Folder::with(&block());
    for (flags, words, way) in [("", "THIRD ANGLE", 1.0), ("--first-angle", "FIRST ANGLE", -1.0)] {
        let svg = folder.svg(&format!("{A4} {flags}"));
        let [front, top, right, _] = views(&svg);
        assert_mm(front, [100.0, 40.0], 0.01);
        assert_mm(top, [100.0, 30.0], 0.01);
        assert_mm(right, [30.0, 40.0], 0.01);
        assert_near(top[0].x, front[0].x, 0.01);
        assert_near(right[0].y, front[0].y, 0.01);
        assert!(way * (front[0].y - top[0].y) > 0.0 && way * (right[0].x - front[0].x) > 0.0);
        assert!(["scene", "1:1", "mm", words].iter().all(|word| svg.words().contains(word)));
    }
}

#[test]
fn views_keep_clear_of_each_other_the_frame_and_the_title_block_on_any_page() {
    let folder = Folder::with(&block());
    for flags in ["", "--scale 1:10", "--size a5", "--size a0 --first-angle", "--size 300x200"] {
        let svg = folder.svg(&format!("scene.obj --sheet --dimensions {flags}"));
        let [min, max] = bounds(&svg.layer("frame"));
        let mut taken = vec![bounds(&svg.layer("title block"))];
        for view in views(&svg) {
            assert!(taken.iter().all(|other| !overlap(view, *other)), "{flags}");
            taken.push(view);
        }
        let [first, last] = bounds(&[svg.layer("silhouette"), svg.layer("dimensions")].concat());
        assert!(first.cmpgt(min).all() && last.cmplt(max).all() && max.cmplt(svg.size).all());
    }
}

#[test]
fn a_sheet_is_thick_outlines_and_thin_dashed_hidden_lines_unless_shaded() {
    let folder = Folder::with(&block().cuboid([10.0; 3], [20.0; 3]));
    let svg = folder.svg(A4);
    assert_eq!(svg.fills().count(), 0);
    let pen =
        |layer| svg.strokes().find(|it| it.layer.contains(layer)).map(|it| (it.width, it.dashed));
    let ((thick, solid), (thin, dashed)) = (pen("silhouette").unwrap(), pen("hidden").unwrap());
    assert!(!solid && dashed && thick > 1.9 * thin);
    // The cavity shows in three views, but not in the isometric one.
    assert_near(length(&svg.layer("hidden")) / MM, 3.0 * 40.0, 0.1);
    assert!(folder.svg(&format!("{A4} --shading flat")).fills().count() > 0);
    assert!(folder.svg(&format!("{A4} --fill none")).strokes().all(|path| !path.dashed));
}

#[test]
fn on_a_sheet_the_view_that_faces_the_plane_is_cut_and_a_neighbour_has_the_line() {
    let folder = Folder::with(&block());
    // The views that are cut and that have the line, and where the line is in its view.
    for (plane, cut, marked, axis, offset) in
        [("x=25", 2, 0, 0, 25.0), ("y=30", 1, 0, 1, 10.0), ("z=5", 0, 1, 1, 5.0)]
    {
        let svg = folder.svg(&format!("{A4} --section {plane}"));
        let (views, hatch) = (views(&svg), bounds(&svg.layer("section")));
        assert!((0..2).all(|end| hatch[end].abs_diff_eq(views[cut][end], 1.0)), "{plane}");
        let chain =
            svg.strokes().find(|it| it.layer.contains("cutting line") && it.dashed).unwrap();
        let line = bounds(&chain.lines);
        line.iter().for_each(|end| assert_near((end - views[marked][0])[axis] / MM, offset, 0.01));
        assert!(
            line[0][1 - axis] < views[marked][0][1 - axis]
                && line[1][1 - axis] > views[marked][1][1 - axis]
        );
        // The arrows point from the side that is removed: left, down and up.
        let letters = Vec::from_iter(svg.texts.iter().filter(|it| it.text == "A"));
        assert!(letters.len() == 2 && svg.words().contains(&"SECTION A-A"));
        assert_eq!(letters[0].at[axis] > line[0][axis], plane == "y=30");
    }
}

#[test]
fn round_things_get_a_cross_end_on_and_a_line_from_the_side() {
    let pin = Scene::new().lathe([0.0; 3], &[[0., 0.], [10., 0.], [10., 50.], [0., 50.]], 32);
    let svg = Folder::with(&pin).svg(A4);
    assert_near(length(&svg.layer("centre lines")) / MM, 2.0 * 24.0 + 2.0 * 54.0, 0.1);
    let nut = Scene::new().lathe([0.0; 3], &[[0., 0.], [10., 0.], [10., 50.], [0., 50.]], 6);
    assert!(Folder::with(&nut).svg(A4).layer("centre lines").is_empty());
}

#[test]
fn the_brackets_sheet_has_its_text_in_every_format() {
    let folder = Folder::with_samples();
    let command = "bracket.stl --sheet --size a4-landscape --section x=50% --dimensions";
    folder.ok(&format!("{command} -o out.pdf -o out.png"));
    let (svg, fig, pdf) =
        (folder.svg(command), folder.fig(command), folder.tool("pdftotext out.pdf -"));
    for word in ["bracket", "1:1", "80", "60", "50", "SECTION A-A"] {
        assert!(svg.words().contains(&word) && pdf.contains(word), "{word}");
        assert!(fig.objects.iter().any(|object| object.text.as_deref() == Some(word)), "{word}");
    }
    let title = svg.texts.iter().find(|it| it.text == "bracket").unwrap().at;
    let image = folder.rasterised("out.png", svg.size.floor());
    let inked = |x: &i32| image.at(title + dvec2(f64::from(*x), -5.0))[0] < 128;
    assert!((0..50).filter(inked).count() > 8);
}

#[test]
fn a_sheet_refuses_a_camera_of_its_own() {
    let folder = Folder::with(&block());
    for flags in ["--sheet --azimuth 10", "--sheet --fov 40", "--first-angle"] {
        assert!(folder.fails(2, &format!("scene.obj {flags}")).contains("--sheet"));
    }
}

#[test]
fn a_hatched_sheet_has_real_dashes() {
    let scene = block().cuboid([20.0, 10.0, 5.0], [40.0, 30.0, 20.0]);
    let svg = Folder::with(&scene).svg(&format!("{A4} --shading hatch"));
    assert!(svg.layer("hidden").len() > 20 && !svg.source.contains("dasharray"));
}

#[test]
fn a_sheet_keeps_its_centre_lines_whatever_else_it_draws() {
    let pin = Scene::new().lathe([0.0; 3], &[[0., 0.], [10., 0.], [10., 50.], [0., 50.]], 32);
    let lines = |flags| Folder::with(&pin).svg(&format!("{A4} {flags}")).layer("centre lines");
    assert!(!lines("").is_empty());
    assert_eq!(lines("--edges none --sort average --quiet"), lines(""));
}
