//! A few colours that stand for many.

use glam::{DVec2, DVec3};

use super::quantize::{Histogram, Tolerance};
use crate::color::Color;
use crate::geom::Varying;
use crate::geom::convex::{Convex, middle};

/// At least one colour.
#[derive(Clone, Debug)]
pub struct Palette {
    /// In order of the sums of their channels, which bounds a search.
    colors: Vec<Color>,
    points: Vec<(f64, DVec3)>,
}

impl Palette {
    /// Just these colours, or black if there are none.
    pub fn new(mut colors: Vec<Color>) -> Self {
        colors.resize(colors.len().max(1), Color::BLACK);
        colors.sort_unstable_by_key(|it| (it.0.map(u32::from).iter().sum::<u32>(), *it));
        colors.dedup();
        let point = |color: &Color| (color.to_unit().element_sum(), color.to_unit());
        Self { points: colors.iter().map(point).collect(), colors }
    }

    /// At most `most` colours that stand for the samples.
    pub fn of(samples: impl IntoIterator<Item = Color>, most: usize) -> Self {
        let mut histogram = Histogram::default();
        samples.into_iter().for_each(|color| histogram.add(color, 1, false));
        histogram.palette(most, Tolerance::SMOOTH)
    }

    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The colour that stands for any other.
    pub fn snap(&self, color: Color) -> Color {
        self.colors[self.nearest(color.to_unit())]
    }

    /// The index of the colour that is nearest to channels from 0 to 1.
    pub fn nearest(&self, color: DVec3) -> usize {
        let sum = color.element_sum();
        let start = self.points.partition_point(|point| point.0 < sum);
        let (mut least, mut best) = (f64::INFINITY, 0);
        let mut visit = |index: usize| {
            let (its_sum, point) = self.points[index];
            let distance = point.distance_squared(color);
            if distance < least {
                (least, best) = (distance, index);
            }
            (its_sum - sum).powi(2) < 3.0 * least
        };
        let (mut up, mut down) = (start..self.points.len(), (0..start).rev());
        while up.next().is_some_and(&mut visit) & down.next().is_some_and(&mut visit) {}
        _ = up.all(&mut visit);
        _ = down.all(&mut visit);
        best
    }

    /// Cuts a convex piece, whose channels run from 0 to 1, into cells of one nearest colour.
    pub fn split(&self, colors: &Varying, piece: &[DVec2], mut emit: impl FnMut(&[DVec2], Color)) {
        let mut pending = vec![Convex::from_slice(piece)];
        while let Some(cell) = pending.pop() {
            let own = self.nearest(colors.at(middle(&cell)));
            // What is nearest to one colour is convex, so only corners can tell of another.
            let halves = cell.iter().find_map(|&corner| {
                let other = Some(self.nearest(colors.at(corner))).filter(|&other| other != own)?;
                let [a, b] = [own.min(other), own.max(other)].map(|index| self.points[index].1);
                let bisector = colors.above(a - b, (a - b).dot(a + b) / 2.0);
                bisector.sides(&cell).both().then(|| bisector.split(&cell))
            });
            match halves {
                Some(halves) => pending.extend(halves),
                None => emit(&cell, self.colors[own]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_what_trying_every_colour_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut color = || Color([(); 3].map(|()| random.u8(..)));
        let palette = Palette::new((0..200).map(|_| color()).collect());
        for wanted in (0..2000).map(|_| color()) {
            let distance = |it: &Color| it.to_unit().distance(wanted.to_unit());
            let least = palette.colors().iter().map(distance).fold(f64::MAX, f64::min);
            assert!(distance(&palette.snap(wanted)) <= least + 1e-12);
        }
    }
}
