//! From loose segments to layers of long paths, with nothing drawn twice.

use glam::DVec2;
use rayon::prelude::*;

use super::chain::chain;
use super::curves::{Curves, Leeway};
use super::prune::{Hold, Pruning};
use super::tour;
use crate::compose::limits::MOST_GROUPS;
use crate::drawing::{Block, Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::tolerance::{CURVE_FIT, SAME_LINE};
use crate::geom::{Junctions, length};
use crate::model::Part;
use crate::scene::Course;

/// Hidden edges this close, in line widths, are one line: their dashes would fill each other's gaps.
const SAME_HIDDEN_LINE: f64 = 0.6;

/// A layer that segments can be drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(u32);

#[derive(Clone, Copy, PartialEq)]
struct Well {
    name: &'static str,
    block: Block,
    pen: Pen,
    hidden: bool,
}

/// A segment to be drawn.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub ends: [DVec2; 2],
    pub ink: Ink,
    /// The model's part, or any larger number for none.
    pub part: u32,
}

/// All lines of a picture.
pub struct Network<'a> {
    parts: &'a [Part],
    line_work: bool,
    line_width: f64,
    inks: Vec<Well>,
    strokes: Vec<(Stroke, Hold, Course)>,
    pub(super) curves: Curves,
}

/// A stretch between two junctions. Of those that coincide, the least is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    ends: [u32; 2],
    /// Links of different blocks may coincide, except in line work.
    block: Block,
    /// Whether it is hidden, and how faint.
    rank: (bool, u8),
    ink: u32,
    part: u32,
    hold: Hold,
    course: Course,
}

impl Link {
    fn is_curved(&self) -> bool {
        !matches!(self.course, Course::Given | Course::Straight)
    }
}

/// The least of each set of links that coincide.
fn distinct(mut links: Vec<Link>) -> Vec<Link> {
    links.par_sort_unstable();
    links.dedup_by(|link, kept| {
        let same = (link.ends, link.block) == (kept.ends, kept.block);
        if same && link.rank == kept.rank {
            kept.hold = kept.hold.min(link.hold);
            kept.course = kept.course.min(link.course);
        }
        same
    });
    links
}

impl<'a> Network<'a> {
    /// In `line_work`, lines run on across parts, and overlays do not draw a line again. Detail finer
    /// than the `line_width` is left out.
    pub fn new(parts: &'a [Part], line_work: bool, line_width: f64) -> Self {
        Self {
            parts,
            line_work,
            line_width,
            inks: Vec::new(),
            strokes: Vec::new(),
            curves: Curves::default(),
        }
    }

    /// Where lines coincide, a stronger ink wins over a fainter, and then the first that was made.
    pub fn ink(&mut self, name: &'static str, block: Block, pen: Pen) -> Ink {
        self.well(Well { name, block, pen, hidden: false })
    }

    /// An ink that gives way to all others.
    pub fn hidden_ink(&mut self, name: &'static str, block: Block, pen: Pen) -> Ink {
        self.well(Well { name, block, pen, hidden: true })
    }

    fn well(&mut self, well: Well) -> Ink {
        let index = self.inks.iter().take_while(|&&other| other != well).count();
        self.inks.extend((index == self.inks.len()).then_some(well));
        Ink(index as u32)
    }

    /// Adds segments that are always drawn.
    pub fn add(&mut self, strokes: Vec<Stroke>) {
        self.add_held(strokes.into_iter().map(|stroke| (stroke, Hold::Firm, Course::Straight)));
    }

    pub fn add_held(&mut self, strokes: impl Iterator<Item = (Stroke, Hold, Course)>) {
        self.strokes.extend(strokes);
    }

    /// One layer for each ink that was used, hidden and faint lines under the others.
    pub fn layers(self) -> Vec<Layer> {
        let is_hidden_edge = |well: &Well| well.hidden && well.block < Block::Wireframe;
        let mut layers = Vec::new();
        if self.inks.iter().any(is_hidden_edge) {
            let reach = SAME_HIDDEN_LINE * self.line_width;
            layers = self.drawn(reach, |well| well.block < Block::Wireframe, is_hidden_edge);
        }
        layers.extend(self.drawn(SAME_LINE, |well| !is_hidden_edge(well), |_| true));
        layers
    }

    /// The layers of the inks that are `wanted`, less what the others that `count` draw within `reach`.
    fn drawn(
        &self,
        reach: f64,
        count: impl Fn(&Well) -> bool + Sync,
        wanted: impl Fn(&Well) -> bool,
    ) -> Vec<Layer> {
        let strokes: Vec<_> =
            self.strokes.iter().filter(|it| count(&self.inks[it.0.ink.0 as usize])).collect();
        let junctions = Junctions::new(strokes.iter().map(|it| it.0.ends), reach);
        let mut links = self.pruned(self.links(&strokes, &junctions), &junctions.points);
        let mut points = junctions.points;
        let mut degree = Vec::new();
        if links.iter().any(Link::is_curved) {
            (links, points) = self.settled(links, &points, reach);
            degree.resize(points.len(), 0_u8);
            for end in links.iter().flat_map(|link| link.ends) {
                degree[end as usize] = degree[end as usize].saturating_add(1);
            }
        }
        links.retain(|link| wanted(&self.inks[link.ink as usize]));
        links.par_sort_by_key(|link| (std::cmp::Reverse(link.rank), link.ink, link.part));
        let group = |links: &[Link]| {
            let straight = (reach / 2.0).max(2.0 * SAME_LINE);
            // What is left of a line that was mostly merged with another would be a dot.
            let shortest = 3.0 * reach;
            let lines = if links.iter().any(Link::is_curved) {
                let chords = Vec::from_iter(links.iter().map(|link| (link.ends, link.course)));
                let smooth = straight.max(CURVE_FIT * self.inks[links[0].ink as usize].pen.width);
                self.curves.paths(&chords, &points, &degree, Leeway { straight, smooth }, shortest)
            } else {
                let lines =
                    chain(&Vec::from_iter(links.iter().map(|link| link.ends)), &points, straight);
                let lines = lines.iter().filter(|line| length(line) > shortest);
                tour::order(lines.map(<[_]>::to_vec).collect()).into()
            };
            StrokeGroup {
                name: self
                    .parts
                    .get(links[0].part as usize)
                    .map(|part| part.name.clone())
                    .unwrap_or_default(),
                lines,
            }
        };
        (links.par_chunk_by(|a, b| a.ink == b.ink))
            .map(|links| {
                let Well { name, block, pen, .. } = self.inks[links[0].ink as usize];
                let groups = links.par_chunk_by(|a, b| a.part == b.part).map(group).collect();
                Layer { name: name.into(), block, marks: Marks::Strokes(Strokes { pen, groups }) }
            })
            .collect()
    }

    /// Every stretch between junctions, once.
    fn links(&self, strokes: &[&(Stroke, Hold, Course)], junctions: &Junctions) -> Vec<Link> {
        let by_part = !self.line_work && self.parts.len() <= MOST_GROUPS;
        let links = (strokes.par_iter().enumerate())
            .flat_map_iter(|(index, &&(Stroke { ink: Ink(ink), part, .. }, hold, course))| {
                let Well { block, pen, hidden, .. } = self.inks[ink as usize];
                let route = junctions.route(index);
                (1..route.len()).map(move |stop| Link {
                    ends: [route[stop - 1].min(route[stop]), route[stop - 1].max(route[stop])],
                    block: if self.line_work { Block::Model } else { block },
                    rank: (hidden, (255.0 * (1.0 - pen.opacity)) as u8),
                    ink,
                    // A run of dashes must not begin afresh with each part.
                    part: if by_part && !hidden { part } else { u32::MAX },
                    hold,
                    course,
                })
            })
            .collect();
        distinct(links)
    }

    /// The links and their `points`, with chords moved onto their ellipses and again each stretch once.
    fn settled(
        &self,
        mut links: Vec<Link>,
        points: &[DVec2],
        reach: f64,
    ) -> (Vec<Link>, Vec<DVec2>) {
        // The two sides of so thin an ellipse have been merged.
        let is_thin =
            |link: &Link| self.curves.ellipse(link.course).is_some_and(|it| it.radii.y < reach);
        links
            .iter_mut()
            .filter(|link| is_thin(link))
            .for_each(|link| link.course = Course::Straight);
        let chords = Vec::from_iter(links.iter().map(|link| (link.ends, link.course)));
        let points = self.curves.settled(points, &chords, reach);
        let piece =
            |(link, [a, b]): (usize, [u32; 2])| Link { ends: [a.min(b), a.max(b)], ..links[link] };
        (distinct(self.curves.divided(&points, &chords).into_iter().map(piece).collect()), points)
    }

    fn pruned(&self, mut links: Vec<Link>, points: &[DVec2]) -> Vec<Link> {
        let pruning = Pruning::new(
            links.iter().map(|it| (it.ends, it.hold)).collect(),
            points,
            self.line_width,
        );
        for &from in &pruning.bridges {
            links.push(Link { ends: pruning.links[links.len()].0, ..links[from] });
        }
        links
            .into_iter()
            .zip(pruning.kept)
            .filter_map(|(link, kept)| kept.then_some(link))
            .collect()
    }
}
