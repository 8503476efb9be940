//! Merges the specks that grain leaves into the regions around them.

use super::grid::{Grid, channels};
use super::level::{Label, UNUSED};
use crate::color::Color;
use crate::geom::Sets;

/// A region is a speck if its area in pixels, times the square of its distance in colour from a
/// larger neighbour, is below this.
const FAINT: f64 = 2500.0;
/// Without grain, only what is left of a blend is a speck: no more texels than this.
const LEFT_OVER: usize = 6;

/// Texels of one label, side by side.
struct Run {
    y: i32,
    start: usize,
    end: usize,
    label: Label,
}

/// Gives each speck the label of its likest neighbour. A texel is `texel` pixels wide.
pub fn absorb(labels: &mut Grid<Label>, colors: &[Color], texel: f64, grainy: bool) {
    for _ in 0..if grainy { 2 } else { 1 } {
        let (runs, contacts) = runs(labels);
        let mut regions = Sets::new(runs.len());
        let label = |run: u32| runs[run as usize].label;
        for &[a, b] in contacts.iter().filter(|&&[a, b]| label(a) == label(b)) {
            regions.join(a as usize, b as usize);
        }
        let region: Vec<u32> = (0..runs.len()).map(|run| regions.root(run) as u32).collect();
        let mut areas = vec![0; runs.len()];
        runs.iter().zip(&region).for_each(|(run, &it)| areas[it as usize] += run.end - run.start);

        let mut likest = vec![(FAINT / texel.max(1.0).powi(2), UNUSED); runs.len()];
        for pair in contacts.iter().filter(|&&[a, b]| label(a) != label(b)) {
            let [a, b] = pair.map(|run| region[run as usize]).map(|it| (areas[it as usize], it));
            let ((area, small), (_, large)) = (a.min(b), a.max(b));
            let [own, other] = [small, large].map(|it| channels(colors[usize::from(label(it))]));
            let loss = area as f64 * f64::from(own.distance_squared(other));
            if loss < likest[small as usize].0 && (grainy || area <= LEFT_OVER) {
                likest[small as usize] = (loss, label(large));
            }
        }
        for (run, &region) in runs.iter().zip(&region) {
            if let (_, label @ 1..) = likest[region as usize] {
                labels.row_mut(run.y)[run.start..run.end].fill(label);
            }
        }
    }
}

/// The runs of used texels, and the pairs of them that touch.
fn runs(labels: &Grid<Label>) -> (Vec<Run>, Vec<[u32; 2]>) {
    let (mut runs, mut contacts, mut above) = (Vec::<Run>::new(), Vec::new(), 0..0);
    for y in 0..labels.size.y {
        let (first, mut end) = (runs.len(), 0);
        for same in labels.row(y).chunk_by(Label::eq) {
            let (start, index) = (end, runs.len());
            end += same.len();
            if same[0] == UNUSED {
                continue;
            }
            while !above.is_empty() && runs[above.start].end <= start {
                above.start += 1;
            }
            let over = above.clone().take_while(|&other| runs[other].start < end);
            let beside = (first..index).last().filter(|&other| runs[other].end == start);
            contacts.extend(over.chain(beside).map(|other| [other as u32, index as u32]));
            runs.push(Run { y, start, end, label: same[0] });
        }
        above = first..runs.len();
    }
    (runs, contacts)
}
