//! The names of parts, in a column on each side of a view, with leaders that do not cross.

use glam::DVec2;

use super::marks::{Notes, Purpose, TEXT};
use crate::compose::Landmark;
use crate::drawing::{Anchor, text_width};
use crate::geom::{Rect, distance_to_segment};
use crate::view::View;

/// In millimetres: from the drawing to where leaders bend, and from there to the text.
const STANDOFF: f64 = 5.0;
const SHELF: f64 = 3.0;
/// From one name to the next, in font sizes.
const PITCH: f64 = 1.6;
/// Names shrink to this font size before the smallest parts go without.
const SMALLEST: f64 = 1.8;
/// Names are never packed into less height than this, in millimetres.
const LEAST_HEIGHT: f64 = 40.0;
/// The slopes that leaders are tried at, until they pass this far from the ends of others. A
/// slanted leader is not mistaken for a line of the model.
const SLANTS: [f64; 5] = [0.3, 0.5, 0.15, 0.8, -0.2];
const CLEAR: f64 = 2.0;
/// The most characters of a name that are shown.
const LONGEST_NAME: usize = 40;

struct Label {
    name: String,
    point: DVec2,
}

/// Where a leader bends toward its name, and its label.
type Leader<'a> = (DVec2, &'a Label);

/// Draws the labels of `landmarks`, largest first, beside `drawing` and on the page.
pub fn draw(landmarks: &[Landmark], view: &View, drawing: Rect, notes: &mut Notes) {
    let mm = notes.mm;
    let page = view.placement.window.grown(-TEXT * mm);
    let reach = (drawing.size().y / 2.0).max(LEAST_HEIGHT / 2.0 * mm) + TEXT * mm;
    let top = (drawing.centre().y - reach).max(page.min.y);
    let bottom = (drawing.centre().y + reach).min(page.max.y).max(top);
    let rows = ((bottom - top) / (SMALLEST * PITCH * mm)) as usize + 1;

    let label = |Landmark { name, point, .. }: &Landmark| Label {
        name: shortened(name, LONGEST_NAME),
        point: view.on_page(*point),
    };
    let mut labels: Vec<Label> = landmarks.iter().take(2 * rows).map(label).collect();
    labels.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
    // Leaders stay on their own side of the split, and so cannot cross those of the other.
    let nearer_left = labels.partition_point(|label| label.point.x < drawing.centre().x);
    let even = labels.len().div_ceil(2);
    let most = even.max(((bottom - top) / (TEXT * PITCH * mm)) as usize);
    let split = nearer_left.clamp(labels.len().saturating_sub(most), most);
    let size = TEXT.min((bottom - top) / (even.max(2) - 1) as f64 / PITCH / mm).max(SMALLEST);

    let (left, right) = labels.split_at_mut(split);
    for (labels, side, anchor) in [(left, -1.0, Anchor::End), (right, 1.0, Anchor::Start)] {
        let widest = labels.iter().map(|it| text_width(&it.name, size)).fold(0.0, f64::max);
        let needed = (widest + SHELF + 1.0) * mm;
        let x = match anchor {
            Anchor::End => (drawing.min.x - STANDOFF * mm).max(page.min.x + needed),
            _ => (drawing.max.x + STANDOFF * mm).min(page.max.x - needed),
        };
        labels.sort_by(|a, b| a.point.y.total_cmp(&b.point.y));
        let leaders = |slant: f64| {
            let slanted = |Label { point, .. }: &Label| {
                point.y + slant * (point.x - x).abs() * (point.y - drawing.centre().y - mm).signum()
            };
            let heights = spread(labels.iter().map(slanted), size * PITCH * mm, [top, bottom]);
            let bends = heights.into_iter().map(|y| DVec2::new(x, y));
            let mut leaders: Vec<Leader> = bends.zip(&*labels).collect();
            untangle(&mut leaders);
            (clearance(&leaders).min(CLEAR * mm), leaders)
        };
        let clearer = |best: (f64, _), next: (f64, _)| if next.0 > best.0 { next } else { best };
        let (_, leaders) = SLANTS.into_iter().map(leaders).reduce(clearer).unwrap_or_default();
        for (bend, Label { name, point }) in leaders {
            notes.line(Purpose::Leaders, [bend + DVec2::X * side * SHELF * mm, bend, *point]);
            for radius in [0.15, 0.35] {
                notes.circle(Purpose::Leaders, *point, radius * mm);
            }
            notes.text(name, bend + DVec2::X * side * (SHELF + 1.0) * mm, anchor, size);
        }
    }
}

/// The most millimetres that a column with any of these names takes.
pub fn column_width(names: &[String]) -> f64 {
    let widths = names.iter().map(|name| text_width(&shortened(name, LONGEST_NAME), TEXT));
    STANDOFF + SHELF + 1.0 + widths.fold(0.0, f64::max)
}

/// `text`, or as much of it as leaves room for an ellipsis within `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.into();
    }
    text.chars().take(most - 3).chain("...".chars()).collect()
}

/// Heights near those wished for, in order, at least `pitch` apart and within the limits.
fn spread(wished: impl Iterator<Item = f64>, pitch: f64, [top, bottom]: [f64; 2]) -> Vec<f64> {
    let mut heights: Vec<f64> = wished.collect();
    let mut least = top;
    for height in &mut heights {
        *height = height.max(least);
        least = *height + pitch;
    }
    let mut most = bottom;
    for height in heights.iter_mut().rev() {
        *height = height.min(most);
        most = *height - pitch;
    }
    heights
}

/// Swaps labels until no swap shortens the leaders. Two that cross are always shorter swapped.
fn untangle(leaders: &mut [Leader]) {
    let mut swapped = true;
    while std::mem::take(&mut swapped) {
        for (a, b) in (0..leaders.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let length =
                |bend: usize, label: usize| leaders[bend].0.distance(leaders[label].1.point);
            if length(a, b) + length(b, a) < length(a, a) + length(b, b) - 1e-6 {
                (leaders[a].1, leaders[b].1) = (leaders[b].1, leaders[a].1);
                swapped = true;
            }
        }
    }
}

/// How close any leader comes to the end of another.
fn clearance(leaders: &[Leader]) -> f64 {
    let gaps = leaders.iter().flat_map(|&(bend, own)| {
        let others = leaders.iter().filter(move |other| other.0 != bend);
        others.map(move |(_, other)| distance_to_segment(other.point, [bend, own.point]))
    });
    gaps.fold(f64::INFINITY, f64::min)
}
