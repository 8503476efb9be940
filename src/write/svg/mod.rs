//! SVG. The `viewBox` is the rounding grid, so that every coordinate is a short whole number.

mod fills;
mod limits;
mod names;
mod path;

use std::io::{self, Write};

use svg::node::element::{Element, Group};
use svg::{Document, Node};

use self::limits::{BLANKS, LONGEST_PATH, MOST_POINTS, Paced};
use self::names::{Ids, start_tag};
use self::path::PathData;
use super::grid::Grid;
use super::stream::{DotRun, LineRun, in_batches};
use super::{cut, inked_layers, printable};
use crate::color::Color;
use crate::drawing::{Anchor, Dash, Dots, Drawing, Marks, Strokes, Text};

struct Svg<'a> {
    out: Paced<'a>,
    grid: Grid,
    ids: Ids,
    plotter: bool,
}

pub fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let grid = Grid::for_page(drawing);
    let mut svg = Svg { out: Paced::new(out), grid, ids: Ids::default(), plotter: drawing.plotter };
    svg.page(drawing)?;
    for (index, layer) in inked_layers(drawing).enumerate() {
        let group = svg.ids.layer(index + 1, &layer.name);
        match &layer.marks {
            Marks::Fills(fills) => svg.fills(group, fills)?,
            Marks::Strokes(strokes) => svg.strokes(group, strokes)?,
            Marks::Dots(dots) => svg.dots(group, dots)?,
            Marks::Text(texts) => svg.texts(group, texts)?,
        }
        svg.out.put("</g>\n")?;
    }
    svg.out.put("</svg>\n")
}

impl Svg<'_> {
    fn page(&mut self, drawing: &Drawing) -> io::Result<()> {
        let (unit, per_pixel) = if drawing.physical { ("mm", 25.4 / 96.0) } else { ("", 1.0) };
        let stated = |pixels: f64| format!("{}{unit}", Grid { per_pixel }.length(pixels));
        let [width, height] = drawing.size.to_array().map(|side| self.grid.length(side));
        let root = Document::new()
            .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
            .set("width", stated(drawing.size.x))
            .set("height", stated(drawing.size.y))
            .set("viewBox", (0, 0, width, height));
        self.out.put(start_tag(root))?;
        match drawing.background.filter(|_| !self.plotter) {
            Some(color) => self
                .out
                .put(format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{color}\"/>\n")),
            None => Ok(()),
        }
    }

    fn strokes(&mut self, layer: Group, strokes: &Strokes) -> io::Result<()> {
        let (grid, pen) = (self.grid, strokes.pen);
        let mut layer = self.round_pen(layer, pen.width).set("stroke", pen.color.to_string());
        let cut_dashes = self.plotter && pen.dash != Dash::Solid;
        if !self.plotter && pen.dash != Dash::Solid {
            let lengths: Vec<_> = pen.pattern().into_iter().map(|it| grid.length(it)).collect();
            layer = layer.set("stroke-dasharray", lengths);
        }
        self.out.put(start_tag(layer))?;

        let tags: Vec<_> = strokes.groups.iter().map(|group| self.ids.part(&group.name)).collect();
        let format = |batch: &[LineRun]| {
            let (mut out, mut scratch) = (Vec::new(), Vec::new());
            for run in batch {
                let tag = tags[run.group_index].as_ref();
                if let Some(tag) = tag.filter(|_| run.opens_group()) {
                    out.extend(tag.as_bytes());
                }
                let dashes: Vec<_> =
                    run.lines().filter(|_| cut_dashes).map(|line| pen.dashes(line)).collect();
                let whole = run.lines().filter(|_| !cut_dashes);
                let lines = whole.chain(dashes.iter().flat_map(|dashes| dashes.iter()));
                push_paths(
                    &mut out,
                    b"",
                    lines.flat_map(|line| cut::pieces(line, MOST_POINTS)),
                    |path, line| {
                        path.line(grid.line(line, &mut scratch));
                    },
                );
                if tag.is_some() && run.closes_group() {
                    out.extend(b"</g>\n");
                }
            }
            out
        };
        in_batches(LineRun::all(strokes), format, |bytes| self.out.put(bytes))
    }

    fn dots(&mut self, layer: Group, dots: &Dots) -> io::Result<()> {
        let grid = self.grid;
        self.out.put(start_tag(self.round_pen(layer, dots.diameter)))?;
        let format = |batch: &[DotRun]| {
            let (mut out, mut paint) = (Vec::new(), Vec::new());
            for run in batch {
                paint.clear();
                push_color(&mut paint, "stroke", run.color());
                push_path(&mut out, &paint, |path| {
                    run.centres().for_each(|centre| path.dot(grid.point(centre)));
                });
            }
            out
        };
        in_batches(DotRun::all(dots), format, |bytes| self.out.put(bytes))
    }

    fn texts(&mut self, layer: Group, texts: &[Text]) -> io::Result<()> {
        // Text is set in pixels: renderers mishandle font sizes in the thousands.
        let layer = layer
            .set("font-family", "Helvetica,Arial,sans-serif")
            .set("transform", format!("scale({})", self.grid.per_pixel))
            .set("xml:space", "preserve");
        self.out.put(start_tag(layer))?;
        let pixels = |length| Grid { per_pixel: 1.0 }.length(length);
        texts.iter().try_for_each(|text| {
            let (x, y) = (pixels(text.at.x), pixels(text.at.y));
            // The crate's own `Text` element would put line breaks around the words.
            let mut element = Element::new("text");
            element.append(svg::node::Text::new(printable(&text.text)));
            element.assign("x", x);
            element.assign("y", y);
            element.assign("font-size", pixels(text.size));
            element.assign("fill", text.color.to_string());
            match text.anchor {
                Anchor::Start => {}
                Anchor::Middle => element.assign("text-anchor", "middle"),
                Anchor::End => element.assign("text-anchor", "end"),
            }
            if text.angle != 0.0 {
                element.assign("transform", format!("rotate({} {x} {y})", -text.angle as f32));
            }
            self.out.put(format!("{element}\n"))
        })
    }

    fn round_pen(&self, layer: Group, width: f64) -> Group {
        layer
            .set("fill", "none")
            .set("stroke-width", self.grid.length(width))
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
    }
}

/// Appends a path unless it is empty, and returns the length of its data.
#[inline]
fn push_path(out: &mut Vec<u8>, paint: &[u8], draw: impl FnOnce(&mut PathData)) -> usize {
    let start = out.len();
    out.extend_from_slice(b"<path");
    out.extend_from_slice(paint);
    out.extend_from_slice(b" d=\"");
    let mut path = PathData::new(out);
    draw(&mut path);
    let length = path.len();
    out.extend_from_slice(b"\"/>\n");
    if length == 0 {
        out.truncate(start);
    }
    length
}

/// Appends `items` in as few paths as readers allow. None may take half of [`LONGEST_PATH`].
fn push_paths<T>(
    out: &mut Vec<u8>,
    paint: &[u8],
    items: impl Iterator<Item = T>,
    mut draw: impl FnMut(&mut PathData, T),
) {
    let mut items = items.peekable();
    while items.peek().is_some() {
        let length = push_path(out, paint, |path| {
            while path.len() < LONGEST_PATH / 2
                && let Some(item) = items.next()
            {
                draw(path, item);
            }
        });
        if length >= LONGEST_PATH / 2 {
            out.extend(BLANKS);
        }
    }
}

#[inline]
fn push_color(out: &mut Vec<u8>, attribute: &str, color: Color) {
    let digits = color.0.map(|channel| [channel >> 4, channel & 15]);
    let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
    out.push(b' ');
    out.extend_from_slice(attribute.as_bytes());
    out.extend_from_slice(b"=\"#");
    if digits.iter().all(|[high, low]| high == low) {
        out.extend(digits.map(|[high, _]| hex(high)));
    } else {
        out.extend(digits.as_flattened().iter().map(|&digit| hex(digit)));
    }
    out.push(b'"');
}
