//! The visible region of every facet.
//!
//! Whole branches of the index are settled at once where a patch hides them, or where they are the
//! only patch in sight. Only the facets near contours and crossings are cut one by one.

mod rim;
mod subtract;

use glam::DVec2;
use rayon::prelude::*;

use crate::geom::convex::{Convex, intersect, is_convex, middle};
use crate::geom::{Lists, Rect};
use crate::view::{Facet, Projected};
use crate::visibility::Visibility;
use crate::visibility::bundle::Bundle;
use crate::visibility::index::{Branch, Probe};
use crate::visibility::order::{Order, Subject};
use crate::visibility::patch::Patch;

/// How far the hint is followed before the index is asked.
const HINT_STEPS: usize = 24;

/// How much of a facet is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// None of it.
    Hidden,
    /// The pieces that [`Seen`] lists for it.
    Partial,
    /// All of it.
    Whole,
}

/// What is foremost at each point of the page. The whole facets and the pieces do not overlap.
#[derive(Default)]
pub struct Seen {
    /// One for each facet.
    pub exposures: Vec<Exposure>,
    /// The convex pieces of the facets that are cut.
    pub pieces: Lists<DVec2>,
    /// The facet of each piece, in rising order.
    pub owners: Vec<u32>,
}

impl Seen {
    /// The exposure of each triangle of the mesh, or none if it has no facet.
    pub fn by_triangle(&self, projected: &Projected) -> Vec<Option<Exposure>> {
        let mut exposures = vec![None; projected.mesh.triangles.len()];
        for (facet, &exposure) in projected.facets.iter().zip(&self.exposures) {
            let known = &mut exposures[facet.triangle as usize];
            *known = Some(if known.is_none_or(|known| known == exposure) {
                exposure
            } else {
                Exposure::Partial
            });
        }
        exposures
    }

    /// The facets of which only pieces are seen.
    pub fn partial(&self) -> impl Iterator<Item = u32> {
        let numbered = self.exposures.iter().zip(0..);
        numbered.filter_map(|(&exposure, facet)| (exposure == Exposure::Partial).then_some(facet))
    }

    /// Gives `visit` each convex piece that is seen of a facet.
    pub fn pieces_of(&self, visibility: &Visibility, facet: u32, mut visit: impl FnMut(&[DVec2])) {
        match self.exposures[facet as usize] {
            Exposure::Hidden => {}
            Exposure::Whole => visit(&visibility.projected.outline(facet)),
            Exposure::Partial => {
                let first = self.owners.partition_point(|&owner| owner < facet);
                let count =
                    self.owners[first..].iter().take_while(|&&owner| owner == facet).count();
                (first..first + count).for_each(|piece| visit(&self.pieces[piece]));
            }
        }
    }
}

impl Visibility<'_> {
    /// Finds what is foremost everywhere. Where faces coincide, the later in the file is.
    pub fn faces(&self) -> Seen {
        let parts: Vec<Seen> = (self.index.tasks().into_par_iter().with_max_len(4))
            .map(|branch| {
                let mut solver = Solver::new(self);
                solver.settle(branch);
                solver.seen
            })
            .collect();
        let mut seen = Seen::default();
        for part in parts {
            seen.exposures.extend(part.exposures);
            seen.pieces.append(part.pieces);
            seen.owners.extend(part.owners);
        }
        debug_assert_eq!(seen.exposures.len(), self.projected.facets.len());
        debug_assert!(seen.pieces.iter().all(is_convex), "a piece is not convex");
        debug_assert!(seen.owners.len() == seen.pieces.len() && seen.owners.is_sorted());
        debug_assert!(
            seen.owners.chunk_by(u32::eq).map(|run| run[0]).eq(seen.partial()),
            "the facets with pieces are not the partial ones"
        );
        seen
    }
}

/// Settles the facets of one task, in order.
struct Solver<'a> {
    visibility: &'a Visibility<'a>,
    seen: Seen,
    patch: Patch,
    pending: Vec<Convex>,
    /// The last facet that hid something. What it did not hide, its neighbours likely do.
    hint: Option<u32>,
}

impl<'a> Solver<'a> {
    fn new(visibility: &'a Visibility<'a>) -> Self {
        let (seen, patch) = Default::default();
        Self { visibility, seen, patch, pending: Vec::new(), hint: None }
    }

    fn settle(&mut self, branch: Branch) {
        let facets = branch.facets();
        if let Some(exposure) = self.common_exposure(branch) {
            self.seen.exposures.extend(facets.map(|_| exposure));
        } else if let Some(node) = branch.node() {
            node.branches().for_each(|branch| self.settle(branch));
        } else {
            for facet in facets {
                let exposure = self.carve(facet);
                self.seen.exposures.push(exposure);
            }
        }
    }

    /// The exposure of all facets in a branch, if one patch decides it.
    fn common_exposure(&mut self, branch: Branch) -> Option<Exposure> {
        let bundle = Bundle::new(self.visibility, branch)?;
        match bundle.cover(self.hint_over(bundle.centre())).ok()? {
            Some(cover) => {
                self.hint = Some(cover);
                bundle.is_hidden(&mut self.patch, cover).then_some(Exposure::Hidden)
            }
            None => bundle.is_alone(&mut self.patch, f64::INFINITY).then_some(Exposure::Whole),
        }
    }

    /// Takes from a facet whatever covers it, until nothing covers what is left.
    fn carve(&mut self, facet: u32) -> Exposure {
        let subject = self.visibility.subject(facet);
        let Some(cover) = self.cover(&subject, &subject.outline) else { return Exposure::Whole };
        self.subtract(&subject, Convex::from_slice(&subject.outline), cover);
        let mut exposure = Exposure::Hidden;
        while let Some(piece) = self.pending.pop() {
            if let Some(cover) = self.cover(&subject, &piece) {
                self.subtract(&subject, piece, cover);
            } else {
                self.seen.pieces.push(piece);
                self.seen.owners.push(facet);
                exposure = Exposure::Partial;
            }
        }
        exposure
    }

    /// Steps from the hint across its patch toward a point, for a short way.
    fn hint_over(&self, point: DVec2) -> Option<u32> {
        let mut facet = self.hint?;
        for _ in 0..HINT_STEPS {
            let toward = |&([a, b], _): &([DVec2; 2], u32)| (b - a).perp_dot(point - a) < 0.0;
            match self.visibility.projected.sides(facet).into_iter().find(toward) {
                Some((_, next)) if next != Facet::NONE => facet = next,
                _ => break,
            }
        }
        Some(facet)
    }

    /// Any facet that is in front of the subject somewhere within `piece`.
    fn cover(&mut self, subject: &Subject, piece: &[DVec2]) -> Option<(u32, Order)> {
        let test = |rival| Some((rival, self.visibility.covering(subject, rival, piece)?));
        let cover = self.hint_over(middle(piece)).and_then(test).or_else(|| {
            let probe = Probe::polygon(piece, &subject.plane).reaching(f64::INFINITY, 0.0);
            let bounds = Rect::around(piece.iter().copied());
            let near =
                |&rival: &u32| bounds.meets(Rect::around(self.visibility.projected.outline(rival)));
            self.visibility
                .index
                .find(&probe, subject.facet, |rival| Some(rival).filter(near).and_then(test))
        })?;
        self.hint = Some(cover.0);
        Some(cover)
    }

    /// Leaves pending the parts of `piece` that neither `rival` nor the patch around it hides.
    fn subtract(&mut self, subject: &Subject, piece: Convex, (rival, order): (u32, Order)) {
        let projected = &self.visibility.projected;
        if let Order::Crossing(gap) = order {
            let shared =
                intersect(&piece, &projected.outline(rival), |rest| self.pending.push(rest));
            let [_, clear] = gap.split(&shared);
            self.pending.extend(Some(clear).filter(|clear| !clear.is_empty()));
            return;
        }
        self.patch.subtract(self.visibility, subject, &piece, rival, &mut self.pending);
    }
}
