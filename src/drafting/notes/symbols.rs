//! Text with the symbols of hole callouts. Few fonts have them, so they are strokes in every format.

use glam::DVec2;

use super::marks::{Notes, Purpose};
use crate::drawing::{Anchor, CAPITALS, text_width};

pub const DEPTH: char = '↧';
pub const COUNTERBORE: char = '⌴';
pub const COUNTERSINK: char = '⌵';
const ALL: [char; 3] = [DEPTH, COUNTERBORE, COUNTERSINK];
/// In font sizes: the room of a symbol, and the space on each side of its strokes.
const ADVANCE: f64 = 1.15;
const BEARING: f64 = 0.22;

/// The strokes of a symbol, in a unit square with y down.
fn strokes(symbol: char) -> &'static [&'static [[f64; 2]]] {
    match symbol {
        DEPTH => &[
            &[[0.1, 0.], [0.9, 0.]],
            &[[0.5, 0.], [0.5, 1.]],
            &[[0.15, 0.55], [0.5, 1.], [0.85, 0.55]],
        ],
        COUNTERBORE => &[&[[0., 0.3], [0., 1.], [1., 1.], [1., 0.3]]],
        _ => &[&[[0., 0.3], [0.5, 1.], [1., 0.3]]],
    }
}

/// Each run of letters, with the symbol after it.
fn runs(text: &str) -> impl Iterator<Item = (&str, Option<char>)> {
    text.split_inclusive(ALL).map(|run| {
        (run.trim_end_matches(ALL), run.chars().next_back().filter(|last| ALL.contains(last)))
    })
}

fn advance(letters: &str, size: f64) -> f64 {
    // These two are not ASCII, and so have only an estimate.
    text_width(&letters.replace('Ø', "O").replace('×', "+"), size)
}

/// The length of a text in a font of this size.
pub fn width(text: &str, size: f64) -> f64 {
    let symbol = |symbol: Option<char>| symbol.map_or(0.0, |_| ADVANCE * size);
    runs(text).map(|run| advance(run.0, size) + symbol(run.1)).sum()
}

/// Writes level text from `at`, which is halfway up its capitals. The size is in millimetres.
pub fn write(text: &str, mut at: DVec2, size: f64, notes: &mut Notes) {
    let em = size * notes.mm;
    for (letters, symbol) in runs(text) {
        if !letters.trim().is_empty() {
            notes.text(letters.trim_end(), at, Anchor::Start, size);
        }
        at.x += advance(letters, em);
        if let Some(symbol) = symbol {
            let corner = at + DVec2::new(BEARING, -CAPITALS / 2.0) * em;
            let square = DVec2::new(ADVANCE - 2.0 * BEARING, CAPITALS) * em;
            for stroke in strokes(symbol) {
                notes.line(
                    Purpose::Symbols,
                    stroke.iter().map(|&it| corner + square * DVec2::from(it)),
                );
            }
            at.x += ADVANCE * em;
        }
    }
}
