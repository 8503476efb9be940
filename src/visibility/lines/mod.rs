//! What hides a segment, and what it lies on.
//!
//! Nearly every line worth drawing runs along the edges of facets, where no test of the line itself
//! is safe. The tests follow two tracks instead, one a hair to each side. A stretch is hidden only
//! if both are covered, so silhouettes stay whole, and cracks in a mesh let no line through.

mod crossings;
pub mod spans;

use std::ops::ControlFlow;

use glam::{DVec2, DVec3};

use self::spans::Spans;
use crate::geom::convex::{edges, positive_span};
use crate::geom::tolerance::{BESIDE_LINE, EDGE_ON};
use crate::visibility::Visibility;
use crate::visibility::index::Probe;

/// A facet that touches a segment and spreads to one side of it.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The facet.
    pub facet: u32,
    /// 0 for the left, 1 for the right.
    pub side: usize,
    /// Where it touches, as shares of the segment.
    pub span: [f64; 2],
    /// How fast it comes toward the eye as it leaves the segment.
    pub rise: f64,
}

/// A segment in view space, with what it takes to measure facets against it.
struct Tracks {
    ends: [DVec3; 2],
    /// Turns an offset from the start into a share of the segment.
    along: DVec2,
    /// The unit vector to the left.
    left: DVec2,
    length: f64,
}

/// Where a facet lies over a track.
struct Passage {
    contact: Contact,
    /// How far the facet's plane is in front of the segment, at the segment's two ends.
    gaps: [f64; 2],
    /// Whether the facet and the segment coincide all along the span.
    touches: bool,
}

impl Tracks {
    fn new(ends: [DVec3; 2]) -> Self {
        let way = (ends[1] - ends[0]).truncate();
        let length = way.length();
        debug_assert!(length > 0.0, "the segment has no length on the page");
        Self { ends, along: way / (length * length), left: way.perp() / length, length }
    }
}

impl Visibility<'_> {
    /// Tells `visit` where a facet lies over each track.
    #[inline]
    fn passages(&self, tracks: &Tracks, facet: u32, mut visit: impl FnMut(Passage)) {
        let start = tracks.ends[0].truncate();
        let measure = |p: DVec2| (tracks.along.dot(p - start), tracks.left.dot(p - start));
        let [a, b, c] = self.projected.outline(facet);
        let corners @ [a, b, c] = [measure(a), measure(b), measure(c)];
        let all = |test: fn((f64, f64)) -> bool| test(a) & test(b) & test(c);
        if all(|p| p.1 > BESIDE_LINE)
            | all(|p| p.1 < -BESIDE_LINE)
            | all(|p| p.0 <= 0.0)
            | all(|p| p.0 >= 1.0)
        {
            return;
        }
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let track = sign * BESIDE_LINE;
            let mut span = [f64::MAX, f64::MIN];
            for [p, q] in edges(&corners).filter(|[p, q]| (p.1 > track) != (q.1 > track)) {
                let share = p.0 + (q.0 - p.0) * ((track - p.1) / (q.1 - p.1));
                span = [span[0].min(share), span[1].max(share)];
            }
            let span = [span[0].max(0.0), span[1].min(1.0)];
            if span[0] < span[1] {
                let plane = self.projected.plane(facet);
                let gaps = tracks.ends.map(|end| plane.at(end.truncate()) - end.z);
                let touches = span.iter().all(|&share| {
                    let at = tracks.ends[0].lerp(tracks.ends[1], share).truncate();
                    let gap = gaps[0] + (gaps[1] - gaps[0]) * share;
                    gap.abs() <= self.projected.view.slack(&plane, at)
                });
                let contact =
                    Contact { facet, side, span, rise: sign * plane.gradient.dot(tracks.left) };
                visit(Passage { contact, gaps, touches });
            }
        }
    }

    /// The stretches of a view segment that lie up to `reach` behind facets for which `hides` holds,
    /// as shares of the way along it. The segment must have a length on the page.
    pub fn hidden(&self, ends: [DVec3; 2], reach: f64, hides: impl Fn(u32) -> bool) -> Spans {
        let tracks = Tracks::new(ends);
        let crack = (10.0 * EDGE_ON / tracks.length).min(0.1);
        let mut covered = [Spans::default(), Spans::default()];
        let probe = Probe::segment(ends, BESIDE_LINE).reaching(reach, 0.0);
        self.index.search(&probe, 0, |branch, stretch| {
            let stretch = stretch.map(|t| ((f64::from(t) + 1.0) / 2.0).clamp(crack, 1.0 - crack));
            let open = !covered.iter().all(|track| track.covers(stretch));
            if open && branch.node().is_none() {
                for facet in branch.facets() {
                    self.passages(&tracks, facet, |Passage { contact, gaps, touches }| {
                        let span = positive_span(
                            gaps.map(|gap| reach - gap),
                            positive_span(gaps, contact.span),
                        );
                        if !touches && span[0] < span[1] && hides(facet) {
                            covered[contact.side].add(span, crack);
                        }
                    });
                }
            }
            ControlFlow::<(), _>::Continue(open)
        });
        covered[0].intersection(&covered[1])
    }

    /// The facets that a view segment lies on. It must have a length on the page.
    pub fn contacts(&self, ends: [DVec3; 2]) -> Vec<Contact> {
        let (tracks, mut contacts) = (Tracks::new(ends), Vec::new());
        self.index.each(&Probe::segment(ends, BESIDE_LINE), |facet| {
            self.passages(&tracks, facet, |passage| {
                contacts.extend(passage.touches.then_some(passage.contact))
            });
        });
        contacts
    }
}
