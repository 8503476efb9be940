//! Which of two facets is in front.

use glam::DVec2;

use super::Visibility;
use crate::geom::convex::{Linear, Sides, cuts, intersect, middle, overlap};
use crate::geom::tolerance::{PARALLEL, STEEPEST};

/// Where a rival lies with respect to a subject.
#[derive(Clone, Copy)]
pub enum Order {
    Front,
    Behind,
    /// In front where this function is positive, and behind elsewhere.
    Crossing(Linear),
}

/// A facet that is compared with many others.
pub struct Subject {
    pub facet: u32,
    pub outline: [DVec2; 3],
    pub plane: Linear,
    /// Nothing farther from the plane than this coincides with the facet.
    pub most_slack: f64,
}

impl Visibility<'_> {
    #[inline]
    pub(super) fn subject(&self, facet: u32) -> Subject {
        let projected = &self.projected;
        let [a, b, c] = projected.corners(facet);
        let most_slack = STEEPEST * projected.view.least_slack(a.z.max(b.z).max(c.z));
        Subject {
            facet,
            outline: projected.outline(facet),
            plane: projected.plane(facet),
            most_slack,
        }
    }

    /// How far each corner of a facet is in front of a plane.
    #[inline]
    pub(super) fn heights(&self, facet: u32, plane: &Linear) -> [f64; 3] {
        let [a, b, c] = self.projected.corners(facet);
        [a.z - plane.at(a.truncate()), b.z - plane.at(b.truncate()), c.z - plane.at(c.truncate())]
    }

    /// The order of `rival`, if it is in front of the subject anywhere within `piece`.
    #[inline]
    pub(super) fn covering(&self, subject: &Subject, rival: u32, piece: &[DVec2]) -> Option<Order> {
        let overlaps = rival != subject.facet && overlap(piece, &self.projected.outline(rival));
        let order = overlaps.then(|| self.order(subject, rival, piece));
        order.filter(|order| !matches!(order, Order::Behind))
    }

    /// Where `rival` lies over the part of `piece` that both facets cover. Swapping the two gives
    /// the opposite answer, so no point is lost or drawn twice.
    #[inline]
    pub(super) fn order(&self, subject: &Subject, rival: u32, piece: &[DVec2]) -> Order {
        let [a, b, c] = self.heights(rival, &subject.plane);
        if (a > subject.most_slack) & (b > subject.most_slack) & (c > subject.most_slack) {
            Order::Front
        } else if (a < -subject.most_slack) & (b < -subject.most_slack) & (c < -subject.most_slack)
        {
            Order::Behind
        } else {
            self.close_order(subject, rival, piece)
        }
    }

    fn close_order(&self, subject: &Subject, rival: u32, piece: &[DVec2]) -> Order {
        let (outline, plane) = (self.projected.outline(rival), self.projected.plane(rival));
        if let Some(noisy_at) = self.coincidence(subject, &outline, &plane) {
            let rank = |facet| (self.projected.face(facet), facet);
            let wins = rank(rival) > rank(subject.facet)
                && !noisy_at.is_some_and(|point| self.narrowly_beaten(rival, point));
            return if wins { Order::Front } else { Order::Behind };
        }
        let gap = plane.minus(&subject.plane);
        let mut sides = gap.sides(&outline);
        if sides.both() {
            sides = gap.sides(piece);
        }
        if sides.both() {
            sides = shared_sides(&gap, piece, &outline);
        }
        match (sides.inside, sides.outside) {
            (true, true) => Order::Crossing(gap),
            (true, false) => Order::Front,
            (false, _) => Order::Behind,
        }
    }

    /// Whether the subject and another facet coincide over all that they share. If they do but
    /// not exactly, the answer holds a point that they share.
    pub(super) fn coincidence(
        &self,
        subject: &Subject,
        outline: &[DVec2; 3],
        plane: &Linear,
    ) -> Option<Option<DVec2>> {
        let (view, gap) = (&self.projected.view, plane.minus(&subject.plane));
        let steepness = plane.gradient.length_squared() + subject.plane.gradient.length_squared();
        let level = view.z_per_pixel(plane.value.max(subject.plane.value));
        if gap.gradient.length_squared() > PARALLEL.powi(2) * (steepness + level * level) {
            return None;
        }
        let shared = intersect(&subject.outline, outline, drop);
        let point = middle(&shared);
        let slack = view.slack(plane, point).min(view.slack(&subject.plane, point));
        let widest = shared.iter().map(|&corner| gap.at(corner).abs()).fold(0.0, f64::max);
        (widest <= slack).then(|| (widest > slack / 1000.0).then_some(point))
    }

    /// Whether another facet is only just clear in front of `facet` at a point.
    ///
    /// Coinciding is not transitive: of three surfaces a hair apart, each could beat the next and
    /// leave a hole. One that is beaten outright therefore wins no ties.
    fn narrowly_beaten(&self, facet: u32, point: DVec2) -> bool {
        let plane = self.projected.plane(facet);
        let reach = 3.0 * self.projected.view.slack(&plane, point);
        self.in_front(point.extend(plane.at(point)), reach, |_| true).is_some()
    }
}

/// The sides of a line on which the overlap of `piece` and `triangle` lies. The line passes through
/// both, but with long slivers it mostly does so far from where they overlap.
fn shared_sides(line: &Linear, piece: &[DVec2], triangle: &[DVec2; 3]) -> Sides {
    let values = triangle.map(|corner| line.at(corner));
    // The line cuts a tip off the triangle, at the corner that is alone on its side.
    let alone = values.iter().filter(|&&value| value > 0.0).count() == 1;
    let apex = values.iter().position(|&value| (value > 0.0) == alone).unwrap_or(0);
    let [a, b] = [(apex + 1) % 3, (apex + 2) % 3].map(|corner| {
        triangle[apex].lerp(triangle[corner], values[apex] / (values[apex] - values[corner]))
    });
    if cuts([a, b], piece) {
        return line.sides(&intersect(piece, triangle, drop));
    }
    let inside = overlap(piece, &[triangle[apex], a, b]) == alone;
    Sides { inside, outside: !inside }
}
