//! DXF, read back by ezdxf.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use meshink::color::Color;
use meshink::drawing::*;
use meshink::write::Format;

use super::curves::{curves, farthest};
use super::drawings::{AWKWARD, SIZE, TEAL, drawing, label, sampler, saved};
use crate::support::{Dxf, Folder, MM, Polyline, assert_near, bounds, length};

fn on_page(dxf: &Dxf) -> Vec<Polyline> {
    let pixels = |point: DVec2| dvec2(point.x * MM, SIZE.y - point.y * MM);
    dxf.lines().into_iter().map(|line| line.into_iter().map(pixels).collect()).collect()
}

fn kinds(dxf: &Dxf) -> Vec<&str> {
    dxf.entities.iter().map(|entity| entity.kind.as_str()).collect()
}

#[test]
fn arcs_are_circle_arc_and_ellipse_entities_that_keep_to_the_curve() {
    let (drawing, truth) = curves(Dash::Solid);
    let dxf = saved(&drawing, &[Format::Dxf]).dxf("it.dxf");
    let expected = "CIRCLE ELLIPSE ELLIPSE ARC ARC ELLIPSE LINE ARC LWPOLYLINE";
    assert_eq!(kinds(&dxf).join(" "), expected);
    let lines = on_page(&dxf);
    assert_near(farthest(&lines, &truth).max(farthest(&truth, &lines)), 0.0, 0.02);
}

#[test]
fn slot_is_one_closed_polyline_with_round_ends() {
    let end = |x, start| Arc { start, sweep: PI, ..Arc::circle(dvec2(x, 100.0), 20.0) };
    let [right, left] = [end(200.0, -PI / 2.0), end(100.0, PI / 2.0)];
    let mut lines = Paths::default();
    let sides = [Segment::line(left.point(0.0)), Segment::line(right.point(0.0))];
    lines.push(right.point(0.0), [Segment::arc(right), sides[0], Segment::arc(left), sides[1]]);
    let pen = Pen::new(Color::BLACK, 1.0, Dash::Solid);
    let groups = vec![StrokeGroup { name: String::new(), lines }];
    let slot = drawing([(Block::Model, Marks::Strokes(Strokes { pen, groups }))]);
    let dxf = saved(&slot, &[Format::Dxf]).dxf("it.dxf");
    assert!(kinds(&dxf) == ["LWPOLYLINE"] && dxf.entities[0].closed);
    let [min, max] = bounds(&on_page(&dxf));
    assert_near(min.distance(dvec2(80.0, 80.0)) + max.distance(dvec2(220.0, 120.0)), 0.0, 0.02);
    assert_near(length(&on_page(&dxf)), 200.0 + 40.0 * PI, 0.05);
}

#[test]
fn dots_colours_and_awkward_names_survive_and_fills_are_left_out() {
    let mut page = sampler();
    let text = page.layers.last_mut().unwrap();
    text.name = AWKWARD.into();
    text.marks = Marks::Text(vec![label(AWKWARD, dvec2(96.0, 48.0), Anchor::End, 0.0)]);
    let dxf = saved(&page, &[Format::Dxf]).dxf("it.dxf");
    assert_eq!(kinds(&dxf), [&["LWPOLYLINE"; 4][..], &["POINT", "POINT", "TEXT"]].concat());
    assert_eq!([0, 1, 4].map(|at| dxf.entities[at].color), [None, Some(TEAL.0), Some(TEAL.0)]);
    assert_eq!(dxf.entities[6].text.as_deref(), Some(AWKWARD));
    assert_eq!(dxf.entities[6].points(), [dvec2(25.4, 50.8)]);
}

#[test]
fn part_has_its_true_size_in_millimetres_unless_a_scale_or_a_paper_is_asked_for() {
    let folder = Folder::new();
    folder.write("it.obj", "v 0 0 0\nv 30 0 0\nv 30 20 0\nv 0 20 0\nf 1 2 3 4\n");
    for (flags, width) in [
        ("", 30.0),
        ("--size 64x64 --units in", 762.0),
        ("--scale 2:1", 60.0),
        ("--size 90x90mm --margin 0", 90.0),
    ] {
        folder.ok(&format!("it.obj --view front {flags} -o it.dxf"));
        let dxf = folder.dxf("it.dxf");
        assert!(dxf.units == 4 && kinds(&dxf) == ["LWPOLYLINE"] && dxf.entities[0].closed);
        let [min, max] = bounds(&dxf.lines());
        assert_near((max - min).distance(dvec2(width, width / 1.5)), 0.0, 1e-5 * width);
        assert!((width..1.5 * width).contains(&(dxf.view_height + 0.001)), "{flags}");
    }
}

#[test]
fn sheet_has_a_layer_and_a_line_type_for_each_kind_and_the_lines_of_its_svg() {
    let folder = Folder::with_samples();
    let svg = folder.svg("bracket.stl --sheet --dimensions -o it.dxf");
    let dxf = folder.dxf("it.dxf");
    for (layer, line_type) in
        [("silhouette", "CONTINUOUS"), ("hidden", "DASHED"), ("centre lines", "DASHDOT")]
    {
        let entities = Vec::from_iter(dxf.entities.iter().filter(|it| it.layer == layer));
        assert_eq!(entities[0].line_type, line_type);
        let lines = Vec::from_iter(entities.iter().map(|it| it.points()));
        assert_near(length(&lines) * MM / length(&svg.layer(layer)), 1.0, 0.001);
    }
    let mut words = Vec::from_iter(dxf.entities.iter().filter_map(|it| it.text.as_deref()));
    words.sort_unstable();
    assert_eq!(words, svg.words());
}

#[test]
fn bytes_depend_on_neither_the_clock_nor_the_time_zone() {
    let folder = Folder::with_samples();
    let run = |zone| format!("<(TZ={zone} meshink house.obj -o - --to dxf)");
    folder.tool(&format!("cmp {} {}", run("UTC"), run("JST-9")));
}

#[test]
fn picture_of_fills_alone_gets_a_warning() {
    let message = Folder::with_samples().fails(0, "house.obj --edges none -o it.svg -o it.dxf");
    assert!(message.starts_with("warning: it.dxf: ") && message.contains("--edges"), "{message}");
}
