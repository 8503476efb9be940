//! The borders between regions of texels, as smooth chains of few segments.
//!
//! A border runs along *cracks* between texels, from junction to junction. It is found once, so the
//! regions on its two sides agree on it.

use glam::{DVec2, IVec2};

use super::grid::{Grid, Texels, channels};
use super::level::{Label, UNUSED};
use super::partition::Segment;
use crate::color::Color;
use crate::geom::simplify_line;
use crate::geom::tolerance::{FAINT_TRACE, TRACE};

const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Colours that differ by no more than this in any channel have a faint border.
const FAINT: i32 = 24;

/// The side of a texel that leaves a corner of the grid in one of the [`WAYS`].
#[derive(Clone, Copy, PartialEq)]
struct Crack {
    from: IVec2,
    way: IVec2,
}

impl Crack {
    /// The texels on its left and right.
    #[inline]
    fn texels(self) -> [IVec2; 2] {
        [self.way.perp(), -self.way.perp()].map(|side| self.from + ((self.way + side - 1) >> 1))
    }

    fn reversed(self) -> Self {
        Self { from: self.from + self.way, way: -self.way }
    }

    /// The texel that has it at its top or left, and a bit for which.
    #[inline]
    fn mark(self) -> (IVec2, u8) {
        (self.from.min(self.from + self.way), 1 + self.way.y.unsigned_abs() as u8)
    }
}

/// Labelled texels, and how their borders are to be traced.
pub struct Borders<'a> {
    pub labels: &'a Grid<Label>,
    pub texels: &'a Texels,
    /// By label.
    pub colors: &'a [Color],
    /// Whether borders keep to the cracks.
    pub squares: bool,
    /// The size of a texel on the page.
    pub texel: f64,
}

impl Borders<'_> {
    /// All borders, in texels.
    pub fn trace(&self) -> Vec<Segment> {
        const STRETCH: usize = 32;
        let (labels, mut done) = (self.labels, Grid::<u8>::new(self.labels.size));
        let (mut segments, mut cracks, mut line) = (Vec::new(), Vec::new(), Vec::new());
        for y in 0..labels.size.y {
            let (row, above) = (labels.row(y), labels.row((y - 1).max(0)));
            for start in (0..row.len()).step_by(STRETCH) {
                let (before, end) = (start.saturating_sub(1), row.len().min(start + STRETCH));
                if row[start..end] == above[start..end]
                    && row[before..end - 1] == row[before + 1..end]
                {
                    continue;
                }
                for x in start..end {
                    for (way, other) in [(IVec2::X, above[x]), (IVec2::Y, row[x.saturating_sub(1)])]
                    {
                        let crack = Crack { from: IVec2::new(x as i32, y), way };
                        if other != row[x] && done[crack.from] & crack.mark().1 == 0 {
                            let closed = self.follow(crack, &mut cracks);
                            cracks.iter().map(|it| it.mark()).for_each(|(at, bit)| done[at] |= bit);
                            let sides = crack.texels().map(|texel| labels[texel]);
                            self.shape(&cracks, closed, sides, &mut line);
                            segments
                                .extend(line.array_windows().map(|&ends| Segment { ends, sides }));
                        }
                    }
                }
            }
        }
        segments
    }

    #[inline]
    fn is_border(&self, crack: Crack) -> bool {
        let [left, right] = crack.texels();
        let inside =
            left.min(right).min_element() >= 0 && left.max(right).cmplt(self.labels.size).all();
        inside && self.labels[left] != self.labels[right]
    }

    /// The crack with which a border goes on, unless it has come to a junction or the image's edge.
    #[inline]
    fn next(&self, Crack { from, way }: Crack) -> Option<Crack> {
        let onward =
            [way, way.perp(), -way.perp()].map(|next| Crack { from: from + way, way: next });
        let mut borders = onward.into_iter().filter(|&crack| self.is_border(crack));
        borders.next().filter(|_| borders.next().is_none())
    }

    /// Puts the whole border that has `crack` into `cracks`, and tells whether it is a ring.
    fn follow(&self, crack: Crack, cracks: &mut Vec<Crack>) -> bool {
        let after = |first: Crack| {
            std::iter::successors(self.next(first), |&last| self.next(last))
                .take_while(move |&it| it != first)
        };
        cracks.clear();
        cracks.extend(after(crack.reversed()).map(Crack::reversed));
        let closed = cracks.last().is_some_and(|&first| self.next(crack) == Some(first));
        cracks.reverse();
        cracks.push(crack);
        if !closed {
            cracks.extend(after(crack));
        }
        closed
    }

    /// Where between the centres of a crack's two texels one colour gives way to the other.
    fn crossing(&self, crack: Crack) -> DVec2 {
        let texels = crack.texels();
        let [a, b] = texels.map(|texel| channels(self.colors[usize::from(self.labels[texel])]));
        let [from, to] =
            texels.map(|texel| (2 * channels(self.texels.color(texel)) - a - b).dot(b - a));
        let is_known = from < to && texels.iter().all(|&texel| self.labels[texel] != UNUSED);
        let share =
            if is_known { (f64::from(from) / f64::from(from - to)).clamp(0.05, 0.95) } else { 0.5 };
        texels[0].as_dvec2().lerp(texels[1].as_dvec2(), share) + 0.5
    }

    /// Where borders meet at a corner of the grid: level with the crossings around it.
    fn junction(&self, corner: IVec2) -> DVec2 {
        let (mut shift, mut count) = (DVec2::ZERO, DVec2::ZERO);
        let around = WAYS.map(|way| Crack { from: corner, way });
        for crack in around.into_iter().filter(|&crack| self.is_border(crack)) {
            let across = crack.way.perp().abs().as_dvec2();
            shift += (self.crossing(crack) - corner.as_dvec2()) * across;
            count += across;
        }
        corner.as_dvec2() + shift / count.max(DVec2::ONE)
    }

    /// Replaces `line` with the course of a border.
    fn shape(&self, cracks: &[Crack], closed: bool, sides: [Label; 2], line: &mut Vec<DVec2>) {
        let ends = [cracks[0].from, cracks[cracks.len() - 1].reversed().from];
        line.clear();
        if self.squares {
            line.extend(cracks.iter().map(|crack| crack.from).chain([ends[1]]).map(DVec2::from));
            return simplify_line(line, 0.0);
        }
        line.extend((!closed).then(|| self.junction(ends[0])));
        line.extend(cracks.iter().map(|&crack| self.crossing(crack)));
        line.push(if closed { line[0] } else { self.junction(ends[1]) });
        // Smoothing takes out the stairs, but would shrink a dot to nothing.
        for _ in 0..(cracks.len() / 6).min(2) {
            smooth(line, closed);
        }
        let [a, b] = sides.map(|label| channels(self.colors[usize::from(label)]));
        let is_faint = (a - b).abs().max_element() <= FAINT;
        let leeway = if is_faint { FAINT_TRACE } else { TRACE } / self.texel;
        simplify_line(line, leeway.clamp(0.1, 0.5));
    }
}

/// Moves each point halfway to the middle of its neighbours. A `closed` line repeats its first.
fn smooth(line: &mut [DVec2], closed: bool) {
    let last = line.len() - 1;
    let start = (line[last - 1] + line[1] + 2.0 * line[0]) / 4.0;
    let mut before = line[0];
    for index in 1..last {
        let own = line[index];
        line[index] = (before + line[index + 1] + 2.0 * own) / 4.0;
        before = own;
    }
    if closed {
        (line[0], line[last]) = (start, start);
    }
}
