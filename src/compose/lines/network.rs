//! From loose segments to layers of long polylines, with nothing drawn twice.

use glam::DVec2;
use rayon::prelude::*;

use super::tour;
use crate::compose::limits::MOST_GROUPS;
use crate::drawing::{Block, Dash, Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::tolerance::SAME_LINE;
use crate::geom::{Junctions, Lists, simplify_line};
use crate::model::Part;

/// The most exits of a junction among which the straightest is sought, so that the hub of a huge
/// fan does not take quadratic time.
const EXITS_TRIED: usize = 16;

/// A layer that segments can be drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(u8);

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
    inks: Vec<(&'static str, Block, Pen)>,
    strokes: Vec<Stroke>,
}

/// A stretch between two junctions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    ends: [u32; 2],
    /// Links of different blocks may coincide, except in line work.
    block: Block,
    broken: bool,
    ink: u8,
    part: u32,
}

impl<'a> Network<'a> {
    /// In `line_work`, lines run on across parts, and overlays do not draw a line again.
    pub fn new(parts: &'a [Part], line_work: bool) -> Self {
        Self { parts, line_work, inks: Vec::new(), strokes: Vec::new() }
    }

    /// Where lines coincide, a solid ink wins over a broken one, and then the first that was made.
    pub fn ink(&mut self, name: &'static str, block: Block, pen: Pen) -> Ink {
        let ink = (name, block, pen);
        if !self.inks.contains(&ink) {
            self.inks.push(ink);
        }
        Ink(self.inks.iter().take_while(|&&other| other != ink).count() as u8)
    }

    pub fn add(&mut self, mut strokes: Vec<Stroke>) {
        self.strokes.append(&mut strokes);
    }

    /// One layer for each ink that was used, broken lines under solid ones.
    pub fn layers(self) -> Vec<Layer> {
        let junctions = Junctions::new(self.strokes.iter().map(|stroke| stroke.ends), SAME_LINE);
        let mut links = self.links(&junctions);
        links.par_sort_by_key(|link| (!link.broken, link.ink, link.part));
        let group = |links: &[Link]| StrokeGroup {
            name: self
                .parts
                .get(links[0].part as usize)
                .map(|part| part.name.clone())
                .unwrap_or_default(),
            lines: tour::order(chain(links.iter().map(|link| link.ends), &junctions.points)).into(),
        };
        (links.par_chunk_by(|a, b| a.ink == b.ink))
            .map(|links| {
                let (name, block, pen) = self.inks[links[0].ink as usize];
                let groups = links.par_chunk_by(|a, b| a.part == b.part).map(group).collect();
                Layer { name: name.into(), block, marks: Marks::Strokes(Strokes { pen, groups }) }
            })
            .collect()
    }

    /// Every stretch between junctions, once.
    fn links(&self, junctions: &Junctions) -> Vec<Link> {
        let by_part = !self.line_work && self.parts.len() <= MOST_GROUPS;
        let mut links: Vec<Link> = (self.strokes.par_iter().enumerate())
            .flat_map_iter(|(index, &Stroke { ink: Ink(ink), part, .. })| {
                let (_, block, pen) = self.inks[ink as usize];
                let route = junctions.route(index);
                (1..route.len()).map(move |stop| Link {
                    ends: [route[stop - 1].min(route[stop]), route[stop - 1].max(route[stop])],
                    block: if self.line_work { Block::Model } else { block },
                    broken: pen.dash != Dash::Solid,
                    ink,
                    part: if by_part { part } else { u32::MAX },
                })
            })
            .collect();
        links.par_sort_unstable();
        links.dedup_by_key(|link| (link.ends, link.block));
        links
    }
}

/// Joins segments that meet end to end into polylines.
pub fn polylines(segments: &[[DVec2; 2]]) -> Lists<DVec2> {
    let junctions = Junctions::new(segments.iter().copied(), SAME_LINE);
    let links = (0..segments.len()).map(|segment| junctions.ends(segment));
    chain(links.filter(|[start, end]| start != end), &junctions.points)
}

/// Joins links between `points` into polylines that go as straight on as they can.
fn chain(links: impl Iterator<Item = [u32; 2]> + Clone, points: &[DVec2]) -> Lists<DVec2> {
    let mut junctions: Vec<u32> = links.clone().flatten().collect();
    junctions.sort_unstable();
    junctions.dedup();
    let local = |junction| junctions.partition_point(|&other| other < junction);
    let ends: Vec<[usize; 2]> = links.map(|link| link.map(local)).collect();
    let point = |junction: usize| points[junctions[junction] as usize];
    let numbered =
        ends.iter().enumerate().flat_map(|(link, ends)| ends.map(|end| (end as u32, link)));
    let mut exits: Lists<usize> = Lists::grouped(junctions.len(), numbered);
    // The unused exits of a junction stay at the start of its list.
    let mut left: Vec<usize> = exits.iter().map(<[usize]>::len).collect();

    let mut lines = Lists::default();
    let mut line = Vec::new();
    // A walk from an odd junction can only end at another, which gives the fewest lines.
    for only_odd in [true, false] {
        for start in 0..left.len() {
            while left[start] > 0 && (!only_odd || left[start] % 2 == 1) {
                let (mut here, mut heading) = (start, DVec2::ZERO);
                line.clear();
                line.push(point(here));
                loop {
                    let beyond = |link: usize| ends[link][0] + ends[link][1] - here;
                    let way =
                        |link| (link, (point(beyond(link)) - point(here)).normalize_or_zero());
                    let tried =
                        exits[here][..left[here]].iter().copied().take(EXITS_TRIED).map(way);
                    let straightest =
                        tried.max_by(|a, b| a.1.dot(heading).total_cmp(&b.1.dot(heading)));
                    let Some((link, way)) = straightest else { break };
                    (heading, here) = (way, beyond(link));
                    line.push(point(here));
                    for end in ends[link] {
                        let range = exits.range(end);
                        let unused = &mut exits.items_mut()[range][..left[end]];
                        left[end] -= 1;
                        unused.swap(
                            unused.iter().take_while(|&&other| other != link).count(),
                            left[end],
                        );
                    }
                }
                simplify_line(&mut line, 2.0 * SAME_LINE);
                lines.push(line.iter().copied());
            }
        }
    }
    lines
}
