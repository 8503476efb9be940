//! What lies behind a freehand line, which decides how readily it is dropped.

use super::candidates::Candidate;
use super::prune::Hold;
use crate::compose::body_view::BodyView;
use crate::visibility::Spans;

/// A silhouette stands clear of what is this many line widths behind it, or this share of the
/// model's diagonal if that is less.
const CLEARANCE: f64 = 40.0;
const MOST_CLEARANCE: f64 = 0.05;
/// What is behind must reach this many pixels past the line, or it may be too thin to have its own.
const OVERHANG: f64 = 0.01;

pub struct Backing {
    hold: Hold,
    /// Where any surface is behind the line on both sides, and where a close one is.
    any: Spans,
    close: Spans,
}

impl Backing {
    /// The line must have a length on the page.
    pub fn new(shown: &BodyView, &Candidate { ends, hold, .. }: &Candidate) -> Self {
        let mut backing = Self { hold, any: Spans::default(), close: Spans::default() };
        if hold < Hold::Freehand {
            return backing;
        }
        let way = (ends[1] - ends[0]).truncate();
        let within = |pixels: f64| {
            let depth = pixels * shown.view.z_per_pixel(ends[0].z);
            let [left, right] = [OVERHANG, -OVERHANG].map(|aside| {
                let behind = ends.map(|end| end + (way.perp().normalize() * aside).extend(-depth));
                shown.visibility().hidden(behind, 2.0 * depth, |_| true)
            });
            left.intersection(&right)
        };
        let diagonal = shown.view.pixels_per_unit(ends[0].z);
        let clearance = (CLEARANCE * shown.style.line_width).min(MOST_CLEARANCE * diagonal);
        backing.any = within(diagonal);
        if hold == Hold::Freehand
            && way.length() < clearance / 2.0
            && backing.any.iter().count() > 0
        {
            backing.close = within(clearance);
        }
        backing
    }

    /// The stretches at whose ends the hold may change.
    pub fn spans(&self) -> impl Iterator<Item = [f64; 2]> {
        self.any.iter().chain(self.close.iter())
    }

    /// The hold at a `share` of the way along the line.
    pub fn hold(&self, share: f64) -> Hold {
        match self.hold {
            Hold::Freehand | Hold::Doubtful if !self.any.covers([share; 2]) => Hold::Outline,
            Hold::Freehand if self.close.covers([share; 2]) => Hold::Shallow,
            hold => hold,
        }
    }
}
