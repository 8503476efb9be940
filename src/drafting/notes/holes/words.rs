//! How a drawing states a hole.

use glam::DVec3;

use crate::drafting::notes::symbols::{COUNTERBORE, COUNTERSINK, DEPTH};
use crate::drafting::spec::Spec;
use crate::geom::tolerance::{COAXIAL, COPLANAR};
use crate::scene::{Bore, Hole, Outline};

pub const AXES: [&str; 3] = ["X", "Y", "Z"];

/// A length of scene space in the drawing's unit: to two decimals, or more on a small model.
pub fn length(length: f64, spec: &Spec) -> String {
    let unit = spec.scene_mm / spec.unit.millimetres();
    decimal(length * unit, (3.0 - unit.log10().floor()).clamp(2.0, 20.0) as usize)
}

fn decimal(number: f64, decimals: usize) -> String {
    // The extra sends a number that rounding has left on either side of a half the same way.
    let text =
        format!("{:.decimals$}", number + number.signum() * 0.01 / 10f64.powi(decimals as i32));
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        text => text.into(),
    }
}

/// The lines of a callout: the hole itself, and then what widens it.
pub fn sizes(hole: &Hole, spec: &Spec) -> Vec<String> {
    let (length, main) = (|it| length(it, spec), hole.narrowest());
    let size = |bore: &Bore| match bore.outline {
        Outline::Slot(reach) => {
            let whole = bore.diameter + 2.0 * reach.length();
            format!("SLOT {} × {}", length(bore.diameter), length(whole))
        }
        _ => format!("Ø{}", length(bore.diameter)),
    };
    let bore = &hole.bores[main];
    let depth = match hole.open {
        [true, true] => "THRU".into(),
        [true, false] => format!("{DEPTH}{}", length(hole.depth())),
        [false, _] => format!("{} LONG, ENCLOSED", length(hole.depth())),
    };
    let shape = if bore.outline == Outline::Teardrop { " TEARDROP" } else { "" };
    let mut lines = vec![format!("{} {depth}{shape}", size(bore))];
    if let Outline::Slot(reach) = bore.outline {
        // A view shows well enough how a slot lies along an axis.
        let way = reach.normalize() * reach[reach.abs().max_position()].signum();
        if way.max_element() < f64::from(COPLANAR) {
            lines.push(format!("LENGTH {}", direction(way)));
        }
    }

    for (end, (hole, words)) in [(hole, ""), (&hole.reversed(), " OTHER END")].iter().enumerate() {
        let before = if end == 0 { main } else { hole.bores.len() - 1 - main };
        let mut widest = if hole.open[0] { f64::INFINITY } else { 0.0 };
        for step in &hole.bores[..before] {
            let [from, to] = step.depths;
            if step.diameter < widest && size(step) != size(bore) {
                lines.push(format!("{COUNTERBORE}{} {DEPTH}{}{words}", size(step), length(to)));
            } else if size(step) != size(bore) {
                // A groove cannot be reached straight from its end, and is measured from the mouth.
                let span =
                    if end == 0 { [from, to] } else { [to, from].map(|it| hole.depth() - it) };
                let [from, to] = span.map(length);
                lines.push(format!("{} FROM {DEPTH}{from} TO {DEPTH}{to}", size(step)));
            }
            widest = widest.min(step.diameter);
        }
        if let Some(sink) = hole.countersinks[0] {
            let (diameter, angle) = (length(sink.diameter), decimal(sink.angle, 1));
            lines.push(format!("{COUNTERSINK}Ø{diameter} × {angle}°{words}"));
        }
    }
    lines
}

/// Whether a hole is the same from both ends.
pub fn is_symmetric(hole: &Hole, spec: &Spec) -> bool {
    hole.open[0] == hole.open[1] && sizes(hole, spec) == sizes(&hole.reversed(), spec)
}

/// The way that a hole runs from its mouth: an axis, one tilted toward another, or a vector.
pub fn direction(way: DVec3) -> String {
    let signed = |axis: usize| format!("{}{}", if way[axis] < 0.0 { '-' } else { '+' }, AXES[axis]);
    let main = way.abs().max_position();
    let others = (0..3).filter(|&axis| axis != main && way[axis].abs() > COAXIAL);
    match Vec::from_iter(others)[..] {
        [] => format!("ALONG {}", signed(main)),
        [other] => {
            let tilt = decimal(way[other].abs().asin().to_degrees(), 1);
            format!("ALONG {}, {tilt}° TO {}", signed(main), signed(other))
        }
        _ => format!("ALONG {}", way.to_array().map(|it| decimal(it, 3)).join(", ")),
    }
}

/// The lines with a count before them, if it is more than one.
pub fn counted(count: usize, mut lines: Vec<String>) -> Vec<String> {
    if count > 1 {
        lines[0] = format!("{count}× {}", lines[0]);
    }
    lines
}

/// A to Z, then AA and so on.
pub fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).map_or(last.into(), |rest| format!("{}{last}", letters(rest)))
}
