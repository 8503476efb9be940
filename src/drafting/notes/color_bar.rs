//! The scale of a field's colours, beside a view.

use glam::DVec2;

use super::marks::{Notes, Purpose, TEXT};
use crate::compose::ColorScale;
use crate::drawing::{Anchor, text_width};
use crate::geom::Rect;

/// In millimetres: the bar's width, its least and greatest height, its distance from the view, the
/// length of a tick, and the least distance between ticks.
const WIDTH: f64 = 5.0;
const HEIGHT: [f64; 2] = [30.0, 100.0];
const GAP: f64 = 7.0;
const TICK: f64 = 1.2;
const PITCH: f64 = 9.0;

/// Draws the bar to the right of what is `taken`, level with the `drawing`, and within `window`.
pub fn draw(scale: &ColorScale, drawing: Rect, taken: Rect, window: Rect, notes: &mut Notes) {
    let (mm, title) = (notes.mm, scale.field.title.as_ref().unwrap_or(&scale.field.name));
    let height = (0.7 * drawing.size().y).clamp(HEIGHT[0] * mm, HEIGHT[1] * mm);
    // The ticks must not change with the scale of the view, which is sought by trial.
    let ticks = ticks(scale.range, 8.0);
    let size = TEXT.min(height / mm / ticks.len() as f64 * TEXT / PITCH * 2.0);
    let widest = ticks.iter().map(|(_, text)| text_width(text, TEXT)).fold(0.0, f64::max);
    let width = (WIDTH + 2.0 * TICK + widest).max(text_width(title, TEXT)) * mm;
    let left = (taken.max.x + GAP * mm).min(window.max.x - width - TICK * mm);
    let (right, bottom) = (left + WIDTH * mm, drawing.centre().y + height / 2.0);
    let level = |share: f64| bottom - share * height;
    let between =
        |low, high| Rect { min: DVec2::new(left, level(high)), max: DVec2::new(right, level(low)) };

    let bands = scale.colors.len() as f64;
    for (band, &color) in scale.colors.iter().enumerate() {
        notes.swatch(between(band as f64 / bands, (band + 1) as f64 / bands), color);
    }
    notes.rectangle(Purpose::ColorBar, between(0.0, 1.0));
    let across = |share, from, to| [from, to].map(|x| DVec2::new(x, level(share)));
    if scale.field.isolines as f64 <= height / mm {
        for number in 1..=scale.field.isolines {
            notes.line(Purpose::ColorBar, across(scale.isoline(number), left, left + TICK * mm));
        }
    }
    let [low, high] = scale.range;
    for (value, text) in ticks {
        let tick = across((value - low) / (high - low), right, right + TICK * mm);
        notes.line(Purpose::ColorBar, tick);
        notes.text(&text, tick[1] + DVec2::X * TICK * mm, Anchor::Start, size);
    }
    notes.text(title, DVec2::new(left, level(1.0) - 1.3 * TEXT * mm), Anchor::Start, TEXT);
}

/// The multiples within a range of 1, 2, 2.5 or 5 times a power of ten, at most `most` steps of
/// them, each with its text.
fn ticks([low, high]: [f64; 2], most: f64) -> Vec<(f64, String)> {
    let least = (high - low) / most;
    let power = least.log10().floor() as i32;
    let unit = 10f64.powi(power - 1);
    let tenths =
        [10.0, 20.0, 25.0, 50.0, 100.0].into_iter().find(|it| it * unit >= least).unwrap_or(100.0);
    let last_digit = power + i32::from(tenths == 100.0) - i32::from(tenths == 25.0);
    let largest = low.abs().max(high.abs()).log10().floor() as i32;
    let text = |value: f64| match largest {
        -4..6 => format!("{value:.*}", (-last_digit).max(0) as usize),
        _ if value == 0.0 => "0".into(),
        _ => {
            let digits = (value.abs().log10() + 1e-9).floor() as i32 - last_digit;
            format!("{value:.*e}", digits.max(0) as usize)
        }
    };
    let (step, slack) = (tenths * unit, 1e-6);
    let (first, last) = ((low / step - slack).ceil(), (high / step + slack).floor());
    let values = (0..=most as u32).map(|i| first + f64::from(i)).filter(|&it| it <= last);
    values.map(|it| it * step + 0.0).map(|value| (value, text(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_have_no_more_digits_than_tell_them_apart() {
        for (range, expected) in [
            ([0.0, 1.0], "0.0 0.2 0.4 0.6 0.8 1.0"),
            ([-0.93, 0.97], "-0.75 -0.50 -0.25 0.00 0.25 0.50 0.75"),
            ([101_310.0, 101_372.0], "101310 101320 101330 101340 101350 101360 101370"),
            ([0.0, 2.1e8], "0 5e7 1.0e8 1.5e8 2.0e8"),
            ([1e-7, 4.2e-7], "1.0e-7 1.5e-7 2.0e-7 2.5e-7 3.0e-7 3.5e-7 4.0e-7"),
        ] {
            let texts: Vec<_> = ticks(range, 8.0).into_iter().map(|tick| tick.1).collect();
            assert_eq!(texts.join(" "), expected);
        }
    }
}
