//! Takes the specks and whiskers off silhouettes.
//!
//! Where a mesh turns away from the eye it does so in a zigzag, and each bump nearby has a little
//! silhouette of its own. The outline against the page stays closed.

use glam::DVec2;
use smallvec::SmallVec;

use crate::geom::{Lists, PointTree, distance_to_segment};

/// In line widths: the shortest stroke that stands alone, the shortest that branches off another,
/// how near to another a branch may run, and the widest gap that is closed.
const SHORTEST: f64 = 12.0;
const SHORTEST_BRANCH: f64 = 6.0;
const NEAR: f64 = 2.0;
const GAP: f64 = 3.0;
/// A stroke that stands alone and is shorter than this is a speck, unless it is firm.
const SPECK: f64 = 4.0;
/// In pixels: how far from a line another may stray and still lie on it.
const ON_LINE: f64 = 0.05;
/// What is mostly shallow must be this long.
const SHORTEST_SHALLOW: f64 = 30.0;
/// A branch is a whisker if its tip is no farther from another line than this share of its length.
const WHISKER: f64 = 0.15;
/// How far that line is followed, in lengths of the branch, and in links.
const DETOUR: f64 = 1.5;
const MOST_LINKS: usize = 64;
const ROUNDS: usize = 16;

/// How firmly a line is held to be one of the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// It is always drawn.
    Firm,
    /// It has the bare page on one side, and goes only where it repeats another.
    Outline,
    /// It is a designed silhouette or an organic intersection, and goes only as a whisker or a speck.
    Round,
    /// It is of an organic surface, and goes if it is short too.
    Freehand,
    /// It is short and has a surface close behind it, as a bump of a rough scan does.
    Shallow,
    /// It is only the facets that turn away there, so it goes wherever it has a free end.
    Doubtful,
}

/// Links between points, of which some are cut away.
pub struct Pruning<'a> {
    points: &'a [DVec2],
    width: f64,
    pub links: Vec<([u32; 2], Hold)>,
    pub kept: Vec<bool>,
    /// For each link that was added to close a gap, one that it goes on from.
    pub bridges: Vec<usize>,
    at: Lists<u32>,
}

impl<'a> Pruning<'a> {
    /// Prunes links that are drawn with a pen of this `width`.
    pub fn new(links: Vec<([u32; 2], Hold)>, points: &'a [DVec2], width: f64) -> Self {
        let kept = vec![true; links.len()];
        let mut pruning =
            Self { points, width, links, kept, bridges: Vec::new(), at: Lists::default() };
        if pruning.links.iter().any(|link| link.1 != Hold::Firm) {
            pruning.index();
            // Each kind of cut leaves work for the other.
            for _ in 0..3 {
                pruning.cut_rungs();
                pruning.cut_branches(false);
            }
            pruning.close_gaps();
            pruning.cut_rungs();
            pruning.cut_branches(true);
        }
        pruning
    }

    fn index(&mut self) {
        let ends =
            self.links.iter().zip(0..).flat_map(|((ends, _), link)| ends.map(|end| (end, link)));
        self.at = Lists::grouped(self.points.len(), ends);
    }

    fn exits(&self, point: u32) -> impl Iterator<Item = usize> {
        self.at[point as usize].iter().map(|&link| link as usize).filter(|&link| self.kept[link])
    }

    fn beyond(&self, link: usize, point: u32) -> u32 {
        let [a, b] = self.links[link].0;
        if a == point { b } else { a }
    }

    fn place(&self, point: u32) -> DVec2 {
        self.points[point as usize]
    }

    /// The free ends of links that are not firm, each with its link.
    fn tips(&self) -> impl Iterator<Item = (u32, usize)> {
        let loose = (0..self.links.len())
            .filter(|&link| self.kept[link] && self.links[link].1 != Hold::Firm);
        loose
            .flat_map(|link| self.links[link].0.map(|end| (end, link)))
            .filter(|&(end, _)| self.exits(end).nth(1).is_none())
    }

    /// Whether two links that meet stand or fall together.
    fn goes_on(&self, link: usize, other: usize) -> bool {
        let [own, next] = [link, other].map(|link| self.links[link].1);
        next != Hold::Firm && (own == Hold::Outline) == (next == Hold::Outline)
    }

    /// The links from a point as far as a fork, a link that does not go on from them, a tip or that point; where they end; and their length.
    fn branch(&self, (mut point, mut link): (u32, usize)) -> (SmallVec<[usize; 8]>, u32, f64) {
        let (mut links, mut length) = (SmallVec::new(), 0.0);
        loop {
            let next = self.beyond(link, point);
            length += self.place(point).distance(self.place(next));
            links.push(link);
            let mut others = self.exits(next).filter(|&other| other != link);
            match (others.next(), others.next()) {
                (Some(other), None) if self.goes_on(link, other) && other != links[0] => {
                    (point, link) = (next, other)
                }
                _ => return (links, next, length),
            }
        }
    }

    /// Cuts short and doubtful branches and whiskers, and short strokes that stand `alone` too.
    fn cut_branches(&mut self, alone: bool) {
        for _ in 0..ROUNDS {
            let mut tips: Vec<_> = self.tips().map(|tip| (self.branch(tip).2, tip)).collect();
            // Cutting the shortest at a fork makes one long branch of the other two.
            tips.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut changed = false;
            for (_, tip) in tips {
                if !self.kept[tip.1] {
                    continue;
                }
                let (links, root, length) = self.branch(tip);
                let is_alone = self.exits(root).nth(1).is_none();
                let spare = (alone || !is_alone) && self.is_spare(root, &links, length, is_alone);
                let doubtful =
                    links.iter().take_while(|&&link| self.links[link].1 == Hold::Doubtful).count();
                for &link in &links[..if spare { links.len() } else { doubtful }] {
                    (self.kept[link], changed) = (false, true);
                }
            }
            if !changed {
                break;
            }
        }
    }

    /// Whether the picture can do without a branch, whose `links` run from a tip to its `root`.
    fn is_spare(&self, root: u32, links: &[usize], length: f64, is_alone: bool) -> bool {
        let freehand = self.is_freehand(links);
        if self.links[links[0]].1 == Hold::Outline {
            !is_alone && self.is_repeat(root, links, length)
        } else if self.is_shingle(links, length, SHORTEST_SHALLOW) {
            true
        } else if is_alone {
            length < self.width * if freehand { SHORTEST } else { SPECK }
        } else {
            (freehand && length < SHORTEST_BRANCH * self.width)
                || self.is_whisker(root, links, length)
        }
    }

    fn is_freehand(&self, links: &[usize]) -> bool {
        links.iter().all(|&link| self.links[link].1 >= Hold::Freehand)
    }

    fn shallow_length(&self, links: &[usize]) -> f64 {
        let shallow = links.iter().map(|&link| self.links[link]).filter(|it| it.1 >= Hold::Shallow);
        shallow.map(|([a, b], _)| self.place(a).distance(self.place(b))).sum()
    }

    /// Whether a run of this `length` is the rim of a bump that hides little, and under the `shortest`.
    fn is_shingle(&self, links: &[usize], length: f64, shortest: f64) -> bool {
        length < shortest * self.width
            && self.is_freehand(links)
            && self.shallow_length(links) > 0.75 * length
    }

    /// Cuts the shingles among rings and runs from fork to fork, and one side of each sliver.
    fn cut_rungs(&mut self) {
        let (mut seen, mut shingles) = (vec![false; self.links.len()], Vec::new());
        for link in 0..self.links.len() {
            if seen[link]
                || !self.kept[link]
                || matches!(self.links[link].1, Hold::Firm | Hold::Round)
            {
                continue;
            }
            let (back, start, _) = self.branch((self.links[link].0[0], link));
            let (links, end, length) = self.branch((start, back[back.len() - 1]));
            links.iter().for_each(|&link| seen[link] = true);
            if [start, end].iter().any(|&point| self.exits(point).nth(1).is_none()) {
                continue;
            }
            let last = links[links.len() - 1];
            // With no free end to show for it, a line must be twice as long to count.
            if self.is_shingle(&links, length, 2.0 * SHORTEST_SHALLOW) {
                // All at once, or those that are left would join up into long ones.
                shingles.extend(links);
            } else if length < SHORTEST * self.width
                && (self.is_freehand(&links)
                    || (self.links[link].1 == Hold::Outline && self.is_repeat(end, &links, length)))
                && (end == start || self.leads_to(end, last, length, |it| it[1] == start))
            {
                links.iter().for_each(|&link| self.kept[link] = false);
            }
        }
        shingles.into_iter().for_each(|link| self.kept[link] = false);
    }

    /// Whether a branch of this `length` runs beside another line from its `root`.
    fn is_whisker(&self, root: u32, links: &[usize], length: f64) -> bool {
        let near = (WHISKER * length).clamp(NEAR * self.width, 5.0 * NEAR * self.width);
        self.runs_beside(root, links, length, near.min(0.5 * length))
    }

    /// Whether a short run of the outline only repeats another line from its `root`.
    fn is_repeat(&self, root: u32, links: &[usize], length: f64) -> bool {
        length < SHORTEST * self.width && self.runs_beside(root, links, length, ON_LINE)
    }

    /// Whether the start and the middle of a run are `near` another line from its `root`.
    fn runs_beside(&self, root: u32, links: &[usize], length: f64, near: f64) -> bool {
        [0, links.len() / 2].into_iter().all(|index| {
            let [a, b] = self.links[links[index]].0.map(|end| self.place(end));
            [a, a.midpoint(b), b].into_iter().all(|at| {
                self.leads_to(root, links[links.len() - 1], length, |ends| {
                    distance_to_segment(at, ends.map(|it| self.place(it))) < near
                })
            })
        })
    }

    /// Whether a `sought` link lies within about this `length` of `root`, not by way of `last`.
    /// Only the outline can stand in for the outline.
    fn leads_to(
        &self,
        root: u32,
        last: usize,
        length: f64,
        sought: impl Fn([u32; 2]) -> bool,
    ) -> bool {
        let weakest =
            if self.links[last].1 == Hold::Outline { Hold::Outline } else { Hold::Doubtful };
        let mut reached: SmallVec<[(usize, u32, f64); 16]> = smallvec::smallvec![(last, root, 0.0)];
        for visited in 0..MOST_LINKS {
            let Some(&(from, point, gone)) = reached.get(visited) else { break };
            let onward = |&link: &usize| {
                link != from
                    && link != last
                    && gone < DETOUR * length + NEAR * self.width
                    && self.links[link].1 <= weakest
            };
            for link in self.exits(point).filter(onward).take(8) {
                let next = self.beyond(link, point);
                let way = gone + self.place(point).distance(self.place(next));
                if sought([point, next]) {
                    return true;
                }
                reached.push((link, next, way));
            }
        }
        false
    }

    /// Joins tips of organic lines that nearly meet head on, or all but touch.
    fn close_gaps(&mut self) {
        let tips: Vec<_> = self.tips().filter(|tip| self.links[tip.1].1 != Hold::Round).collect();
        let outward = |&(point, link): &(u32, usize)| {
            (self.place(point) - self.place(self.beyond(link, point))).normalize_or_zero()
        };
        let tree = PointTree::new(tips.iter().map(|tip| self.place(tip.0)));
        let (mut taken, mut bridges) = (vec![false; tips.len()], Vec::new());
        for (own, tip) in tips.iter().enumerate() {
            let (here, mut best) = (self.place(tip.0), (GAP * self.width, None));
            tree.along([here; 2], best.0, |other, there| {
                let (other, gap) = (other as usize, there - here);
                let facing = outward(tip).dot(outward(&tips[other])) < -0.5
                    && gap.dot(outward(tip)) > -0.5 * self.width;
                if !taken[own]
                    && !taken[other]
                    && (facing || gap.length() < 2.0 * ON_LINE)
                    && tips[other].1 != tip.1
                    && gap.length() < best.0
                {
                    best = (gap.length(), Some(other));
                }
            });
            if let Some(other) = best.1 {
                (taken[own], taken[other]) = (true, true);
                bridges.push(([tip.0, tips[other].0], tip.1));
            }
        }
        for (ends, from) in bridges {
            self.links.push((ends, self.links[from].1.min(Hold::Freehand)));
            self.kept.push(true);
            self.bridges.push(from);
        }
        self.index();
    }
}
