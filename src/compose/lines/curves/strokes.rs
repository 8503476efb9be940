//! Joins chords into paths, in the order in which a pen takes them.

use glam::DVec2;

use super::settle::Chord;
use super::{Curves, Leeway, Step};
use crate::compose::lines::{chain, tour};
use crate::drawing::Paths;
use crate::geom::Lists;
use crate::scene::Course;

impl Curves {
    /// The paths along `chords` between `points`, but for those up to the `shortest`. Each point has
    /// its `degree`, which counts the chords of other pens too.
    pub fn paths(
        &self,
        chords: &[Chord],
        points: &[DVec2],
        degree: &[u8],
        leeway: Leeway,
        shortest: f64,
    ) -> Paths {
        let links = Vec::from_iter(chords.iter().map(|chord| chord.0));
        let junction = |exit: usize| links[exit / 2][exit % 2] as usize;
        let step = |exit: usize| Step {
            ends: [exit, exit ^ 1].map(|end| points[junction(end)]),
            course: chords[exit / 2].1,
            is_met: degree[junction(exit ^ 1)] > 2,
        };
        let together = |a: usize, b: usize| {
            matches!(chords[a].1, Course::Rim(_)) && chords[a].1 == chords[b].1
        };
        let mut walks = Lists::default();
        chain::walk(&links, points, together, |exits| {
            let steps = Vec::from_iter(exits.iter().map(|&exit| step(exit)));
            if steps.iter().map(|step| step.ends[0].distance(step.ends[1])).sum::<f64>() > shortest
            {
                let closed = steps[0].ends[0] == steps[steps.len() - 1].ends[1];
                let first = if closed { best_start(&steps) } else { 0 };
                walks.push(exits[first..].iter().chain(&exits[..first]).copied());
            }
        });
        let ends =
            |exits: &[usize]| [exits[0], exits[exits.len() - 1] ^ 1].map(|it| points[junction(it)]);
        let mut paths = Paths::default();
        for (walk, reversed) in tour::plan(&Vec::from_iter(walks.iter().map(ends))) {
            let mut steps =
                Vec::from_iter(walks[walk].iter().map(|exit| step(exit ^ usize::from(reversed))));
            if reversed {
                steps.reverse();
            }
            self.add_path(&steps, leeway, &mut paths);
        }
        paths
    }
}

/// The step at which a closed path splits no curve: where the course changes, and else the sharpest turn.
pub fn best_start(steps: &[Step]) -> usize {
    let heading = |step: &Step| (step.ends[1] - step.ends[0]).normalize_or_zero();
    let merit = |index: usize| {
        let (before, after) = (&steps[(index + steps.len() - 1) % steps.len()], &steps[index]);
        3.0 * f64::from(before.course != after.course) - heading(before).dot(heading(after))
    };
    (0..steps.len()).max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(0)
}
