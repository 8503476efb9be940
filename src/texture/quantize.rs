//! Chooses a palette, by halving the worst cluster of colours until all are good enough.

use std::collections::BinaryHeap;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::palette::Palette;
use crate::color::Color;

/// So few colours are all kept.
const FEW: usize = 64;

/// How far colours may be from what stands for them, in steps of a channel.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The root of the mean square.
    pub usual: f64,
    pub worst: f64,
}

impl Tolerance {
    pub const EXACT: Self = Self { usual: 0.0, worst: 0.0 };
    /// Steps that are not seen in a smooth gradient.
    pub const SMOOTH: Self = Self { usual: 3.0, worst: 4.0 };
    /// Steps that are lost in the grain of a photograph.
    pub const GRAINY: Self = Self { usual: 7.0, worst: 28.0 };
}

#[derive(Clone, Copy)]
struct Entry {
    color: Color,
    point: DVec3,
    count: f64,
    /// Whether some region is all of this colour, which should then be kept exactly.
    flat: bool,
}

/// How often each colour occurs.
#[derive(Default)]
pub struct Histogram(FxHashMap<Color, (u32, bool)>);

impl Histogram {
    /// Counts a colour, which is `flat` if it fills a region.
    #[inline]
    pub fn add(&mut self, color: Color, count: u32, flat: bool) {
        let entry = self.0.entry(color).or_default();
        *entry = (entry.0 + count, entry.1 | flat);
    }

    /// The fewest colours that meet the tolerance, or else `most`.
    pub fn palette(self, most: usize, tolerance: Tolerance) -> Palette {
        if self.0.len() <= most.min(FEW) {
            return Palette::new(self.0.into_keys().collect());
        }
        let entry = |(color, (count, flat)): (Color, (u32, bool))| Entry {
            color,
            point: color.to_unit() * 255.0,
            count: count.into(),
            flat,
        };
        let mut entries: Vec<Entry> = self.0.into_iter().map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.color);
        let judged = |entries: &[Entry], start: usize, end: usize| {
            let (fault, axis) = fault(&entries[start..end], tolerance);
            (fault.to_bits(), start, end, axis)
        };
        let mut clusters = BinaryHeap::from([judged(&entries, 0, entries.len())]);
        while clusters.len() < most
            && let Some(&(1.., start, end, axis)) = clusters.peek()
        {
            clusters.pop();
            let cluster = &mut entries[start..end];
            let (centre, mut below) = (mean(cluster)[axis], 0);
            for index in 0..cluster.len() {
                if cluster[index].point[axis] < centre {
                    cluster.swap(below, index);
                    below += 1;
                }
            }
            let halfway = start + below.clamp(1, cluster.len() - 1);
            clusters.extend([judged(&entries, start, halfway), judged(&entries, halfway, end)]);
        }
        let colors = clusters.iter().map(|&(_, start, end, _)| stand_in(&entries[start..end]));
        let palette = Palette::new(colors.collect());
        if clusters.len() < most { palette } else { refined(palette, &entries) }
    }
}

fn mean(cluster: &[Entry]) -> DVec3 {
    cluster.iter().map(|it| it.point.extend(1.0) * it.count).sum::<glam::DVec4>().project()
}

/// The colour for a cluster: one that is flat or makes up most of it, or else the mean.
fn stand_in(cluster: &[Entry]) -> Color {
    let total: f64 = cluster.iter().map(|entry| entry.count).sum();
    let commonest = cluster.iter().max_by_key(|entry| (entry.flat, entry.count as u64));
    let exact = commonest.filter(|entry| entry.flat || entry.count > total / 2.0);
    exact.map_or_else(|| Color::from_unit(mean(cluster) / 255.0), |entry| entry.color)
}

/// How badly a cluster needs halving, or 0 if not at all, and across which channel.
fn fault(cluster: &[Entry], tolerance: Tolerance) -> (f64, usize) {
    let centre = stand_in(cluster).to_unit() * 255.0;
    let (mut squares, mut worst, mut count, mut flats) = (DVec3::ZERO, 0f64, 0.0, 0);
    for entry in cluster {
        let square = (entry.point - centre) * (entry.point - centre);
        (squares, worst) = (squares + square * entry.count, worst.max(square.element_sum()));
        (count, flats) = (count + entry.count, flats + usize::from(entry.flat));
    }
    let error = squares.element_sum();
    let is_good =
        flats <= 1 && error <= tolerance.usual.powi(2) * count && worst <= tolerance.worst.powi(2);
    (if is_good || cluster.len() < 2 { 0.0 } else { error }, squares.max_position())
}

/// Moves each colour to the middle of those that it stands for, a few times (Lloyd's method).
fn refined(mut palette: Palette, entries: &[Entry]) -> Palette {
    for _ in 0..if palette.colors().len() <= FEW { 6 } else { 1 } {
        let mut clusters = vec![Vec::new(); palette.colors().len()];
        entries.iter().for_each(|&it| clusters[palette.nearest(it.point / 255.0)].push(it));
        let used = clusters.iter().filter(|cluster| !cluster.is_empty());
        palette = Palette::new(used.map(|cluster| stand_in(cluster)).collect());
    }
    palette
}
