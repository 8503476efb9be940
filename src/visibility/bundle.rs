//! What one patch can prove of a whole branch of the index, with no tests of pairs.

use glam::DVec2;

use super::Visibility;
use super::index::{Branch, Probe};
use super::patch::Patch;
use crate::geom::convex::{Linear, middle, overlap};

/// Branches with fewer facets are not worth a proof.
const SMALLEST: usize = 3;
/// The facets that each step of a proof may look at, for each facet in the branch.
const BUDGET: usize = 16;

/// A search that would have cost more than it could save.
pub struct GaveUp;

/// A branch, and the prism that stands for it.
pub struct Bundle<'a> {
    visibility: &'a Visibility<'a>,
    first: u32,
    budget: usize,
    outline: [DVec2; 4],
    far: Linear,
    near: Linear,
}

impl<'a> Bundle<'a> {
    /// Nothing if the branch is too small to bother.
    pub fn new(visibility: &'a Visibility<'a>, branch: Branch) -> Option<Self> {
        let facets = Some(branch.facets()).filter(|facets| facets.len() >= SMALLEST)?;
        let prism = branch.prism();
        let (outline, [far, near]) = (prism.outline(), prism.planes());
        Some(Self {
            visibility,
            first: facets.start,
            budget: BUDGET * facets.len(),
            outline,
            far,
            near,
        })
    }

    /// Its middle on the page.
    pub fn centre(&self) -> DVec2 {
        self.near.origin
    }

    /// A facet that is over the prism and all in front of it, trying `hint` first.
    pub fn cover(&self, hint: Option<u32>) -> Result<Option<u32>, GaveUp> {
        let covers = |facet| self.is_above(facet) && self.overlaps(facet);
        match hint.filter(|&hint| covers(hint)) {
            None => self.find(&self.near, f64::INFINITY, covers),
            hint => Ok(hint),
        }
    }

    /// Whether the patch of `cover` hides the whole branch.
    pub fn is_hidden(&self, patch: &mut Patch, cover: u32) -> bool {
        let projected = &self.visibility.projected;
        patch.proves(projected, cover, &self.outline, self.budget, |facet| self.is_above(facet))
    }

    /// Whether the branch is part of one patch, and nothing else is in its prism or up to `ahead`
    /// in front of it.
    pub fn is_alone(&self, patch: &mut Patch, ahead: f64) -> bool {
        let projected = &self.visibility.projected;
        // A patch can wind twice around a vertex and so hide itself, but then it is double all over.
        let single = patch.proves(projected, self.first, &self.outline, self.budget, |_| true)
            && patch.over(projected, middle(&projected.outline(self.first))).count() == 1;
        let intrudes = |facet| {
            !patch.has(facet)
                && self.visibility.heights(facet, &self.far).iter().any(|&height| height >= 0.0)
                && self.overlaps(facet)
        };
        single
            && matches!(
                self.find(&self.far, self.near.value - self.far.value + ahead, intrudes),
                Ok(None)
            )
    }

    #[inline]
    fn overlaps(&self, facet: u32) -> bool {
        overlap(&self.outline, &self.visibility.projected.outline(facet))
    }

    #[inline]
    fn is_above(&self, facet: u32) -> bool {
        self.visibility.heights(facet, &self.near).iter().all(|&height| height > 0.0)
    }

    /// A facet that passes `test`, among those up to `reach` in front of `plane`.
    fn find(
        &self,
        plane: &Linear,
        reach: f64,
        test: impl Fn(u32) -> bool,
    ) -> Result<Option<u32>, GaveUp> {
        let probe = Probe::polygon(&self.outline, plane).reaching(reach, 0.0);
        let mut tried = 0;
        let outcome = self.visibility.index.find(&probe, self.first, |facet| {
            tried += 1;
            if tried > self.budget { Some(Err(GaveUp)) } else { test(facet).then_some(Ok(facet)) }
        });
        outcome.transpose()
    }
}
