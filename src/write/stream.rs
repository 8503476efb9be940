//! Formatting on all cores, in order, without holding a whole file in memory.

use std::io;
use std::ops::Range;

use glam::DVec2;
use rayon::prelude::*;

use crate::color::Color;
use crate::drawing::{Dots, FillGroup, Fills, Shape, Strokes};
use crate::geom::Lists;

/// The number of points that one task formats. It does not depend on the number of threads, so
/// neither do the bytes.
const BATCH_POINTS: usize = 1 << 14;

/// Something to format.
pub trait Item: Send + Sync {
    /// Roughly how many points it has.
    fn points(&self) -> usize;
}

impl<T: Item> Item for (usize, T) {
    fn points(&self) -> usize {
        self.1.points()
    }
}

/// Hands `sink` what `format` makes of each batch of `items`, in order.
pub fn in_batches<T: Item>(
    mut items: impl Iterator<Item = T>,
    format: impl Fn(&[T]) -> Vec<u8> + Sync,
    mut sink: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut next_wave = || -> Vec<Vec<T>> {
        let batches = std::iter::from_fn(|| next_batch(&mut items));
        batches.take(8 * rayon::current_num_threads()).collect()
    };
    let mut wave = next_wave();
    if let [only] = &wave[..] {
        return sink(&format(only));
    }
    let mut formatted: Vec<Vec<u8>> = Vec::new();
    while !wave.is_empty() || !formatted.is_empty() {
        let ready = std::mem::take(&mut formatted);
        wave = rayon::in_place_scope(|scope| {
            scope.spawn(|_| formatted = wave.par_iter().map(|batch| format(batch)).collect());
            ready.iter().try_for_each(|bytes| sink(bytes)).map(|()| next_wave())
        })?;
    }
    Ok(())
}

fn next_batch<T: Item>(items: &mut impl Iterator<Item = T>) -> Option<Vec<T>> {
    let (mut batch, mut points) = (Vec::new(), 0);
    while points < BATCH_POINTS
        && let Some(item) = items.next()
    {
        points += item.points() + 1;
        batch.push(item);
    }
    (!batch.is_empty()).then_some(batch)
}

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

/// Polylines that follow one another in one group of a layer.
pub struct LineRun<'a> {
    lines: &'a Lists<DVec2>,
    range: Range<usize>,
    /// The group's index in the layer.
    pub group_index: usize,
}

impl<'a> LineRun<'a> {
    /// The runs of a layer, each about a batch long at most.
    pub fn all(strokes: &'a Strokes) -> impl Iterator<Item = Self> {
        strokes.groups.iter().enumerate().flat_map(|(group_index, group)| {
            let mut end = 0;
            std::iter::from_fn(move || {
                let mut run = Self { lines: &group.lines, range: end..end, group_index };
                while run.points() < BATCH_POINTS && !run.closes_group() {
                    run.range.end += 1;
                }
                end = run.range.end;
                (!run.range.is_empty()).then_some(run)
            })
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a [DVec2]> {
        self.range.clone().map(|index| &self.lines[index])
    }

    pub fn opens_group(&self) -> bool {
        self.range.start == 0
    }

    pub fn closes_group(&self) -> bool {
        self.range.end == self.lines.len()
    }
}

impl Item for LineRun<'_> {
    fn points(&self) -> usize {
        points_in(self.lines, self.range.clone())
    }
}

fn points_in(lists: &Lists<DVec2>, range: Range<usize>) -> usize {
    if range.is_empty() {
        0
    } else {
        lists.range(range.end - 1).end - lists.range(range.start).start
    }
}
