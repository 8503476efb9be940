//! Paths as FIG's polylines, ellipses and circular arcs.

use std::f64::consts::PI;

use glam::DVec2;

use super::objects::{EIGHTIETHS, GRID, LEAST_RADIUS, MOST_POINTS, numbers, points};
use crate::drawing::{Arc, Curve, Dash, Path, Pen};
use crate::write::common::cut;
use crate::write::common::grid::Point;

/// An arc is kept as three rounded points, from which xfig finds the centre anew when it is edited.
/// One that bulges less than this many units, or whose ends are nearer, is flattened.
const LEAST_ARC: f64 = 4.0;

/// The look of all objects of one pen.
pub struct LineStyle {
    /// The fields from the line style to the dash length, which every kind of object has.
    fields: String,
    solid: bool,
}

impl LineStyle {
    pub fn new(pen: Pen, color: usize, depth: usize) -> Self {
        // fig2dev draws thickness 1 half a unit wide, and any other a unit less than it says.
        let width = EIGHTIETHS.length(pen.width);
        let thickness = if width < 0.75 { 1.0 } else { width.round() + 1.0 };
        let pattern = pen.pattern();
        let (style, length) = match pen.dash {
            Dash::Solid => (0, 0.0),
            Dash::Dashed => (1, pattern[0]),
            Dash::Dotted => (2, pattern[1]),
            Dash::Chain => (3, pattern[0]),
        };
        let length = EIGHTIETHS.length(length);
        let fields = format!("{style} {thickness} {color} 7 {depth} -1 -1 {length}");
        Self { fields, solid: pen.dash == Dash::Solid }
    }

    pub fn path(&self, out: &mut Vec<u8>, path: Path, scratch: &mut Vec<Point>) {
        // A pattern begins anew with each object, so a broken line has to stay one.
        if path.is_polyline() || !self.solid && path.points().len() > 2 {
            return self.polyline(out, &path.flattened(), scratch);
        }
        let mut line = vec![path.points()[0]];
        for (segment, &from) in path.segments().zip(path.points()) {
            match segment.curve {
                Some(Curve::Arc(arc)) if is_own_object(&arc) => {
                    self.polyline(out, &std::mem::replace(&mut line, vec![segment.to]), scratch);
                    if arc.is_whole() { self.ellipse(out, &arc) } else { self.arc(out, &arc) }
                }
                _ => line.extend(segment.flatten(from)),
            }
        }
        self.polyline(out, &line, scratch);
    }

    fn polyline(&self, out: &mut Vec<u8>, line: &[DVec2], scratch: &mut Vec<Point>) {
        for piece in cut::pieces(line, MOST_POINTS) {
            let piece = GRID.line(piece, scratch);
            if !piece.is_empty() {
                for part in ["2 1 ", &self.fields, " 1 1 -1 0 0"] {
                    out.extend(part.as_bytes());
                }
                points(out, piece.iter(), piece.len());
            }
        }
    }

    fn ellipse(&self, out: &mut Vec<u8>, arc: &Arc) {
        let (centre, radii) = (GRID.point(arc.centre), GRID.point(arc.radii).max(Point::ONE));
        // FIG's angles run anticlockwise as the page is seen.
        let (kind, angle, handle) = match radii.x == radii.y {
            true => (3, 0.0, centre + radii.with_y(0)),
            false => (1, (-arc.tilt).rem_euclid(PI), centre + radii),
        };
        out.extend(format!("1 {kind} {} 1 {angle:.5}", self.fields).bytes());
        [centre, radii, centre, handle].iter().for_each(|point| numbers(out, point.to_array()));
        out.push(b'\n');
    }

    fn arc(&self, out: &mut Vec<u8>, arc: &Arc) {
        let anticlockwise = u8::from(arc.sweep < 0.0);
        let [x, y] = arc.centre.to_array().map(|it| GRID.length(it));
        out.extend(format!("5 1 {} 1 {anticlockwise} 0 0 {x} {y}", self.fields).bytes());
        for share in [0.0, 0.5, 1.0] {
            numbers(out, GRID.point(arc.point(share)).to_array());
        }
        out.push(b'\n');
    }
}

/// Whether FIG has an object for it.
fn is_own_object(arc: &Arc) -> bool {
    if arc.is_whole() {
        return GRID.point(arc.radii).element_sum() >= 2 * LEAST_RADIUS;
    }
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| arc.point(share));
    let least = middle.distance(start.midpoint(end)).min(start.distance(end));
    arc.is_circular() && GRID.length(least) >= LEAST_ARC
}
