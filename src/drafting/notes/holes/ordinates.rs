//! Distances from a datum, each at the end of a line from its hole.

use glam::{DVec2, DVec3};

use crate::drafting::notes::marks::{ARROW, Notes, Purpose, TEXT};
use crate::drawing::{Anchor, CAPITALS};
use crate::geom::Rect;
use crate::view::View;

/// In millimetres: the least distance between values, the space that a line leaves at each end,
/// and the stretch in which it steps aside to its value.
const PITCH: f64 = 1.3 * TEXT;
const GAP: f64 = 1.0;
const JOG: f64 = 3.5;

pub struct Ordinate {
    pub text: String,
    /// The model axis along which it is measured.
    pub axis: usize,
    pub point: DVec3,
    /// That of the hole. The line of a datum starts outside the drawing.
    pub radius: Option<f64>,
    /// Whether an arrow shows which way is positive.
    pub has_arrow: bool,
}

/// Draws those that run across the page above the drawing, and the others to its right. They step
/// aside `standoff` millimetres from it.
pub fn draw(all: &[Ordinate], view: &View, drawing: Rect, standoff: f64, notes: &mut Notes) {
    let mm = notes.mm;
    let seen =
        |it: &Ordinate| view.on_page(it.point + DVec3::AXES[it.axis]) - view.on_page(it.point);
    for (along, out, angle) in [(DVec2::X, DVec2::NEG_Y, 90.0), (DVec2::Y, DVec2::X, 0.0)] {
        let own = all.iter().filter(|it| seen(it).normalize().dot(along).abs() > 0.5);
        let mut row = Vec::from_iter(own.map(|it| (view.on_page(it.point), it)));
        // Of holes in line, the farthest starts the line, which passes through the others.
        let start = |(at, it): &(DVec2, &Ordinate)| {
            it.radius.map(|radius| at.dot(out) + radius * view.placement.scale)
        };
        row.sort_by(|a, b| a.0.dot(along).total_cmp(&b.0.dot(along)));
        let same = row.chunk_by(|a, b| a.1.text == b.1.text && (b.0 - a.0).dot(along) < mm);
        let ends = same.map(|same| {
            let starts = || same.iter().filter_map(start);
            (same[0].0.dot(along), starts().reduce(f64::min), same[0].1)
        });
        let row = Vec::from_iter(ends);

        let edge = drawing.min.dot(out).max(drawing.max.dot(out));
        let places = spread(row.iter().map(|it| it.0), PITCH * mm);
        for ((place, start, ordinate), aside) in row.into_iter().zip(places) {
            let at = |place: f64, beyond: f64| along * place + out * (edge + beyond * mm);
            let first = at(place, start.map_or(0.0, |start| (start - edge) / mm) + GAP);
            let end = standoff + JOG + GAP;
            let line = [first, at(place, standoff), at(aside, standoff + JOG), at(aside, end)];
            notes.line(Purpose::HolePositions, line);
            let baseline = at(aside + CAPITALS * TEXT * mm / 2.0, end + GAP);
            notes.turned_text(&ordinate.text, baseline, Anchor::Start, TEXT, angle);
            if ordinate.has_arrow {
                let (way, tail) = (seen(ordinate).normalize(), at(place, standoff + JOG / 2.0));
                let tip = tail + way * 2.5 * ARROW * mm;
                notes.line(Purpose::HolePositions, [tail, tip]);
                notes.arrowhead(Purpose::HolePositions, tip, way, ARROW);
            }
        }
    }
}

/// The nearest places to these rising ones that are `pitch` apart.
fn spread(places: impl Iterator<Item = f64>, pitch: f64) -> Vec<f64> {
    // Each run of places that push on one another, as their sum and count.
    let mut runs: Vec<(f64, f64)> = Vec::new();
    let end = |(sum, count): (f64, f64), way: f64| sum / count + way * count * pitch / 2.0;
    for place in places {
        let mut run = (place, 1.0);
        while let Some(last) = runs.pop_if(|last| end(*last, 1.0) > end(run, -1.0)) {
            run = (run.0 + last.0, run.1 + last.1);
        }
        runs.push(run);
    }
    let places = |run: (f64, f64)| {
        (0..run.1 as u32).map(move |it| end(run, -1.0) + (f64::from(it) + 0.5) * pitch)
    };
    runs.into_iter().flat_map(places).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_values_move_apart_about_their_middle_and_others_stay() {
        assert_eq!(
            spread([0.0, 20.0, 21.0, 22.0, 40.0].into_iter(), 4.0),
            [0.0, 17.0, 21.0, 25.0, 40.0]
        );
    }
}
