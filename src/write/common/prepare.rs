//! The one step between a drawing and any writer, after which a writer only spells what it is given.

use std::borrow::Cow;

use glam::DVec2;
use rayon::prelude::*;

use super::runs::LineRun;
use crate::color::Color;
use crate::drawing::{Block, Dash, Dots, Drawing, Fills, Marks, Pen, Strokes, Text};
use crate::geom::Lists;
use crate::write::format::Format;

/// A drawing as one format is to show it.
pub struct Prepared<'a> {
    pub size: DVec2,
    pub physical: bool,
    #[cfg(feature = "dxf")]
    pub model_mm: Option<f64>,
    pub background: Option<Color>,
    /// Whether the format takes no fills, and the drawing has nothing else.
    pub lost_all_with_fills: bool,
    /// None is empty.
    pub layers: Vec<PreparedLayer<'a>>,
}

pub struct PreparedLayer<'a> {
    pub name: &'a str,
    pub block: Block,
    pub marks: PreparedMarks<'a>,
}

pub enum PreparedMarks<'a> {
    Fills(Cow<'a, Fills>),
    /// The pen is solid if the lines have been cut into its dashes. For PNG they are polylines.
    Strokes(Pen, Vec<LineRun<'a>>),
    Dots(&'a Dots),
    Text(&'a [Text]),
}

impl<'a> Prepared<'a> {
    pub fn new(drawing: &'a Drawing, format: Format) -> Self {
        let (cut_dashes, takes_fills) = match format {
            Format::Png => (true, true),
            Format::Svg | Format::Pdf | Format::PdfUnderTex => (drawing.plotter, true),
            Format::Fig | Format::PdfTex => (false, true),
            #[cfg(feature = "dxf")]
            Format::Dxf => (false, false),
        };
        // Plotter software traces every shape of an SVG, even a background or a clip path.
        let traced = drawing.plotter && format == Format::Svg;
        let marks = |marks: &'a Marks| match marks {
            Marks::Fills(fills) if traced => PreparedMarks::Fills(unclipped(fills)),
            Marks::Fills(fills) => PreparedMarks::Fills(Cow::Borrowed(fills)),
            Marks::Strokes(strokes) => in_runs(strokes, cut_dashes, format == Format::Png),
            Marks::Dots(dots) => PreparedMarks::Dots(dots),
            Marks::Text(texts) => PreparedMarks::Text(texts),
        };
        let inked = drawing.layers.iter().filter(|layer| !layer.marks.is_empty());
        let layers: Vec<_> = (inked.clone())
            .filter(|layer| takes_fills || !matches!(layer.marks, Marks::Fills(_)))
            .map(|it| PreparedLayer { name: &it.name, block: it.block, marks: marks(&it.marks) })
            .collect();
        Self {
            size: drawing.size,
            physical: drawing.physical,
            #[cfg(feature = "dxf")]
            model_mm: drawing.model_mm,
            background: drawing.background.filter(|_| !traced),
            lost_all_with_fills: layers.is_empty() && inked.count() > 0,
            layers,
        }
    }

    /// The text of all layers, in paint order.
    pub fn texts(&self) -> impl Iterator<Item = &'a Text> {
        self.layers.iter().flat_map(|layer| match layer.marks {
            PreparedMarks::Text(texts) => texts,
            _ => &[],
        })
    }
}

fn in_runs(strokes: &Strokes, cut_dashes: bool, flatten: bool) -> PreparedMarks<'_> {
    let (mut pen, mut runs) = (strokes.pen, Vec::from_iter(LineRun::all(strokes)));
    if cut_dashes && pen.dash != Dash::Solid {
        runs.par_iter_mut().for_each(|run| run.cut_into_dashes(pen));
        pen.dash = Dash::Solid;
    } else if flatten {
        runs.par_iter_mut().for_each(LineRun::flatten);
    }
    PreparedMarks::Strokes(pen, runs)
}

fn unclipped(fills: &Fills) -> Cow<'_, Fills> {
    let mut fills = Cow::Borrowed(fills);
    if fills.glass.is_some() {
        fills.to_mut().glass.iter_mut().for_each(|glass| glass.outline = Lists::default());
    }
    fills
}
