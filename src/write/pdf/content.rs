//! PDF's drawing operators, on the same whole-number grid as SVG.

use crate::color::Color;
use crate::drawing::{Curve, Path, Pen};
use crate::write::common::grid::{Grid, Point, Rounding, push_integer};
use crate::write::common::runs::{DotRun, LineRun, Placed};

/// Opacities are named in steps of this many to the whole.
pub const OPACITY_STEPS: f64 = 1000.0;

/// The number in the name of the graphics state that sets this opacity.
pub fn opacity_step(opacity: f64) -> u16 {
    (opacity * OPACITY_STEPS).round() as u16
}

pub fn fills(batch: &[Placed], grid: Grid, seam_width: f64) -> Vec<u8> {
    let mut out = format!("q {} w 2 j\n", grid.length(seam_width)).into_bytes();
    let mut scratch = Vec::new();
    for placed in batch {
        let shape = placed.shape();
        grid.shape(shape, |Rounding { grid, finer, stroked }| {
            let start = out.len();
            color(&mut out, shape.color, b"rg ");
            if stroked {
                color(&mut out, shape.color, b"RG\n");
            } else {
                let scale = if finer { Grid::FINER.recip() } else { 1.0 };
                out.extend(format!("q {scale} 0 0 {scale} 0 0 cm\n").bytes());
            }
            if shape.opacity < 1.0 {
                out.extend(format!("/A{} gs\n", opacity_step(shape.opacity.into())).bytes());
            }
            let painted = out.len();
            placed.rings().for_each(|it| ring(&mut out, grid.ring(it, &mut scratch)));
            if out.len() == painted {
                out.truncate(start);
            } else {
                out.extend(if stroked { &b"B\n"[..] } else { b"f Q\n" });
            }
            out.len() > start
        });
    }
    out.extend(b"Q\n");
    out
}

pub fn strokes(batch: &[&LineRun], pen: Pen, grid: Grid) -> Vec<u8> {
    let dashes: Vec<_> = pen.pattern().iter().map(|&it| grid.length(it).to_string()).collect();
    let mut out = round_pen(pen.width, grid);
    out.extend(format!("[{}] 0 d ", dashes.join(" ")).bytes());
    if pen.opacity < 1.0 {
        out.extend(format!("/A{} gs ", opacity_step(pen.opacity)).bytes());
    }
    color(&mut out, pen.color, b"RG\n");
    let mut scratch = Vec::new();
    for line in batch.iter().flat_map(|run| run.paths()) {
        if !line.is_polyline() {
            curved(&mut out, line, grid);
            out.extend(b"S\n");
            continue;
        }
        let line = grid.line(line.points(), &mut scratch);
        if !line.is_empty() {
            path(&mut out, line);
            out.extend(b"S\n");
        }
    }
    out.extend(b"Q\n");
    out
}

/// Dots are lines of no length, with round caps.
pub fn dots(batch: &[DotRun], diameter: f64, grid: Grid) -> Vec<u8> {
    let mut out = round_pen(diameter, grid);
    for run in batch {
        color(&mut out, run.color(), b"RG\n");
        for centre in run.centres() {
            path(&mut out, &[grid.point(centre); 2]);
            out.extend(b"S\n");
        }
    }
    out.extend(b"Q\n");
    out
}

fn round_pen(width: f64, grid: Grid) -> Vec<u8> {
    format!("q {} w 1 j 1 J\n", grid.length(width)).into_bytes()
}

pub fn ring(out: &mut Vec<u8>, ring: &[Point]) {
    if !ring.is_empty() {
        path(out, ring);
        out.extend(b"h\n");
    }
}

fn path(out: &mut Vec<u8>, points: &[Point]) {
    for (index, &point) in points.iter().enumerate() {
        operation(out, [point], if index == 0 { b"m " } else { b"l " });
    }
}

/// PDF has no arcs, so they are cubics too.
fn curved(out: &mut Vec<u8>, path: Path, grid: Grid) {
    operation(out, [grid.point(path.points()[0])], b"m ");
    for segment in path.segments() {
        let mut cubic = |points: [_; 3]| operation(out, points.map(|it| grid.point(it)), b"c ");
        match segment.curve {
            Some(Curve::Arc(arc)) => arc.cubics().for_each(cubic),
            Some(Curve::Cubic([first, second])) => cubic([first, second, segment.to]),
            None => operation(out, [grid.point(segment.to)], b"l "),
        }
    }
}

#[inline]
fn operation<const N: usize>(out: &mut Vec<u8>, points: [Point; N], operator: &[u8; 2]) {
    for number in points.into_iter().flat_map(|point| point.to_array()) {
        push_integer(out, number);
        out.push(b' ');
    }
    out.extend(operator);
}

/// Sets a colour. Channels are rounded up, since some readers round down on the way back to bytes.
pub fn color(out: &mut Vec<u8>, color: Color, operator: &[u8]) {
    for channel in color.0 {
        match (u32::from(channel) * 1000).div_ceil(255) {
            0 => out.extend(b"0 "),
            1000 => out.extend(b"1 "),
            part => {
                let [a, b, c] = [100, 10, 1].map(|place| b'0' + (part / place % 10) as u8);
                out.extend([b'.', a, b, c, b' ']);
            }
        }
    }
    out.extend(operator);
}
