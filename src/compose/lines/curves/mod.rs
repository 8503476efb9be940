//! From chords to the arcs and cubics that they stand for.

mod cubics;
mod ellipse;
mod settle;
mod strokes;

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use ellipse::Ellipse;
pub use strokes::best_start;

use crate::drawing::{Curve, Layer, Marks, Paths, Segment};
use crate::geom::simplify_line;
use crate::geom::tolerance::{CURVE_FIT, SAME_LINE};
use crate::scene::{Course, Rim};
use crate::view::View;
use ellipse::sweep;

/// The ellipses of a page, by which [`Course::Rim`] is numbered there.
#[derive(Default)]
pub struct Curves {
    ellipses: Vec<Ellipse>,
    /// Those whose centre and size round alike.
    cells: FxHashMap<[i64; 3], SmallVec<[u32; 1]>>,
}

/// A straight piece of a stroke.
#[derive(Clone, Copy)]
pub struct Step {
    pub ends: [DVec2; 2],
    pub course: Course,
    /// Whether another stroke meets its end.
    pub is_met: bool,
}

/// How far a path may stray from its steps.
#[derive(Clone, Copy)]
pub struct Leeway {
    /// Where they are straight.
    pub straight: f64,
    /// Where they are smooth.
    pub smooth: f64,
}

impl Curves {
    /// The course on the page of a rim's chords. Rims that have one image have one course.
    pub fn course(&mut self, rim: Rim, view: &View) -> Course {
        let Some(new) = Ellipse::of(rim, view) else { return Course::Straight };
        // Round numbers are common, and must not be at the border of a cell.
        let cell =
            [new.centre.x, new.centre.y, new.radii.x].map(|it| (it * 0.319 + 0.373).floor() as i64);
        let alike = self.cells.entry(cell).or_default();
        let known = alike.iter().copied().find(|&it| self.ellipses[it as usize].is_like(&new));
        let number = known.unwrap_or_else(|| {
            alike.push(self.ellipses.len() as u32);
            self.ellipses.push(new);
            self.ellipses.len() as u32 - 1
        });
        let sag = &mut self.ellipses[number as usize].sag;
        *sag = sag.max(new.sag);
        Course::Rim(number)
    }

    pub fn ellipse(&self, course: Course) -> Option<&Ellipse> {
        if let Course::Rim(number) = course { Some(&self.ellipses[number as usize]) } else { None }
    }

    /// Adds the path along `steps`, whose ends have been [settled](Self::settled).
    pub fn add_path(&self, steps: &[Step], leeway: Leeway, paths: &mut Paths) {
        let mut segments = Vec::new();
        for run in steps.chunk_by(|a, b| a.course == b.course) {
            match run[0].course {
                Course::Rim(number) => add_arc(&self.ellipses[number as usize], run, &mut segments),
                course @ (Course::Smooth | Course::Freehand) => {
                    let mut line = vec![run[0].ends[0]];
                    for between in run.split_inclusive(|step| step.is_met) {
                        line.extend(&simplified(between, leeway.smooth / 4.0)[1..]);
                    }
                    cubics::fit(
                        &line,
                        course == Course::Smooth,
                        0.75 * leeway.smooth,
                        &mut segments,
                    );
                }
                Course::Given | Course::Straight => {
                    segments.extend(
                        simplified(run, leeway.straight)[1..].iter().map(|&to| Segment::line(to)),
                    );
                }
            }
        }
        match segments[..] {
            [] => {}
            [Segment { curve: Some(Curve::Arc(arc)), .. }] if arc.is_whole() => paths.push_arc(arc),
            _ => paths.push(steps[0].ends[0], segments),
        }
    }
}

/// A layer of freehand polylines, as cubics.
pub fn smoothed(mut layer: Layer) -> Layer {
    if let Marks::Strokes(strokes) = &mut layer.marks {
        for group in &mut strokes.groups {
            for path in std::mem::take(&mut group.lines).iter() {
                let mut segments = Vec::new();
                cubics::fit(path.points(), false, CURVE_FIT * strokes.pen.width, &mut segments);
                group.lines.push(path.points()[0], segments);
            }
        }
    }
    layer
}

fn simplified(steps: &[Step], tolerance: f64) -> Vec<DVec2> {
    let mut line =
        Vec::from_iter([steps[0].ends[0]].into_iter().chain(steps.iter().map(|step| step.ends[1])));
    simplify_line(&mut line, tolerance);
    line
}

/// Adds the arc along some steps. An end that could not be moved onto the ellipse is joined to it.
fn add_arc(ellipse: &Ellipse, steps: &[Step], out: &mut Vec<Segment>) {
    let (from, to) = (steps[0].ends[0], steps[steps.len() - 1].ends[1]);
    let start = ellipse.angle(from);
    let angles = steps.iter().map(|step| ellipse.angle(step.ends[1]));
    let (_, swept) =
        angles.fold((start, 0.0), |(last, sum), angle| (angle, sum + sweep(last, angle)));
    let arc = ellipse.arc(start, swept.clamp(-TAU, TAU));
    let is_at = |share: f64, point: DVec2| arc.point(share).distance(point) < 0.9 * SAME_LINE;
    if swept.abs() * ellipse.radii.x < 1.0 && swept.abs() < 0.1 {
        out.extend((from != to).then_some(Segment::line(to)));
    } else {
        out.extend((!is_at(0.0, from)).then(|| Segment::line(arc.point(0.0))));
        if is_at(1.0, to) {
            out.push(Segment { to, ..Segment::arc(arc) });
        } else {
            out.extend([Segment::arc(arc), Segment::line(to)]);
        }
    }
}
