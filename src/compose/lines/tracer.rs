//! The lines of a body, cut into stretches that are seen, faded and hidden.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::backing::Backing;
use super::candidates::{Candidate, of_faces, of_polylines};
use super::kinds::kinds_among;
use super::network::{Ink, Network, Stroke};
use super::prune::Hold;
use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::edges::{Edge, Edges};
use crate::compose::occluder::{Occluder, Overpaint};
use crate::compose::style::Hidden;
use crate::geom::tolerance::GRID;
use crate::scene::Course;
use crate::visibility::{Contact, Spans, stretches};

/// The opacities that lines of and behind glass are drawn in. Each is a layer, so they are few.
const STRENGTHS: [f64; 5] = [1.0, 0.7, 0.45, 0.25, 0.12];
/// The lines of the clearest glass keep this much, so that it still has a shape.
const CLEAREST: f64 = 0.25;

/// What a stretch of line is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// One of the model's own, with the colour that was chosen for it.
    Polyline(Option<Color>),
    Edge(Edge),
    Hidden,
}

/// A stretch of a line that is all alike.
struct Stretch {
    ends: [DVec2; 2],
    /// With an index into [`STRENGTHS`].
    look: (Role, u8),
    part: u32,
    hold: Hold,
    course: Course,
}

/// Finds what is drawn of a body's lines.
pub struct Tracer<'a, 'b> {
    pub shown: &'a BodyView<'b>,
    pub above: &'a Overpaint<'a>,
    pub wanted: Edges,
    pub hidden: Hidden,
}

impl Tracer<'_, '_> {
    /// Adds the lines to a network. `ink` gives that of a role at an opacity.
    pub fn draw(
        &self,
        network: &mut Network,
        with_polylines: bool,
        ink: impl Fn(&mut Network, Role, f64) -> Ink,
    ) {
        let mut candidates = of_faces(self.shown, self.wanted, self.hidden == Hidden::Hide);
        if with_polylines {
            candidates.extend(of_polylines(self.shown));
        }
        if candidates.is_empty() {
            return;
        }
        let occluder = Occluder::of(self.shown);
        // An overlay is over the glass.
        let fades = with_polylines && self.shown.body.has_glass;
        if fades {
            self.shown.visibility();
        }
        let BodyView { body, view, style, .. } = self.shown;
        let rims = (style.draws_curves() && self.wanted.has_outline()).then(|| body.rims());
        let mut stretches: Vec<_> = (candidates.par_iter().with_max_len(256))
            .flat_map_iter(|line| self.stretches(&occluder, line, fades))
            .collect();
        let mut on_page = BTreeMap::new();
        for Stretch { course, .. } in &mut stretches {
            if let (Course::Rim(number), Some(rims)) = (*course, rims) {
                *course = *on_page.entry(number).or_insert_with(|| {
                    let rim =
                        rims.rim(number, |at| view.pose.toward_eye(at), view.pose.perspective);
                    rim.map_or(Course::Smooth, |rim| network.curves.course(rim, view))
                });
            }
        }
        let mut inks = BTreeMap::new();
        stretches.iter().for_each(|stretch| _ = inks.insert(stretch.look, None));
        for (&(role, strength), made) in &mut inks {
            *made = Some(ink(network, role, STRENGTHS[usize::from(strength)]));
        }
        let held = |Stretch { ends, look, part, hold, course }| {
            Some((Stroke { ends, ink: inks[&look]?, part }, hold, course))
        };
        network.add_held(stretches.into_iter().filter_map(held));
    }

    /// What a line stands for where it lies on these `contacts`.
    fn course(&self, line: &Candidate, contacts: &[Contact]) -> Course {
        let BodyView { body, style, .. } = self.shown;
        let of_crossing = |contact: &Contact| {
            let triangle =
                self.shown.visibility().projected.facets[contact.facet as usize].triangle as usize;
            Course::across(body.surfaces(), triangle)
        };
        match line.side {
            _ if !style.draws_curves() => Course::Straight,
            _ if line.kinds == Edges::NONE => Course::Given,
            Some(side) => body.rims().course(body, side),
            None => contacts.iter().map(of_crossing).min().unwrap_or(Course::Straight),
        }
    }

    /// What is drawn of one line.
    fn stretches(
        &self,
        occluder: &Occluder,
        line: &Candidate,
        fades: bool,
    ) -> SmallVec<[Stretch; 2]> {
        let (shown, mut found) = (self.shown, SmallVec::new());
        let flat = line.ends.map(DVec3::truncate);
        let length = flat[0].distance(flat[1]);
        if length < GRID {
            return found;
        }
        let behind = match line.kinds {
            _ if line.in_the_clear || self.hidden == Hidden::Show => Spans::default(),
            Edges::NONE => occluder.hides_loose(line.ends),
            _ => occluder.hides(line.ends),
        };
        if self.hidden == Hidden::Hide && behind.covers([0.0, 1.0]) {
            return found;
        }
        let backing = Backing::new(shown, line);
        let lost = self.above.spans(flat);
        let veiled = fades && !line.in_the_clear && self.hidden != Hidden::Show;
        let (veils, veil) =
            if veiled { Occluder::veils(shown, line.ends) } else { Default::default() };
        let in_outline = self.wanted.has_outline() && line.kinds.has_outline();
        let mut contacts =
            if in_outline { shown.visibility().contacts(line.ends) } else { Vec::new() };
        contacts.sort_by(|a, b| b.span[0].total_cmp(&a.span[0]));
        let spans = behind.iter().chain(lost.iter()).chain(veils.iter()).chain(backing.spans());
        let mut touching = SmallVec::<[Contact; 4]>::new();
        for span in stretches(spans.chain(contacts.iter().map(|contact| contact.span)), length) {
            let middle = (span[0] + span[1]) / 2.0;
            touching.extend(std::iter::from_fn(|| contacts.pop_if(|it| it.span[0] <= middle)));
            touching.retain(|contact| contact.span[1] > middle);
            let hidden = behind.covers([middle; 2]);
            if lost.covers([middle; 2]) || (hidden && self.hidden == Hidden::Hide) {
                continue;
            }
            let (role, hold) = if line.kinds == Edges::NONE {
                (Role::Polyline(line.color), Hold::Firm)
            } else {
                let kinds = kinds_among(
                    shown,
                    line.kinds,
                    line.side,
                    &touching,
                    hidden || self.hidden == Hidden::Show,
                );
                let Some(kind) = kinds.first_among(self.wanted) else { continue };
                let firm = self.wanted.has(Edge::Mesh) || kinds.has(Edge::Material);
                (Role::Edge(kind), if firm { Hold::Firm } else { backing.hold(middle) })
            };
            let through = if veils.covers([middle; 2]) { 1.0 - veil } else { 1.0 };
            let strength =
                if fades { strength(line.opacity.sqrt().max(CLEAREST) * through) } else { 0 };
            let look = (if hidden { Role::Hidden } else { role }, strength);
            let ends = span.map(|share| flat[0].lerp(flat[1], share));
            let course = self.course(line, &touching);
            match found.last_mut() {
                Some(Stretch { ends: [_, end], look: last, hold: last_hold, .. })
                    if (*last, *last_hold, *end) == (look, hold, ends[0]) =>
                {
                    *end = ends[1]
                }
                _ => found.push(Stretch { ends, look, part: line.part, hold, course }),
            }
        }
        found
    }
}

/// The index of the nearest of the [`STRENGTHS`].
fn strength(opacity: f64) -> u8 {
    STRENGTHS.windows(2).filter(|pair| opacity < pair[0].midpoint(pair[1])).count() as u8
}
