//! The scale of a field's colours, beside a view.

use glam::DVec2;

use super::marks::{Notes, Purpose, TEXT};
use super::ticks::ticks;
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
