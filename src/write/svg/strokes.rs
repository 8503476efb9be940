//! Lines and dots as `path` elements.

use std::io;

use svg::node::element::Group;

use super::element::{push_color, push_path, push_paths};
use super::file::Svg;
use super::limits::MOST_POINTS;
use super::names::start_tag;
use super::path::PathData;
use crate::drawing::{Dash, Dots, Pen};
use crate::write::common::cut;
use crate::write::common::runs::{DotRun, LineRun};
use crate::write::common::stream::in_batches;

impl Svg<'_> {
    pub(super) fn strokes(&mut self, layer: Group, pen: Pen, runs: &[LineRun]) -> io::Result<()> {
        let grid = self.grid;
        let mut layer = self.round_pen(layer, pen.width).set("stroke", pen.color.to_string());
        if pen.opacity < 1.0 {
            layer = layer.set("stroke-opacity", pen.opacity as f32);
        }
        if pen.dash != Dash::Solid {
            let lengths: Vec<_> = pen.pattern().into_iter().map(|it| grid.length(it)).collect();
            layer = layer.set("stroke-dasharray", lengths);
        }
        self.out.put(start_tag(layer))?;

        let tag = |run: &LineRun| run.opens_group.then(|| self.ids.part(&run.group.name))?;
        let tags: Vec<_> = runs.iter().map(tag).collect();
        let format = |batch: &[(usize, &LineRun)]| {
            let (mut out, mut scratch) = (Vec::new(), Vec::new());
            for &(index, run) in batch {
                out.extend(tags[index].iter().flat_map(|tag| tag.bytes()));
                let pieces = run.paths().flat_map(|path| cut::path_pieces(path, MOST_POINTS));
                push_paths(&mut out, b"", pieces, |data: &mut PathData, piece| {
                    if piece.is_polyline() {
                        data.line(grid.line(piece.points(), &mut scratch));
                    } else {
                        data.curved(piece, grid);
                    }
                });
                if run.closes_group && !run.group.name.is_empty() {
                    out.extend(b"</g>\n");
                }
            }
            out
        };
        in_batches(runs.iter().enumerate(), format, |bytes| self.out.put(bytes))
    }

    pub(super) fn dots(&mut self, layer: Group, dots: &Dots) -> io::Result<()> {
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

    fn round_pen(&self, layer: Group, width: f64) -> Group {
        layer
            .set("fill", "none")
            .set("stroke-width", self.grid.length(width))
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
    }
}
