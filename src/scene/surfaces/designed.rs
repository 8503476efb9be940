//! The edges of a designed part: where the surfaces of the solid met before it was divided into facets.
//!
//! A sharp edge is a fold that stands out from the bending on either side of it. A true flat is a run of
//! triangles that does not take part in the bending of any neighbour, and its whole border is an edge.

use rayon::prelude::*;

use super::chains::{Chain, Chains, Evidence};
use super::facets::{Headings, Planar};
use super::profile::{Flank, GENTLE, Profile, STEEP};
use super::shape::{Fold, Shape};
use crate::geom::tolerance::DEEPEST_SAG;
use crate::scene::mesh::Side;

/// The least excess of a fold that stands out by itself, of one that does so in a chain, and of one
/// that only goes on from such.
const STANDS_OUT: f64 = 7_f64.to_radians();
const SLIGHT: f64 = 3_f64.to_radians();
const FADING: f64 = 1.5_f64.to_radians();
/// A chain with a loose end must fold by this much somewhere.
const BOLD: f64 = 45_f64.to_radians();
/// Two flats that differ by less are one that was saved badly.
const LEAST_BEND: f64 = 0.5_f64.to_radians();
/// A flat this many times as wide as its neighbour's facets is not one of them.
const WIDE: f64 = 3.0;
/// A run of more triangles than this is seldom a facet.
const MANY: u32 = 4;
const VERY_MANY: u32 = 10;
/// A flat narrower than this share of the model's diagonal cannot be told from a facet.
const NARROWEST: f64 = 0.002;
/// The ragged end of a facet has sides that are less than this share of its border.
const LEAST_SIDE: f64 = 0.04;
/// The sine of the bluntest corner that a facet can have and still face the way of its surface.
const BLUNT: f64 = 0.3;
/// A step of fewer tolerances than this may be part of a surface that bends very gently.
const BLURRED: f64 = 3.0;

/// What a run of triangles looks like from one of its borders.
#[derive(Clone, Copy, PartialEq)]
enum Vote {
    Flat,
    Facet,
    Unsure,
    /// The surface leaves the plane by hardly more than rounding could.
    Blurred,
    /// The border is sharp or a mere warp, which says nothing.
    Apart,
}

/// An edge between two runs of triangles.
struct Border {
    sides: [Side; 2],
    length: f64,
    /// Its angle in radians.
    turn: f64,
    evidence: Evidence,
    /// For the run on each side.
    votes: [Vote; 2],
}

/// Sets the `folds` of the triangles that are `wanted`, and says for each run whether it is a true flat.
pub fn find(
    shape: &Shape,
    planar: &Planar,
    wanted: impl Fn(usize) -> bool + Sync,
    folds: &mut [Fold],
) -> Vec<bool> {
    let mesh = shape.mesh;
    let border = |side: Side| {
        let twin = mesh.twin(side).filter(|&twin| twin < side && wanted(side.triangle()))?;
        (planar.of(side) != planar.of(twin)).then(|| Border::new(shape, planar, [side, twin]))
    };
    let mut borders: Vec<Border> = mesh.sides().filter_map(border).collect();

    let mut votes = vec![[0.0; 5]; planar.runs.len()];
    for border in &borders {
        for (side, vote) in border.sides.into_iter().zip(border.votes) {
            votes[planar.of(side)][vote as usize] += border.length;
        }
    }
    let mut headings = vec![Headings::default(); planar.runs.len()];
    for border in &borders {
        for (side, vote) in border.sides.into_iter().zip(border.votes) {
            let [flat, facet, unsure, ..] = votes[planar.of(side)];
            if planar.size(side) > 2
                && !matches!(vote, Vote::Apart | Vote::Blurred)
                && border.turn > SLIGHT
                && border.length > LEAST_SIDE * (flat + facet + unsure)
            {
                headings[planar.of(side)].add(shape, side);
            }
        }
    }
    let is_flat = |run: usize| {
        let [flat, facet, unsure, blurred, _] = votes[run];
        match planar.runs[run].1 {
            _ if blurred > flat + facet + unsure => false,
            // A facet goes on smoothly on four sides at most.
            _ if headings[run].count() > 4 => true,
            1 => flat + facet + unsure == 0.0,
            size if size <= MANY => facet + 0.1 * unsure <= 0.15 * flat,
            size if size <= VERY_MANY => facet + 0.2 * unsure <= flat,
            _ => facet <= 20.0 * flat,
        }
    };
    let flats: Vec<bool> = (0..planar.runs.len()).map(is_flat).collect();

    for border in &mut borders {
        let of_flat = |side: Side| flats[planar.of(side)] && planar.size(side) > 1;
        let fold = match border.sides.map(of_flat) {
            [true, true] if border.turn < LEAST_BEND => Fold::Smooth,
            [false, false] if border.evidence < Evidence::Possible => Fold::Smooth,
            [true, false] | [false, true]
                if border.evidence < Evidence::Likely && border.turn < GENTLE =>
            {
                Fold::Tangent
            }
            _ => Fold::Sharp,
        };
        border.sides.iter().for_each(|side| folds[side.index()] = fold);
        if fold != Fold::Smooth && border.sides.into_iter().any(of_flat) {
            border.evidence = Evidence::Certain;
        }
    }
    let mut chains =
        Chains::new(mesh, borders.iter().map(|border| (border.sides, border.evidence)), folds);
    let convincing = |chain: &Chain| {
        let lengths = |least| {
            chain.edges.iter().filter(move |edge| edge.1 >= least).map(|edge| {
                let [a, b, _] = mesh.points(edge.0[0]);
                a.distance(b)
            })
        };
        let [whole, possible, likely] = [Evidence::None, Evidence::Possible, Evidence::Likely]
            .map(|least| lengths(least).sum::<f64>());
        let bold = || chain.edges.iter().any(|&([side, twin], _)| shape.angle(side, twin) > BOLD);
        // The long sides of a cylinder's facets are no curve between two surfaces.
        let is_curve = lengths(Evidence::None).all(|length| length < 0.45 * whole);
        match chain.is_loose {
            _ if chain.goes_on && is_curve && possible > 0.25 * whole => true,
            true => lengths(Evidence::Likely).count() >= 4 && bold(),
            false => likely > 0.5 * whole || (possible > 0.5 * whole && is_curve),
        }
    };
    chains.follow_fading();
    chains.drop_strays(convincing);
    flats
}

impl Border {
    fn new(shape: &Shape, planar: &Planar, sides @ [side, twin]: [Side; 2]) -> Self {
        let [a, b, _] = shape.mesh.points(side);
        let mut border = Self {
            sides,
            length: a.distance(b),
            turn: shape.angle(side, twin),
            evidence: Evidence::Certain,
            votes: [Vote::Apart; 2],
        };
        let given = shape.given_angle(side, twin);
        if given.is_some_and(|angle| angle > STANDS_OUT)
            || sides.iter().any(|&side| shape.is_cap(side))
        {
            return border;
        }
        let several = sides.map(|side| planar.size(side) > 1);
        let trusted =
            (several[0] || !is_blunt(shape, side)) && (several[1] || !is_blunt(shape, twin));
        if border.turn > STEEP {
            border.evidence = if trusted { Evidence::Certain } else { Evidence::Likely };
            return border;
        }
        let profile = Profile::new(shape, planar, side, twin);
        border.turn = profile.turn.abs();
        let excess = (profile.excess() * profile.turn.signum()).min(border.turn);
        let said_smooth = given.is_some_and(|angle| angle < FADING);
        // Slivers that lie askew in a surface fold one way and then back.
        let wavers = |flank: &Flank| flank.next.is_some_and(|back| -back / profile.turn > 0.3);
        let steady = (0..2).all(|flank| several[flank] || !wavers(&profile.flanks[flank]));
        let stands_out = excess > STANDS_OUT.max(1.2 * profile.roughness())
            && !said_smooth
            && !is_short_arc(&profile);
        border.evidence = if trusted && steady && (border.turn > GENTLE || stands_out) {
            Evidence::Likely
        } else if trusted
            && !said_smooth
            && excess
                > SLIGHT
                    .max(0.55 * border.turn)
                    .max(profile.roughness() * if excess > STANDS_OUT { 0.9 } else { 1.5 })
        {
            Evidence::Possible
        } else if border.turn > GENTLE || (!said_smooth && excess > FADING) {
            Evidence::Faint
        } else {
            Evidence::None
        };
        let [own, other] = &profile.flanks;
        border.votes = match border.evidence {
            Evidence::Likely => [Vote::Apart; 2],
            _ if profile.is_warp() => [Vote::Apart; 2],
            _ if shape.step(side, twin) < BLURRED => [Vote::Blurred; 2],
            _ if is_short_arc(&profile) => [Vote::Facet; 2],
            _ => [
                vote(profile.turn, own, other, several[1]),
                vote(profile.turn, other, own, several[0]),
            ],
        };
        border
    }
}

fn is_blunt(shape: &Shape, side: Side) -> bool {
    let [a, b, c] = shape.mesh.points(side);
    let corners = [[a, b, c], [b, c, a], [c, a, b]]
        .map(|[at, p, q]| (p - at).normalize().dot((q - at).normalize()));
    corners.iter().any(|&cosine| cosine < 0.0 && 1.0 - cosine * cosine < BLUNT * BLUNT)
}

/// Whether the edge is the middle of an arc of just two facets.
fn is_short_arc(profile: &Profile) -> bool {
    let [a, b] = profile.flanks.each_ref().map(|flank| flank.widths[0]);
    profile.flanks.iter().all(|flank| flank.turns.is_empty())
        && (a - b).abs() < 0.02 * a
        && a * profile.turn.abs() / 8.0 < DEEPEST_SAG
}

/// How the first facet of the flank `own` stands to the bending of the `other`, across an edge that
/// makes this `turn`. The other is `regular` if it begins with a run of several triangles.
fn vote(turn: f64, own: &Flank, other: &Flank, regular: bool) -> Vote {
    let (width, next) = (own.widths[0], other.widths[0]);
    let curvature = 2.0 * turn / (width + next);
    let like = |beside: Option<f64>| {
        beside.is_some_and(|beside| (0.6..1.67).contains(&(beside / curvature)))
    };
    let widest =
        other.widths.iter().take(other.turns.len().max(1)).fold(0.0, |most: f64, &it| most.max(it));
    // Where a flat is tangent to an arc, it turns half as much as the arc's facets do.
    let half_step = other.curvature(0).is_some_and(|beyond| {
        (turn - beyond * next / 2.0).abs() < 0.05 * turn.abs()
            && (next - other.widths[1]).abs() < 0.05 * next
            && width > 0.25 * next
    });
    let zigzag = |flank: &Flank| flank.turns.first().is_none_or(|back| -back / turn > 0.5);
    let bending =
        other.turns.iter().sum::<f64>() / other.widths[..other.turns.len()].iter().sum::<f64>();
    let wide = width > (WIDE * widest).max(NARROWEST)
        && (other.turns.is_empty() || curvature.abs() < 0.4 * bending.abs());
    if (half_step && width > NARROWEST) || turn.abs() > GENTLE {
        Vote::Flat
    } else if like(other.curvature(0)) && width < 2.0 * WIDE * widest {
        Vote::Facet
    } else if wide || (zigzag(own) && zigzag(other) && (regular || turn.abs() > STANDS_OUT)) {
        Vote::Flat
    } else if (like(own.curvature(0)) || !regular) && width < WIDE * next && next < WIDE * width {
        Vote::Facet
    } else {
        Vote::Unsure
    }
}
