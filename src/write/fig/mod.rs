//! FIG 3.2. Readers order objects by depth alone, so paint order is written as depth.

mod depths;
mod lines;
mod objects;
mod palette;
mod signs;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use glam::DVec3;

use self::depths::Depths;
use self::lines::LineStyle;
use self::objects::{CLOSE_COMPOUND, GRID, MOST_POINTS, open_compound};
use self::palette::Palette;
use super::common::prepare::{Prepared, PreparedLayer, PreparedMarks};
use super::common::runs::{DotRun, LineRun, Placed};
use super::common::stream::in_batches;
use super::common::{cut, holes};
use crate::color::Color;
use crate::drawing::{Dots, Fills, Pen, Shape, Stacking, Text};

struct Fig<'a> {
    out: &'a mut dyn Write,
    palette: &'a Palette,
    paper: Color,
}

pub fn write(drawing: &Prepared, range: &RangeInclusive<u16>, out: &mut dyn Write) -> Result<()> {
    let layers = &drawing.layers;
    let depths = depths::allot(layers, drawing.background.is_some(), range)?;
    let paper = drawing.background.unwrap_or(Color::WHITE);
    let palette = &palette(layers, paper);

    let mut head = (objects::header(drawing.size) + &palette.declarations()).into_bytes();
    let background = drawing.background.map(|color| palette.number(color));
    objects::page(&mut head, drawing.size, background, (*range.end()).into());
    out.write_all(&head)?;

    let mut fig = Fig { out, palette, paper };
    for (layer, depths) in layers.iter().zip(depths) {
        match &layer.marks {
            PreparedMarks::Fills(fills) => fig.fills(fills, depths)?,
            PreparedMarks::Strokes(pen, runs) => fig.strokes(layer.name, *pen, runs, depths.far)?,
            PreparedMarks::Dots(dots) => fig.dots(layer.name, dots, depths)?,
            PreparedMarks::Text(texts) => fig.texts(layer.name, texts, depths.far)?,
        }
    }
    Ok(())
}

fn palette(layers: &[PreparedLayer], paper: Color) -> Palette {
    let (mut inks, mut paints) = (vec![paper], Vec::new());
    for layer in layers {
        match &layer.marks {
            PreparedMarks::Fills(fills) => {
                paints.extend(Placed::all(fills).map(|it| blended(fills, it, paper)));
            }
            PreparedMarks::Strokes(pen, _) => inks.push(paper.blended(pen.color, pen.opacity)),
            PreparedMarks::Dots(dots) => paints.extend(dots.dots.iter().map(|dot| dot.1)),
            PreparedMarks::Text(texts) => inks.extend(texts.iter().map(|text| text.color)),
        }
    }
    Palette::new(inks, paints)
}

/// FIG has no transparency, so a translucent shape gets the colour it has over the paper.
fn blended(fills: &Fills, placed: Placed, paper: Color) -> Color {
    let own = std::slice::from_ref(placed.shape());
    let stack = if fills.stacking == Stacking::Nested { placed.so_far() } else { own };
    let over =
        |under: DVec3, shape: &Shape| under.lerp(shape.color.to_unit(), fills.opacity(shape));
    Color::from_unit(stack.iter().fold(paper.to_unit(), over))
}

impl Fig<'_> {
    fn fills(&mut self, fills: &Fills, depths: Depths) -> io::Result<()> {
        let (palette, paper, ranks) = (self.palette, self.paper, fills.shape_count());
        let format = |batch: &[(usize, Placed)]| {
            let (mut out, mut rings, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
            for &(rank, placed) in batch {
                let (group, shape) = (placed.group, placed.shape());
                if placed.opens_group() && !group.name.is_empty() {
                    open_compound(&mut out, &group.name, group.rings.items().iter().copied());
                }
                let color = palette.number(blended(fills, placed, paper));
                let depth = depths.of(rank, ranks);
                let outlined = shape.sealed && fills.stacking != Stacking::Nested;
                rings.clear();
                rings.extend(placed.rings());
                cut::each_polygon(&rings, MOST_POINTS, &mut |polygon| {
                    let ring = match polygon {
                        [ring] => GRID.ring(ring, &mut scratch),
                        _ => GRID.ring(&holes::bridged(polygon), &mut scratch),
                    };
                    objects::polygon(&mut out, ring, color, depth, outlined);
                });
                if placed.closes_group() && !group.name.is_empty() {
                    out.extend(CLOSE_COMPOUND);
                }
            }
            out
        };
        in_batches(Placed::all(fills).enumerate(), format, |bytes| self.out.write_all(bytes))
    }

    fn strokes(&mut self, name: &str, pen: Pen, runs: &[LineRun], depth: usize) -> io::Result<()> {
        let style = LineStyle::new(
            pen,
            self.palette.number(self.paper.blended(pen.color, pen.opacity)),
            depth,
        );
        let corners = |run: &LineRun| run.group.lines.bounds().corners().into_iter();
        let format = |batch: &[&LineRun]| {
            let (mut out, mut scratch) = (Vec::new(), Vec::new());
            for run in batch {
                let name = &run.group.name;
                if run.opens_group && !name.is_empty() {
                    open_compound(&mut out, name, corners(run));
                }
                run.paths().for_each(|path| style.path(&mut out, path, &mut scratch));
                if run.closes_group && !name.is_empty() {
                    out.extend(CLOSE_COMPOUND);
                }
            }
            out
        };
        self.compound(name, runs.iter().filter(|run| run.opens_group).flat_map(corners), |out| {
            in_batches(runs.iter(), format, |bytes| out.write_all(bytes))
        })
    }

    fn dots(&mut self, name: &str, dots: &Dots, depths: Depths) -> io::Result<()> {
        let (palette, ranks) = (self.palette, DotRun::all(dots).count());
        let format = |batch: &[(usize, DotRun)]| {
            let mut out = Vec::new();
            for (rank, run) in batch {
                let (color, depth) = (palette.number(run.color()), depths.of(*rank, ranks));
                run.centres()
                    .for_each(|at| objects::dot(&mut out, at, dots.diameter, color, depth));
            }
            out
        };
        let radius = dots.diameter / 2.0;
        let points = dots.dots.iter().flat_map(|dot| [dot.0 - radius, dot.0 + radius]);
        self.compound(name, points, |out| {
            in_batches(DotRun::all(dots).enumerate(), format, |bytes| out.write_all(bytes))
        })
    }

    fn texts(&mut self, name: &str, texts: &[Text], depth: usize) -> io::Result<()> {
        let mut bytes = Vec::new();
        for text in texts {
            for text in signs::in_ascii(text) {
                objects::text(&mut bytes, &text, self.palette.number(text.color), depth);
            }
        }
        let points = texts.iter().flat_map(|text| {
            let [start, end] = text.baseline();
            let up = -text.direction().perp() * text.size;
            [start, end, start + up, end + up]
        });
        self.compound(name, points, |out| out.write_all(&bytes))
    }

    fn compound(
        &mut self,
        name: &str,
        points: impl Iterator<Item = glam::DVec2>,
        members: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut head = Vec::new();
        open_compound(&mut head, name, points);
        self.out.write_all(&head)?;
        members(self.out)?;
        self.out.write_all(CLOSE_COMPOUND)
    }
}
