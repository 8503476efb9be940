//! The holes that `--info` lists.

use meshink::{Countersink, Hole, Outline};
use serde::Serialize;

/// One bore of a hole.
#[derive(Serialize)]
pub struct BoreInfo {
    /// The number of the hole, which its counterbores share.
    hole: usize,
    kind: &'static str,
    shape: &'static str,
    diameter: f64,
    start: [f64; 3],
    end: [f64; 3],
    /// At `start` and at `end`.
    countersinks: [Option<CountersinkInfo>; 2],
}

#[derive(Serialize)]
struct CountersinkInfo {
    diameter: f64,
    angle: f64,
}

/// Every bore, and for a slot each of its two ends.
pub fn bores(holes: &[Hole]) -> Vec<BoreInfo> {
    let mut all = Vec::new();
    for (number, hole) in (1..).zip(holes) {
        for (index, bore) in hole.bores.iter().enumerate() {
            let kind = match hole.open {
                _ if index != hole.narrowest() => "counterbore",
                [true, true] => "through",
                [true, false] => "blind",
                [false, _] => "enclosed",
            };
            let (shape, shifts) = match bore.outline {
                Outline::Round => ("round", vec![glam::DVec3::ZERO]),
                Outline::Teardrop => ("teardrop", vec![glam::DVec3::ZERO]),
                Outline::Slot(reach) => ("slot", vec![-reach, reach]),
            };
            let countersink = |(end, outermost): (usize, usize)| {
                let Countersink { diameter, angle } = hole.countersinks[end]?;
                (index == outermost).then_some(CountersinkInfo { diameter, angle })
            };
            all.extend(shifts.into_iter().map(|shift| {
                let [start, end] = bore.depths.map(|depth| (hole.at(depth) + shift).into());
                let countersinks = [(0, 0), (1, hole.bores.len() - 1)].map(countersink);
                BoreInfo {
                    hole: number,
                    kind,
                    shape,
                    diameter: bore.diameter,
                    start,
                    end,
                    countersinks,
                }
            }));
        }
    }
    all
}

impl BoreInfo {
    /// Its row in the list, with lengths to the digit that `resolution` has.
    pub fn row(&self, resolution: f64) -> (String, String) {
        let decimals = (-resolution.log10()).clamp(0.0, 300.0) as usize;
        let length = |length: f64| format!("{length:.decimals$}").parse().unwrap_or(length) + 0.0;
        let [start, end] =
            [self.start, self.end].map(|point| point.map(|it| length(it).to_string()).join(","));
        let shape = if self.shape == "round" { String::new() } else { format!(" {}", self.shape) };
        let mut text = format!("Ø{} {}{shape}, {start} to {end}", length(self.diameter), self.kind);
        for CountersinkInfo { diameter, angle } in self.countersinks.iter().flatten() {
            text += &format!("; countersink Ø{} x {angle:.0} degrees", length(*diameter));
        }
        (self.hole.to_string(), text)
    }
}
