//! The paths that a cutter follows around a slice.

use glam::DVec2;

use super::curves::{Curves, Leeway, Step, best_start};
use super::tour;
use crate::compose::edges::Edge;
use crate::compose::line_kind::LineKind;
use crate::compose::resolved::Resolved;
use crate::drawing::{Block, Layer, Marks, Paths, StrokeGroup, Strokes};
use crate::geom::tolerance::{CUTTER_FIT, SAME_LINE};
use crate::scene::{Course, Loop, Slice};
use crate::view::View;

/// The layer of a slice's `paths`.
pub fn layer(lines: Paths, style: &Resolved) -> Layer {
    let groups = vec![StrokeGroup { name: String::new(), lines }];
    let marks = Marks::Strokes(Strokes { pen: style.pen(LineKind::Edge(Edge::Cut)), groups });
    Layer { name: Edge::Cut.name().into(), block: Block::Model, marks }
}

/// One closed path for each loop. A piece's holes come first, since it may shift once it is free.
pub fn paths(slice: &Slice, view: &View) -> Paths {
    let mut curves = Curves::default();
    let courses = Vec::from_iter(slice.rims.iter().map(|&rim| curves.course(rim, view)));
    let steps = |corners: &Loop| {
        let count = corners.len() as u32;
        let on_page =
            |course| if let Course::Rim(it) = course { courses[it as usize] } else { course };
        let chords = Vec::from_iter(
            corners.iter().zip(0..).map(|(it, at)| ([at, (at + 1) % count], on_page(it.1))),
        );
        let points = Vec::from_iter(corners.iter().map(|corner| view.on_page(corner.0)));
        let points = curves.settled(&points, &chords, SAME_LINE);
        let step = |(ends, course): ([u32; 2], Course)| Step {
            ends: ends.map(|it| points[it as usize]),
            course,
            is_met: false,
        };
        let mut steps = Vec::from_iter(chords.into_iter().map(step));
        let first = best_start(&steps);
        steps.rotate_left(first);
        steps
    };
    let (mut paths, leeway) =
        (Paths::default(), Leeway { straight: SAME_LINE, smooth: CUTTER_FIT });
    for piece in &slice.pieces {
        let holes = Vec::from_iter(piece[1..].iter().map(steps));
        let starts: Vec<[DVec2; 2]> = holes.iter().map(|hole| [hole[0].ends[0]; 2]).collect();
        tour::plan(&starts).for_each(|(hole, _)| curves.add_path(&holes[hole], leeway, &mut paths));
        curves.add_path(&steps(&piece[0]), leeway, &mut paths);
    }
    paths
}
