//! The surface to both sides of an edge, as a cut square across the edge's middle shows it.

use glam::DVec3;
use smallvec::SmallVec;

use super::facets::Planar;
use super::shape::Shape;
use crate::scene::mesh::Side;

/// A round surface turns by no more than this between facets. The extra keeps the sides of a
/// twelve-sided prism, which meet at just 30 degrees, all alike.
pub const GENTLE: f64 = 30.1_f64.to_radians();
/// Even facets that lie askew do not meet as sharply as this.
pub const STEEP: f64 = 70_f64.to_radians();
/// A turn of less than this share of the one beside it is within a facet.
const WARP: f64 = 0.02;
/// How many facets are followed to each side, and over how many triangles.
const FACETS: usize = 4;
const MOST_STEPS: usize = 64;

pub struct Profile {
    /// The turn at the edge, in radians. Turns of one sign bend the same way.
    pub turn: f64,
    /// On the side of the edge's own triangle, and on that of its twin.
    pub flanks: [Flank; 2],
}

/// The facets that follow an edge, as far as they turn gently.
#[derive(Default)]
pub struct Flank {
    /// At least one.
    pub widths: SmallVec<[f64; FACETS]>,
    /// The turn after each facet but the last.
    pub turns: SmallVec<[f64; FACETS]>,
    /// The first turn, unless it is steep.
    pub next: Option<f64>,
}

impl Profile {
    pub fn new(shape: &Shape, planar: &Planar, side: Side, twin: Side) -> Self {
        let [a, b, _] = shape.mesh.points(side);
        let cut = Cut { shape, planar, origin: a.midpoint(b), axis: (b - a).normalize() };
        let turn = cut.turn(-cut.heading(side), cut.heading(twin));
        let least = WARP * turn.abs();
        Self { turn, flanks: [cut.flank(side, -1.0, least), cut.flank(twin, 1.0, least)] }
    }

    /// Whether the edge only crosses a facet that is a little warped, as healing leaves them.
    pub fn is_warp(&self) -> bool {
        let dwarfs = |turn: f64| self.turn.abs() < WARP * turn.abs();
        self.flanks.iter().all(|flank| flank.turns.first().is_some_and(|&turn| dwarfs(turn)))
    }

    /// What is left of the turn when each flank has bent on as far as the edge.
    pub fn excess(&self) -> f64 {
        self.turn
            - self
                .flanks
                .iter()
                .map(|flank| flank.curvature(0).unwrap_or(0.0) * flank.widths[0] / 2.0)
                .sum::<f64>()
    }

    /// The largest turn in the flanks.
    pub fn roughness(&self) -> f64 {
        self.flanks
            .iter()
            .flat_map(|flank| &flank.turns)
            .fold(0.0, |most, turn| turn.abs().max(most))
    }
}

impl Flank {
    /// The curvature at one of its turns. On a cylinder it is the same at all, however they are spaced.
    pub fn curvature(&self, turn: usize) -> Option<f64> {
        Some(2.0 * self.turns.get(turn)? / (self.widths[turn] + self.widths[turn + 1]))
    }
}

struct Cut<'a> {
    shape: &'a Shape<'a>,
    planar: &'a Planar,
    origin: DVec3,
    /// The normal of the cutting plane.
    axis: DVec3,
}

impl Cut<'_> {
    /// The way that the cut goes on entering a triangle by this side.
    fn heading(&self, entry: Side) -> DVec3 {
        let [a, b, _] = self.shape.mesh.points(entry);
        self.planar.normal(self.shape, entry).cross(self.axis) * (b - a).dot(self.axis).signum()
    }

    fn turn(&self, from: DVec3, to: DVec3) -> f64 {
        from.cross(to).dot(self.axis).atan2(from.dot(to))
    }

    /// Follows the cut into the triangle of `entry`, and gives its turns the `sign`. Those under
    /// the `least` do not count.
    fn flank(&self, mut entry: Side, sign: f64, least: f64) -> Flank {
        let mesh = self.shape.mesh;
        let (mut flank, mut here, mut width) = (Flank::default(), self.origin, 0.0);
        for _ in 0..MOST_STEPS {
            let corners = mesh.points(entry);
            let heights = corners.map(|corner| (corner - self.origin).dot(self.axis));
            let step = if (heights[2] > 0.0) == (heights[0] > 0.0) { 1 } else { 2 };
            let (from, to) = (step, (step + 1) % 3);
            let there =
                corners[from].lerp(corners[to], heights[from] / (heights[from] - heights[to]));
            width += std::mem::replace(&mut here, there).distance(there);
            let exit = Side::new(entry.triangle(), (entry.corner() + step) % 3);
            let Some(next) = mesh.twin(exit) else { break };
            if self.planar.of(next) != self.planar.of(exit)
                && self.shape.area(exit.triangle()).angle_between(self.shape.area(next.triangle()))
                    >= least
            {
                let turn = self.turn(self.heading(entry), self.heading(next));
                if flank.widths.is_empty() && turn.abs() < STEEP {
                    flank.next = Some(sign * turn);
                }
                if flank.widths.len() + 1 == FACETS
                    || turn.abs().max(self.shape.angle(exit, next)) > GENTLE
                {
                    break;
                }
                flank.widths.push(std::mem::take(&mut width));
                flank.turns.push(sign * turn);
            }
            entry = next;
        }
        flank.widths.push(width);
        flank
    }
}
