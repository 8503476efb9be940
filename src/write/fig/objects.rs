//! The lines of a FIG file, one object at a time.

use glam::DVec2;

use crate::drawing::{Anchor, Text, text_width};
use crate::write::common::grid::{Grid, Point, push_integer};
use crate::write::common::text::{latex_source, printable};

/// 1200 units to the inch.
pub const GRID: Grid = Grid { per_pixel: 12.5 };

/// Thicknesses, dash lengths and font sizes are all in 1/80 inch.
pub const EIGHTIETHS: Grid = Grid { per_pixel: 80.0 / 96.0 };

/// Larger objects are cut up, since xfig edits and redraws an object only as a whole.
pub const MOST_POINTS: usize = 20_000;

/// fig2dev, with its security fixes, refuses a file in which an ellipse's radii add up to under 9.
pub const LEAST_RADIUS: i64 = 5;

/// xfig reads lines into a buffer of 1024 bytes.
const LONGEST_STRING: usize = 900;

/// `Metric` would make fig2dev enlarge everything by 5%. From version 3.2.9 it takes text to be in
/// the encoding of its locale, unless the second line is exactly this one.
pub fn header(size: DVec2) -> String {
    let orientation = if size.x > size.y { "Landscape" } else { "Portrait" };
    format!(
        "#FIG 3.2\n#encoding: UTF-8\n{orientation}\nFlush left\nInches\nA4\n100.00\nSingle\n-2\n1200 2\n"
    )
}

/// A box the size of the page, so that exports keep the margins. It is invisible without `fill`.
pub fn page(out: &mut Vec<u8>, size: DVec2, fill: Option<usize>, depth: usize) {
    let (color, area) = fill.map_or((7, -1), |color| (color, 20));
    out.extend(format!("2 2 0 0 {color} {color} {depth} -1 {area} 0 0 0 -1 0 0").bytes());
    let (x, y) = GRID.point(size).into();
    points(out, [(0, 0), (x, 0), (x, y), (0, y), (0, 0)].map(Point::from).iter(), 5);
}

/// A filled polygon, with the thinnest outline in its own colour if it is to close seams.
pub fn polygon(out: &mut Vec<u8>, ring: &[Point], color: usize, depth: usize, outline: bool) {
    let Some(first) = ring.first() else { return };
    out.extend(b"2 3 0");
    numbers(out, [outline.into(), color as i64, color as i64, depth as i64]);
    out.extend(b" -1 20 0 1 0 -1 0 0");
    points(out, ring.iter().chain([first]), ring.len() + 1);
}

pub fn dot(out: &mut Vec<u8>, centre: DVec2, diameter: f64, color: usize, depth: usize) {
    let (x, y) = GRID.point(centre).into();
    let radius = GRID.point(DVec2::splat(diameter / 2.0)).x.max(LEAST_RADIUS);
    out.extend(b"1 3 0 0");
    numbers(out, [color as i64, color as i64, depth as i64]);
    out.extend(b" -1 20 0 1 0");
    numbers(out, [x, y, radius, radius, x, y, x + radius, y]);
    out.push(b'\n');
}

/// Text in PostScript Helvetica, or with the special flag for LaTeX to set in its own font.
pub fn text(out: &mut Vec<u8>, text: &Text, color: usize, depth: usize) {
    let mut spelt = String::new();
    let words = if text.latex { latex_source(&text.text) } else { printable(&text.text) };
    for c in words.chars() {
        match c {
            _ if spelt.len() > LONGEST_STRING => break,
            '\\' => spelt += r"\\",
            _ => spelt.push(c),
        }
    }
    if spelt.is_empty() {
        return;
    }
    let justification = match text.anchor {
        Anchor::Start => 0,
        Anchor::Middle => 1,
        Anchor::End => 2,
    };
    let size = EIGHTIETHS.length(text.size);
    let angle = text.angle.rem_euclid(360.0).to_radians();
    let (font, flags) = if text.latex { (0, 2) } else { (16, 4) };
    out.extend(
        format!("4 {justification} {color} {depth} -1 {font} {size} {angle:.4} {flags}").bytes(),
    );
    let extent = GRID.point(DVec2::new(text.size * 0.75, text_width(&text.text, text.size)));
    let at = GRID.point(text.at);
    numbers(out, [extent.x, extent.y, at.x, at.y]);
    out.extend(format!(" {spelt}\\001\n").bytes());
}

/// Opens a compound around `points`. The comment before it is what xfig shows as its name.
pub fn open_compound(out: &mut Vec<u8>, name: &str, points: impl Iterator<Item = DVec2>) {
    let bounds = points.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let [low, high] = <[DVec2; 2]>::from(bounds.unwrap_or_default()).map(|it| GRID.point(it));
    comment(out, name);
    out.push(b'6');
    numbers(out, [low.x, low.y, high.x, high.y]);
    out.push(b'\n');
}

pub const CLOSE_COMPOUND: &[u8] = b"-6\n";

fn comment(out: &mut Vec<u8>, text: &str) {
    let text = printable(text);
    out.extend(format!("# {}\n", &text[..text.floor_char_boundary(LONGEST_STRING)]).bytes());
}

pub fn points<'a>(out: &mut Vec<u8>, points: impl Iterator<Item = &'a Point>, count: usize) {
    numbers(out, [count as i64]);
    for (index, point) in points.enumerate() {
        if index % 8 == 0 {
            out.push(b'\n');
        }
        numbers(out, point.to_array());
    }
    out.push(b'\n');
}

#[inline]
pub fn numbers<const N: usize>(out: &mut Vec<u8>, numbers: [i64; N]) {
    for number in numbers {
        out.push(b' ');
        push_integer(out, number);
    }
}
