//! How finely a model's coordinates were saved, judged from the numbers themselves.
//!
//! Rounding leaves all sorts of digits in the last place that a file has. Numbers that someone typed
//! leave few, and are exact however short they are.

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::Model;
use crate::geom::tolerance::COINCIDENT;

/// How many corners are looked at.
const SAMPLE: usize = 2048;
/// Steps as shares of the model's diagonal. Up to the first, two untidy numbers show rounding; up to
/// the second, most numbers must be untidy. No one rounds more coarsely than that.
const FINE: f64 = 3e-4;
const COARSEST: f64 = 4e-3;
/// The share of its vertices that a file must have in a coarser precision to count as partly saved so.
const MIXED: f64 = 0.3;

/// How close vertices and surfaces must be to coincide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// The distance.
    pub distance: f64,
    /// Whether equal numbers were rounded alike, so that faces square to one axis that differ at all
    /// truly differ.
    pub rounded_alike: bool,
}

impl Model {
    /// The tolerance that the coordinates' precision gives, in model units. It is at least a
    /// millionth of the model's diagonal.
    pub fn tolerance(&self) -> Tolerance {
        let Rounding { step, mixed, diagonal } = Rounding::of(self.sample());
        Tolerance {
            // Two points that were one may now be a step apart along each axis.
            distance: (3_f64.sqrt() * step.max(self.precision)).max(COINCIDENT * diagonal),
            rounded_alike: !mixed && self.precision <= step,
        }
    }

    /// Some of the vertices that are drawn, from all over the file.
    fn sample(&self) -> Vec<DVec3> {
        let corners = self.elements().map(|elements| elements.corners.items());
        let stride = (corners.iter().map(|it| it.len()).sum::<usize>() / SAMPLE) | 1;
        let vertices = corners.into_iter().flat_map(|corners| corners.iter().step_by(stride));
        vertices.map(|&vertex| self.positions[vertex as usize]).collect()
    }

    /// The step to which its coordinates were rounded, or 0 if they are exact.
    pub(crate) fn rounding_step(&self) -> f64 {
        self.precision.max(Rounding::of(self.sample()).step)
    }
}

#[derive(Default)]
struct Rounding {
    step: f64,
    /// Whether some numbers are finer than the step.
    mixed: bool,
    diagonal: f64,
}

/// A number in its fewest decimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Decimal {
    /// The powers of ten of its first and last digit.
    first: i32,
    last: i32,
    digits: u64,
}

impl Decimal {
    fn new(number: impl std::fmt::LowerExp) -> Self {
        let text = format!("{number:e}");
        let (digits, power) = text.split_once('e').unwrap_or_default();
        let digits = digits.bytes().filter(u8::is_ascii_digit).map(|digit| u64::from(digit - b'0'));
        let first = power.parse().unwrap_or(0);
        let last = first + 1 - digits.clone().count() as i32;
        Self { first, last, digits: digits.fold(0, |all, digit| all * 10 + digit) }
    }
}

impl Rounding {
    fn of(mut points: Vec<DVec3>) -> Self {
        points.sort_unstable_by_key(|point| point.to_array().map(f64::to_bits));
        points.dedup();
        let all = || points.iter().copied();
        let ends = all().reduce(DVec3::min).zip(all().reduce(DVec3::max));
        let Some((min, max)) = ends.filter(|(min, max)| min.distance(*max).is_normal()) else {
            return Self::default();
        };
        let (diagonal, largest) = (min.distance(max), max.max(-min).max_element());

        let single = |number: f64| f64::from(number as f32);
        let binary = all().all(|point| point.map(single) == point);
        let decimal =
            |number: f64| if binary { Decimal::new(number as f32) } else { Decimal::new(number) };
        let decimals =
            |point: DVec3| point.abs().to_array().map(|it| (it > 0.0).then(|| decimal(it)));
        let mut left: Vec<[Option<Decimal>; 3]> = all().map(decimals).collect();
        // Text may spell out more digits than the single precision that it came from had.
        let was_single = |(number, decimal): (f64, &Option<Decimal>)| {
            decimal.is_none_or(|it| (single(number) - number).abs() <= 0.51 * 10_f64.powi(it.last))
        };
        let were_single =
            all().flat_map(|it| it.to_array()).zip(left.as_flattened()).all(was_single);
        let spacing =
            if were_single { f64::from((largest as f32).next_up() - largest as f32) } else { 0.0 };

        let mut rounding = Self { diagonal, ..Self::default() };
        // From the finest precision in the file to coarser ones, while enough points are left.
        while left.len() as f64 >= MIXED * points.len() as f64 {
            let numbers: FxHashSet<Decimal> =
                left.as_flattened().iter().flatten().copied().collect();
            // A file has a fixed number of decimal places, or of digits.
            let Some(places) = numbers.iter().map(|it| it.last).min() else { break };
            let digits = numbers.iter().map(|it| it.first - it.last + 1).max().unwrap_or(0);
            let last_place = |it: Decimal| places.max(it.first + 1 - digits);
            let is_full = |it: &Decimal| it.last == last_place(*it);
            let full: Vec<_> = numbers.iter().copied().filter(is_full).collect();
            let (untidy, mostly) = (untidy(&full), 2 * full.len() >= numbers.len());
            // The shortest spelling of a single has seven to nine digits.
            let singles = were_single && digits >= 7;
            let (step, mixed) =
                (10_f64.powi(last_place(decimal(largest))), left.len() < points.len());
            let rounded = match (step / diagonal, mixed) {
                (..FINE, false) => untidy >= 2 || singles,
                (..FINE, true) => untidy >= 12 && mostly && !singles,
                // What is drawn square uses the same few numbers over and over.
                (..COARSEST, false) => untidy >= 4 && mostly && 4 * numbers.len() >= points.len(),
                _ => false,
            };
            if rounded {
                (rounding.step, rounding.mixed) =
                    (step.max(spacing).min(COARSEST * diagonal), mixed);
            }
            left.retain(|point| !point.iter().flatten().any(is_full));
        }
        rounding
    }
}

/// How many different endings there are that no one would type. `1.001`, `0.999` and `0.125` are tidy.
fn untidy(decimals: &[Decimal]) -> u32 {
    let tails = decimals.iter().map(|it| (it.digits % 100).min(100 - it.digits % 100));
    tails
        .filter(|tail| tail % 5 != 0 && *tail != 1)
        .fold(0_u64, |seen, tail| seen | 1 << tail)
        .count_ones()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The step found for a random cloud, 4 wide and `offset` from the origin, after `save`.
    fn step(offset: f64, save: impl Fn(usize, f64) -> String) -> f64 {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = |index| save(index, offset + 4.0 * random.f64()).parse().unwrap();
        Rounding::of(Vec::from_iter((0..60).map(|index| [index; 3].map(&mut number).into()))).step
    }

    #[test]
    fn the_step_is_that_of_the_decimals_the_digits_or_the_singles() {
        let single = |number: f64| f64::from(number as f32);
        for (found, expected) in [
            (step(0.0, |_, it| format!("{it:.4}")), 1e-4),
            (step(5e5, |_, it| format!("{it:.3}")), 1e-3),
            (step(98.0, |_, it| format!("{it:.5e}")), 1e-3),
            (step(5e3, |_, it| single(it).to_string()), 1.0 / 2048.0),
            (step(5e3, |_, it| format!("{:.6}", single(it))), 1.0 / 2048.0),
            (step(0.0, |_, it| single((it * 1e4).round() / 1e4).to_string()), 1e-4),
            (step(0.0, |index, it| format!("{it:.*}", [7, 4][index / 30])), 1e-4),
        ] {
            assert!((found / expected - 1.0).abs() < 1e-9, "{found} is not {expected}");
        }
    }

    #[test]
    fn typed_numbers_are_exact() {
        let typed = ["0", "1.5", "8", "0.001", "-0.001", "2.999", "0.125", "3.25"];
        assert_eq!(step(0.0, |index, _| typed[index % typed.len()].into()), 0.0);
        assert_eq!(step(0.0, |_, it| format!("{it:.1}")), 0.0);
        assert_eq!(step(4e6, |_, it| format!("{it:.0}")), 0.0);
    }
}
