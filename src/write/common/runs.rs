//! A layer's marks in portions that can be formatted side by side.

use std::borrow::Cow;
use std::ops::Range;

use glam::DVec2;

use super::stream::{BATCH_POINTS, Item};
use crate::color::Color;
use crate::drawing::{Dots, FillGroup, Fills, Path, Paths, Pen, Shape, StrokeGroup, Strokes};
use crate::geom::Lists;

/// A shape and its place in a layer.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub group: &'a FillGroup,
    /// The group's index in the layer.
    pub group_index: usize,
    /// The shape's index in the group.
    index: usize,
}

impl<'a> Placed<'a> {
    /// The shapes of a layer, in paint order.
    pub fn all(fills: &'a Fills) -> impl Iterator<Item = Self> {
        fills.groups.iter().enumerate().flat_map(|(group_index, group)| {
            (0..group.shapes.len()).map(move |index| Self { group, group_index, index })
        })
    }

    pub fn shape(self) -> &'a Shape {
        &self.group.shapes[self.index]
    }

    /// The shapes of its group up to itself.
    pub fn so_far(self) -> &'a [Shape] {
        &self.group.shapes[..=self.index]
    }

    pub fn rings(self) -> impl ExactSizeIterator<Item = &'a [DVec2]> + Clone {
        self.group.rings_of(self.shape())
    }

    pub fn opens_group(self) -> bool {
        self.index == 0
    }

    pub fn closes_group(self) -> bool {
        self.index + 1 == self.group.shapes.len()
    }
}

impl Item for Placed<'_> {
    fn points(&self) -> usize {
        let rings = &self.shape().rings;
        points_in(&self.group.rings, rings.start as usize..rings.end as usize)
    }
}

/// Dots of one colour that follow one another.
pub struct DotRun<'a>(&'a [(DVec2, Color)]);

impl<'a> DotRun<'a> {
    /// The runs of a layer, none longer than a batch.
    pub fn all(dots: &'a Dots) -> impl Iterator<Item = Self> {
        dots.dots.chunk_by(|a, b| a.1 == b.1).flat_map(|run| run.chunks(BATCH_POINTS)).map(Self)
    }

    pub fn color(&self) -> Color {
        self.0[0].1
    }

    pub fn centres(&self) -> impl Iterator<Item = DVec2> {
        self.0.iter().map(|dot| dot.0)
    }
}

impl Item for DotRun<'_> {
    fn points(&self) -> usize {
        self.0.len()
    }
}

/// Paths that follow one another in one group of a layer.
pub struct LineRun<'a> {
    pub group: &'a StrokeGroup,
    pub opens_group: bool,
    pub closes_group: bool,
    lines: Cow<'a, Paths>,
    range: Range<usize>,
    points: usize,
}

impl<'a> LineRun<'a> {
    /// The runs of a layer, each about a batch long at most.
    pub fn all(strokes: &'a Strokes) -> impl Iterator<Item = Self> {
        strokes.groups.iter().flat_map(|group| {
            let (lines, mut end) = (&group.lines, 0);
            std::iter::from_fn(move || {
                let (start, mut points) = (end, 0);
                while points < BATCH_POINTS && end < lines.len() {
                    points += lines.get(end).points().len();
                    end += 1;
                }
                (start < end).then_some(Self {
                    group,
                    opens_group: start == 0,
                    closes_group: end == lines.len(),
                    lines: Cow::Borrowed(lines),
                    range: start..end,
                    points,
                })
            })
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = Path<'_>> {
        self.range.clone().map(|index| self.lines.get(index))
    }

    /// Replaces its paths with the stretches of them along which `pen` is down.
    pub fn cut_into_dashes(&mut self, pen: Pen) {
        let mut dashes = Lists::default();
        self.paths().for_each(|path| dashes.append(pen.dashes(&path.flattened())));
        self.replace(dashes);
    }

    /// Replaces its curves with straight segments.
    pub fn flatten(&mut self) {
        if !self.paths().all(Path::is_polyline) {
            self.replace(self.paths().map(|path| path.flattened().into_owned()).collect());
        }
    }

    fn replace(&mut self, polylines: Lists<DVec2>) {
        (self.range, self.points) = (0..polylines.len(), polylines.items().len());
        self.lines = Cow::Owned(polylines.into());
    }
}

impl Item for LineRun<'_> {
    fn points(&self) -> usize {
        self.points
    }
}

fn points_in(lists: &Lists<DVec2>, range: Range<usize>) -> usize {
    if range.is_empty() {
        0
    } else {
        lists.range(range.end - 1).end - lists.range(range.start).start
    }
}
