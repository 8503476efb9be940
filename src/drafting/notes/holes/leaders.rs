//! Text on a leader to a hole, placed clear of every line and of other text.

use glam::{DVec2, DVec3};

use super::clearance::{Clearance, Ink};
use crate::drafting::notes::marks::{ARROW, Notes, Purpose, TEXT};
use crate::drafting::notes::symbols;
use crate::geom::Rect;
use crate::view::View;

/// In millimetres: the size of a tag, the level end of a callout's leader, and the space around text.
const TAG: f64 = 2.8;
const SHOULDER: f64 = 2.5;
const SPACE: f64 = 0.5;
/// How far from its view a note may stand.
pub const FARTHEST: f64 = 110.0;
/// A tag that finds no place this near is left out, since the table says where its hole is.
const FARTHEST_TAG: f64 = 20.0;
/// What a leader pays to run over a cell of each kind, in millimetres of its length.
const TOLLS: [f64; 4] = [0.0, 0.5, 6.0, 500.0];
/// In font sizes.
const LINE: f64 = 1.45;
/// The slants of leaders in degrees, best first. None runs along a centre line.
const SLANTS: [f64; 5] = [45.0, 60.0, 30.0, 75.0, 15.0];

/// A callout, or a tag that stands for rows of the table.
pub struct Leader {
    pub lines: Vec<String>,
    pub is_tag: bool,
    /// The centre and radius of each circle that it may point to.
    pub targets: Vec<(DVec3, f64)>,
}

struct Place {
    cost: f64,
    /// The leader's tip and elbow.
    ends: [DVec2; 2],
    room: Rect,
}

impl Leader {
    /// Draws it where its leader is shortest, and `taken` grows least. A callout stays off the `drawing`.
    pub fn draw(
        &self,
        view: &View,
        drawing: Rect,
        taken: &mut Rect,
        map: &mut Clearance,
        notes: &mut Notes,
    ) {
        let mm = notes.mm;
        let (font, shoulder) = if self.is_tag { (TAG, 0.0) } else { (TEXT, SHOULDER) };
        let width = self.lines.iter().map(|line| symbols::width(line, font)).fold(0.0, f64::max);
        let size = DVec2::new(width, font * (1.0 + LINE * (self.lines.len() - 1) as f64)) * mm;
        let longest =
            if self.is_tag { FARTHEST_TAG } else { drawing.size().length() / mm + FARTHEST };
        let shortest = if self.is_tag { 1.5 } else { 2.0 * ARROW };
        let lengths = std::iter::successors(Some(shortest), |length| Some(length * 1.05 + 1.0));

        let mut best: Option<Place> = None;
        for length in lengths.take_while(|&length| length < longest) {
            if best.as_ref().is_some_and(|best| best.cost < length) {
                break;
            }
            let sides = [[1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(DVec2::from);
            let ways = SLANTS
                .iter()
                .flat_map(|slant| sides.map(|side| DVec2::from_angle(slant.to_radians()) * side));
            for (rank, way) in (0..).map(f64::from).zip(ways) {
                for &(centre, radius) in &self.targets {
                    let tip = view.on_page(centre) + way * radius * view.placement.scale;
                    let elbow = tip + way * length * mm;
                    let near = elbow
                        + DVec2::new(way.x.signum() * (shoulder + 2.0 * SPACE), -font / 2.0) * mm;
                    let room = Rect::around([near, near + size.with_x(size.x * way.x.signum())]);
                    let growth = (taken.union(room).size() - taken.size()).element_sum() / mm;
                    let mut cost = length + growth / 2.0 + rank / 10.0;
                    let beats =
                        |cost: f64| best.as_ref().is_none_or(|best| cost < best.cost - 1e-3);
                    let is_over = !self.is_tag && room.meets(drawing.grown(mm));
                    if !beats(cost) || is_over || !map.is_clear(room.grown(SPACE * mm)) {
                        continue;
                    }
                    let toll = |ink| TOLLS[ink as usize];
                    cost += map.under([tip + way * mm, elbow]).map(toll).sum::<f64>();
                    if beats(cost) {
                        best = Some(Place { cost, ends: [tip, elbow], room });
                    }
                }
            }
        }
        let best = best.filter(|best| !self.is_tag || best.cost < 4.0 * FARTHEST_TAG);
        let Some(Place { ends: [tip, elbow], room, .. }) = best else { return };
        let end = elbow + DVec2::X * (elbow.x - tip.x).signum() * shoulder * mm;
        if self.is_tag {
            notes.line(Purpose::HoleLeaders, [tip, elbow]);
        } else {
            notes.line(Purpose::HoleLeaders, [tip, elbow, end]);
            notes.arrowhead(Purpose::HoleLeaders, tip, (tip - elbow).normalize(), ARROW);
        }
        for (row, line) in (0..).map(f64::from).zip(&self.lines) {
            symbols::write(line, room.min + DVec2::Y * font * (0.5 + LINE * row) * mm, font, notes);
        }
        [[tip, elbow], [elbow, end]].into_iter().for_each(|ends| map.add_line(ends, Ink::Note));
        map.add_text(room.grown(SPACE * mm));
        *taken = taken.union(room);
    }
}
