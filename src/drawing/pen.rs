//! Pens, the lengths of their patterns, and lines cut into those.

use glam::DVec2;

use crate::color::Color;
use crate::geom::Lists;

/// Patterns scale with the pen, but stay legible under a pen finer than this.
const FINEST_PATTERN_UNIT: f64 = 0.75;

/// The look of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// The ink.
    pub color: Color,
    /// From 0, clear, to 1.
    pub opacity: f64,
    /// The line's width.
    pub width: f64,
    /// The pattern, which runs on along a whole path.
    pub dash: Dash,
}

/// A line pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    /// Unbroken.
    Solid,
    /// Short strokes.
    Dashed,
    /// Dots.
    Dotted,
    /// Long strokes and dots in turn, as for a cutting plane.
    Chain,
}

impl Pen {
    /// An opaque pen.
    pub fn new(color: Color, width: f64, dash: Dash) -> Self {
        Self { color, opacity: 1.0, width, dash }
    }

    /// The lengths for which the pen is down and up in turn; none for a solid line.
    pub(crate) fn pattern(&self) -> Vec<f64> {
        // A dot has some length, because plotter software drops segments that have none.
        let widths: &[f64] = match self.dash {
            Dash::Solid => &[],
            Dash::Dashed => &[5.0, 4.0],
            Dash::Dotted => &[0.2, 2.8],
            Dash::Chain => &[16.0, 4.0, 0.2, 4.0],
        };
        widths.iter().map(|length| length * self.width.max(FINEST_PATTERN_UNIT)).collect()
    }

    /// The stretches of `line` along which the pen is down.
    pub(crate) fn dashes(&self, line: &[DVec2]) -> Lists<DVec2> {
        let mut dashes = Lists::default();
        let mut lengths = self.pattern().into_iter().cycle();
        let mut left = lengths.next().unwrap_or(f64::INFINITY);
        let mut down = true;
        let mut stretch = Vec::from_iter(line.first().copied());
        for ends in line.windows(2) {
            let length = ends[0].distance(ends[1]);
            while left < length {
                let cut = ends[0].lerp(ends[1], left / length);
                if down {
                    dashes.push(stretch.iter().copied().chain([cut]));
                }
                stretch.clear();
                stretch.push(cut);
                down = !down;
                left += lengths.next().unwrap_or(f64::INFINITY);
            }
            left -= length;
            stretch.push(ends[1]);
        }
        if down {
            dashes.push(stretch);
        }
        dashes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_run_on_across_short_segments() {
        let line: Vec<_> = (0..=40).map(|step| DVec2::new(f64::from(step) / 2.0, 0.0)).collect();
        let dashes = Pen::new(Color::BLACK, 1.0, Dash::Dashed).dashes(&line);
        let spans: Vec<_> = dashes.iter().map(|dash| (dash[0].x, dash[dash.len() - 1].x)).collect();
        assert_eq!(spans, [(0.0, 5.0), (9.0, 14.0), (18.0, 20.0)]);
    }
}
