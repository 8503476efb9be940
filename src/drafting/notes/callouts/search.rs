//! Finds the shortest leaders that lead to free paper and cross the least.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::compose::PartMap;
use crate::drafting::notes::marks::Obstacles;
use crate::geom::Rect;
use crate::geom::convex::positive_span;

/// The directions tried. None is level or upright, where it would be taken for a line of the model.
const DIRECTIONS: u32 = 24;
/// In millimetres: the shortest leader, the step by which it grows, how far it may go on beyond the
/// model, and the paper left around a note.
const SHORTEST: f64 = 5.0;
const STEP: f64 = 0.7;
const FARTHEST: f64 = 60.0;
const CLEAR: f64 = 1.2;
/// What a millimetre across another part costs, and the crossing of a note, in millimetres of leader.
const OVER_PART: f64 = 6.0;
const OVER_NOTE: f64 = 150.0;
/// Up to so many callouts, each is placed again once all the others stand.
const FEW: usize = 40;

/// From the spot on the model to the note, in the coordinates of the map.
pub type Leader = [DVec2; 2];

/// The shape of a note, in millimetres.
#[derive(Clone, Copy)]
pub enum Outline {
    /// With this radius.
    Circle(f64),
    /// With this half size.
    Text(DVec2),
}

impl Outline {
    /// The room that it takes at the end of a leader on the page.
    pub fn around(self, [spot, end]: [DVec2; 2], mm: f64) -> Rect {
        let way = (end - spot).normalize_or(DVec2::X);
        let (half, shift) = match self {
            Self::Circle(radius) => (DVec2::splat(radius), way),
            Self::Text(half) if way.x.abs() < 0.5 => (half, DVec2::Y * way.y.signum()),
            Self::Text(half) => (half, DVec2::new(way.x.signum(), 0.6 * way.y)),
        };
        let centre = end + shift * half * mm;
        Rect { min: centre - half * mm, max: centre + half * mm }
    }
}

/// A note that needs a place.
pub struct Request {
    /// Where its leader may begin, on the map.
    pub spots: Vec<DVec2>,
    /// The key of the part that its leader may cross at no cost.
    pub own: Option<u32>,
    pub outline: Outline,
}

/// A map on a page.
pub struct Search<'a> {
    pub map: &'a PartMap,
    pub scale: f64,
    pub origin: DVec2,
    /// What notes must stay within.
    pub window: Option<Rect>,
    pub mm: f64,
}

/// A leader on the page, and the room of its note.
type Placed = ([DVec2; 2], Rect);

impl Search<'_> {
    /// A leader for each request whose spots are on the page.
    pub fn arrange(&self, requests: &[&Request], mut fixed: Obstacles) -> Vec<Option<Leader>> {
        let points = requests.iter().filter(|request| request.own.is_none());
        fixed.faint.extend(points.map(|request| [self.on_page(request.spots[0]); 2]));
        // Those with the least choice go first.
        let mut order = Vec::from_iter(0..requests.len());
        order.sort_by_key(|&index| requests[index].spots.len());
        let mut placed: Vec<Option<Placed>> = vec![None; requests.len()];
        for _ in 0..if requests.len() <= FEW { 2 } else { 1 } {
            for &index in &order {
                placed[index] = None;
                let mut taken = fixed.clone();
                taken.lines.extend(placed.iter().flatten().map(|it| it.0));
                taken.texts.extend(placed.iter().flatten().map(|it| it.1));
                // Where the model fills the page a note stands on it, and at worst on another note.
                let tries = [(&taken, true), (&taken, false), (&Obstacles::default(), false)];
                placed[index] = (tries.into_iter())
                    .find_map(|(taken, off_model)| self.best(requests[index], taken, off_model));
            }
        }
        placed.into_iter().map(|it| Some(it?.0.map(|end| self.on_map(end)))).collect()
    }

    fn on_page(&self, point: DVec2) -> DVec2 {
        self.origin + point * self.scale
    }

    fn on_map(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.scale
    }

    fn best(&self, request: &Request, taken: &Obstacles, off_model: bool) -> Option<Placed> {
        let Self { map, mm, .. } = *self;
        let step = (STEP * mm).max(map.side * self.scale);
        let is_on_page = |room: Rect| self.window.is_none_or(|it| it.union(room) == it);
        let spots = request.spots.iter().map(|&spot| self.on_page(spot));
        let (mut least, mut best) = (f64::INFINITY, None);
        for spot in spots.filter(|&spot| is_on_page(Rect::around([spot]))) {
            for turn in (0..DIRECTIONS).map(|it| (f64::from(it) + 0.5) / f64::from(DIRECTIONS)) {
                let way = DVec2::from_angle(turn * TAU);
                // Of equals, one that leads up and aslant reads best.
                let mut cost = (1.0 - (2.0 * way.x * way.y).abs() + 0.3 * way.y) * mm;
                let (mut length, mut beyond) = (0.0, 0.0);
                while cost < least && beyond < FARTHEST * mm {
                    length += step;
                    let ends = [spot, spot + way * length];
                    let is_over = map.has_other(self.on_map(ends[1]), request.own);
                    // A point's leader has no part of its own to keep to.
                    cost += step
                        * if is_over && request.own.is_some() {
                            OVER_PART
                        } else if is_over {
                            1.5
                        } else {
                            1.0
                        };
                    let room = request.outline.around(ends, mm);
                    let padded = room.grown(CLEAR * mm);
                    let is_free = map.is_free(Rect {
                        min: self.on_map(padded.min),
                        max: self.on_map(padded.max),
                    });
                    beyond += if is_free || !off_model { step } else { 0.0 };
                    if length < SHORTEST * mm
                        || (off_model && !is_free)
                        || !is_on_page(room)
                        || taken.meet(padded)
                    {
                        continue;
                    }
                    cost += OVER_NOTE * mm * taken.crossings(ends, CLEAR * mm) as f64;
                    if cost < least {
                        (least, best) = (cost, Some((ends, room)));
                    }
                    break;
                }
            }
        }
        best
    }
}

impl Obstacles {
    fn meet(&self, room: Rect) -> bool {
        self.texts.iter().any(|text| text.meets(room))
            || self.lines.iter().chain(&self.faint).any(|&line| passes(line, room))
    }

    /// How many of them a leader crosses, or passes within `gap` of the start of.
    fn crossings(&self, leader @ [from, to]: [DVec2; 2], gap: f64) -> usize {
        let side = |[a, b]: [DVec2; 2], point: DVec2| (b - a).perp_dot(point - a);
        let crosses = |&&line: &&[DVec2; 2]| {
            side(leader, line[0]) * side(leader, line[1]) < 0.0
                && side(line, from) * side(line, to) < 0.0
                || passes(leader, Rect::around([line[0]]).grown(gap))
        };
        self.lines.iter().filter(crosses).count()
            + self.texts.iter().filter(|&&text| passes(leader, text)).count()
    }
}

/// Whether a segment has a point in a rectangle.
fn passes([from, to]: [DVec2; 2], rect: Rect) -> bool {
    let within =
        |at: DVec2| [at.x - rect.min.x, at.y - rect.min.y, rect.max.x - at.x, rect.max.y - at.y];
    rect.meets(Rect::around([from, to])) && {
        let sides = within(from).into_iter().zip(within(to));
        let [start, end] = sides.fold([0.0, 1.0], |span, ends| positive_span(ends.into(), span));
        start < end
    }
}
