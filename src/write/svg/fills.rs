//! Filled shapes as `path` elements.

use std::io;

use glam::DVec2;
use svg::node::element::Group;

use super::element::{push_color, push_path, push_paths};
use super::file::Svg;
use super::limits::{LONGEST_PATH, MOST_POINTS};
use super::names::start_tag;
use super::path::PathData;
use crate::drawing::{Fills, Shape};
use crate::geom::Lists;
use crate::write::common::cut;
use crate::write::common::grid::{Grid, Point, Rounding};
use crate::write::common::runs::Placed;
use crate::write::common::stream::in_batches;

/// Past this many shapes, each names its colour once, for fill and stroke to inherit as
/// `currentColor`. Below it the saving is small, and some editors and cutters do not know the word.
const MANY_SHAPES: usize = 5000;

const XLINK: &str = "http://www.w3.org/1999/xlink";

impl Svg<'_> {
    pub(super) fn fills(&mut self, mut layer: Group, fills: &Fills) -> io::Result<()> {
        let grid = self.grid;
        let inherit = fills.shape_count() > MANY_SHAPES;
        if inherit {
            layer = layer.set("fill", "currentColor").set("stroke", "currentColor");
        }
        layer = layer
            .set("stroke-width", grid.length(fills.seam.width))
            .set("stroke-linejoin", "bevel");
        if let Some(glass) = &fills.glass {
            layer = layer.set("opacity", glass.opacity as f32);
            if !glass.outline.is_empty() {
                let id = self.ids.claim("glass-outline");
                let mut clip = format!("<clipPath id=\"{id}\">").into_bytes();
                push_region(&mut clip, b"", grid, glass.outline.iter(), &mut Vec::new());
                clip.extend(b"</clipPath>\n");
                self.out.put(clip)?;
                layer = layer.set("clip-path", format!("url(#{id})"));
            }
        }
        self.out.put(start_tag(layer))?;

        // The undercoats are clones, which follow an editor's changes to the shapes.
        let coats = fills.coats();
        if coats > 1 {
            let id = self.ids.claim("coat");
            let clone = format!("<use xmlns:xlink=\"{XLINK}\" xlink:href=\"#{id}\"/>\n");
            self.out.put(clone.repeat(usize::from(coats) - 1) + &format!("<g id=\"{id}\">\n"))?;
        }

        let tags: Vec<_> = fills.groups.iter().map(|group| self.ids.part(&group.name)).collect();
        let format = |batch: &[Placed]| {
            let (mut out, mut paint, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
            for placed in batch {
                let (shape, tag) = (placed.shape(), tags[placed.group_index].as_ref());
                if let Some(tag) = tag.filter(|_| placed.opens_group()) {
                    out.extend(tag.as_bytes());
                }
                grid.shape(shape, |rounding| {
                    let start = out.len();
                    paint.clear();
                    push_paint(&mut paint, shape, rounding, inherit);
                    push_region(&mut out, &paint, rounding.grid, placed.rings(), &mut scratch);
                    out.len() > start
                });
                if tag.is_some() && placed.closes_group() {
                    out.extend(b"</g>\n");
                }
            }
            out
        };
        in_batches(Placed::all(fills), format, |bytes| self.out.put(bytes))?;
        if coats > 1 { self.out.put("</g>\n") } else { Ok(()) }
    }
}

fn push_paint(out: &mut Vec<u8>, shape: &Shape, rounding: Rounding, inherit: bool) {
    push_color(out, if inherit { "color" } else { "fill" }, shape.color);
    match (rounding.stroked, inherit) {
        (true, false) => push_color(out, "stroke", shape.color),
        (false, true) => out.extend(b" stroke=\"none\""),
        _ => {}
    }
    if shape.opacity < 1.0 {
        out.extend(format!(" fill-opacity=\"{}\"", (shape.opacity * 1e3).round() / 1e3).bytes());
    }
    if rounding.finer {
        out.extend(format!(" transform=\"scale({})\"", Grid::FINER.recip()).bytes());
    }
}

/// Appends a region as one path, or as several if no reader would take so long a one.
fn push_region<'a>(
    out: &mut Vec<u8>,
    paint: &[u8],
    grid: Grid,
    rings: impl Iterator<Item = &'a [DVec2]> + Clone,
    scratch: &mut Vec<Point>,
) {
    let start = out.len();
    let mut add = |path: &mut PathData, ring: &[DVec2]| path.ring(grid.ring(ring, scratch));
    if push_path(out, paint, |path| rings.clone().for_each(|ring| add(path, ring))) <= LONGEST_PATH
    {
        return;
    }
    out.truncate(start);
    let mut polygons: Vec<Lists<DVec2>> = Vec::new();
    cut::each_polygon(&Vec::from_iter(rings), MOST_POINTS, &mut |polygon| {
        polygons.push(polygon.iter().map(|ring| ring.iter().copied()).collect());
    });
    push_paths(out, paint, polygons.iter(), |path, polygon| {
        polygon.iter().for_each(|ring| add(path, ring));
    });
}
