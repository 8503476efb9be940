//! Arcs and cubics, in each format's own terms.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use meshink::color::Color;
use meshink::drawing::*;
use meshink::write::{Format, Options};

use super::drawings::{ALL, SIZE, bytes, drawing, fig, saved};
use crate::support::{Polyline, Svg, assert_near, distance, length};

fn arc(centre: [f64; 2], radii: [f64; 2], tilt: f64, start: f64, sweep: f64) -> Arc {
    Arc { centre: centre.into(), radii: radii.into(), tilt, start, sweep }
}

/// A circle, two ellipses, arcs both ways round and a path of all three kinds of segment; and the
/// same as polylines, from their formulas.
pub fn curves(dash: Dash) -> (Drawing, Vec<Polyline>) {
    let arcs = [
        arc([50.3, 50.1], [40.0, 40.0], 0.0, 0.0, TAU),
        arc([160.0, 50.0], [55.0, 20.0], 0.5, 1.0, -TAU),
        arc([160.0, 215.0], [140.0, 0.8], -0.1, 0.7, TAU),
        arc([270.0, 50.0], [30.0, 30.0], 0.3, 0.2, 3.13),
        arc([270.0, 130.0], [30.0, 30.0], 0.0, 1.0, -5.0),
        arc([190.0, 140.0], [15.0, 35.0], 1.0, 2.0, 4.0),
        arc([60.0, 150.0], [20.0, 20.0], 0.0, -TAU / 4.0, TAU / 4.0),
    ];
    let traced = |point: &dyn Fn(f64) -> DVec2| {
        Vec::from_iter((0..=400).map(|step| point(f64::from(step) / 400.0)))
    };
    let mut truth = Vec::from_iter(arcs.iter().map(|arc| {
        traced(&|share| {
            let (sin, cos) = (arc.start + share * arc.sweep).sin_cos();
            let axis = DVec2::from_angle(arc.tilt);
            arc.centre + axis * arc.radii.x * cos + axis.perp() * arc.radii.y * sin
        })
    }));
    let mut lines = Paths::default();
    arcs[..6].iter().for_each(|&arc| lines.push_arc(arc));

    let [start, bend] = [dvec2(20.0, 130.0), dvec2(60.0, 130.0)];
    let [a, b, c, d] =
        [(80.0, 150.0), (80.0, 220.0), (120.0, 100.0), (140.0, 170.0)].map(DVec2::from);
    lines.push(start, [Segment::line(bend), Segment::arc(arcs[6]), Segment::cubic([b, c, d])]);
    truth.push(vec![start, bend]);
    truth.push(traced(&|t| {
        let s = 1.0 - t;
        a * s.powi(3) + b * 3.0 * s * s * t + c * 3.0 * s * t * t + d * t.powi(3)
    }));

    let pen = Pen::new(Color::BLACK, 2.4, dash);
    let groups = vec![StrokeGroup { name: "part".into(), lines }];
    (drawing([(Block::Model, Marks::Strokes(Strokes { pen, groups }))]), truth)
}

pub fn farthest(lines: &[Polyline], from: &[Polyline]) -> f64 {
    lines.iter().flatten().map(|&point| distance(point, from)).fold(0.0, f64::max)
}

#[test]
fn svg_has_true_arcs_and_cubics_that_keep_to_the_curve() {
    let (drawing, truth) = curves(Dash::Solid);
    let source = saved(&drawing, &[Format::Svg]).text("it.svg");
    let data = source.split(" d=\"").nth(1).unwrap().split('"').next().unwrap();
    assert!(data.len() < 700 && data.contains('a') && data.contains('c'), "{data}");
    let lines = Svg::parse(&source).lines();
    assert_near(farthest(&lines, &truth).max(farthest(&truth, &lines)), 0.0, 0.05);
}

#[test]
fn fig_has_its_own_ellipses_and_circular_arcs_and_flattens_the_rest() {
    for (dash, codes) in
        [(Dash::Solid, &[1, 1, 1, 5, 5, 2, 2, 5, 2][..]), (Dash::Dashed, &[1, 1, 1, 5, 5, 2, 2])]
    {
        let (drawing, truth) = curves(dash);
        let fig = fig(&drawing, 0..=999).unwrap();
        assert_eq!(Vec::from_iter(fig.strokes().map(|it| it.code)), codes);
        let lines = fig.lines();
        assert_near(farthest(&lines, &truth).max(farthest(&truth, &lines)), 0.0, 0.12);
    }
}

#[test]
fn stock_readers_show_the_same_curves_in_every_format() {
    let (drawing, truth) = curves(Dash::Solid);
    let folder = saved(&drawing, &ALL);
    let options = Options { dpi: 288.0, ..Options::default() };
    folder.write("it.png", bytes(&drawing, Format::Png, &options).unwrap());
    let png = folder.enlarged("it.png", SIZE, 3.0);
    assert!(truth.iter().flatten().all(|&point| png.at(point * 3.0) == [0; 3]));
    for (name, reach) in [("it.svg", 1), ("it.pdf", 1), ("it.fig", 2)] {
        assert_eq!(png.strays(&folder.enlarged(name, SIZE, 3.0), reach, 12), [], "{name}");
    }
}

#[test]
fn plotter_dashes_follow_curves() {
    let (drawing, truth) = curves(Dash::Dashed);
    let source = saved(&Drawing { plotter: true, ..drawing }, &[Format::Svg]).text("it.svg");
    let dashes = Svg::parse(&source).lines();
    assert_near(farthest(&dashes, &truth), 0.0, 0.05);
    assert_near(length(&dashes) / length(&truth), 5.0 / 9.0, 0.02);
}

#[test]
fn fig2dev_takes_circles_arcs_and_dots_of_any_smallness() {
    let radii = (1..60).map(|step| f64::from(step) / 50.0);
    let mut lines = Paths::default();
    for (radius, sweep) in
        radii.clone().flat_map(|it| [0.5, 3.0, 6.0, TAU].map(|sweep| (it, sweep)))
    {
        lines.push_arc(arc([50.03, 50.03], [radius; 2], 0.0, radius * 9.0, sweep));
    }
    let pen = Pen::new(Color::BLACK, 1.0, Dash::Solid);
    let groups = vec![StrokeGroup { name: String::new(), lines }];
    let dot = |diameter| Marks::Dots(Dots { diameter, dots: vec![(SIZE / 2.0, Color::BLACK)] });
    let marks = radii.map(dot).chain([Marks::Strokes(Strokes { pen, groups })]);
    saved(&drawing(marks.map(|it| (Block::Model, it))), &[Format::Fig])
        .tool("fig2dev -L eps it.fig");
}
