//! One body in one view.

use super::light::{BodyLight, Shadows};
use super::resolved::Resolved;
use super::style::Hidden;
use crate::drawing::Block;
use crate::lazy::Lazy;
use crate::scene::Body;
use crate::view::{Placement, Projected, View};
use crate::visibility::{Seen, Visibility};

/// A body as a view sees it. Each answer is worked out when first asked for, and then kept.
pub struct BodyView<'a> {
    pub body: &'a Body,
    pub block: Block,
    pub style: &'a Resolved,
    pub view: View,
    pub light: BodyLight<'a>,
    visibility: Lazy<Visibility<'a>>,
    seen: Lazy<Seen>,
}

impl<'a> BodyView<'a> {
    pub fn new(
        body: &'a Body,
        block: Block,
        style: &'a Resolved,
        view: View,
        light: BodyLight<'a>,
    ) -> Self {
        Self { body, block, style, view, light, visibility: Lazy::default(), seen: Lazy::default() }
    }

    /// The facets and their index.
    pub fn visibility(&self) -> &Visibility<'a> {
        let project = || Projected::new(self.body.mesh(), self.view, |face| self.culls(face));
        self.visibility.get(|| Visibility::new(project()))
    }

    /// Whether a face neither shows nor hides when it faces away.
    #[inline]
    pub fn culls(&self, face: usize) -> bool {
        let Self { body, style, .. } = self;
        // The back of a solid is behind its front anyway, and hidden lines and sections need it.
        let is_needed =
            || (style.hidden != Hidden::Hide || body.has_caps) && body.is_of_solid(face);
        style.cull || body.is_single_sided(face) && !style.two_sided && !is_needed()
    }

    /// Where the light falls.
    pub fn shadows(&self) -> &Shadows {
        self.light.shadows(|face| self.culls(face))
    }

    /// What is foremost everywhere.
    pub fn seen(&self) -> &Seen {
        self.seen.get(|| self.visibility().faces())
    }

    /// The same if it costs nothing, for work that it only makes quicker.
    pub fn seen_if_known(&self) -> Option<&Seen> {
        self.seen.known()
    }

    /// Puts the view elsewhere on the page. What is solved stays so, unless the page cuts it.
    pub fn move_to(&mut self, placement: Placement) {
        let old = std::mem::replace(&mut self.view.placement, placement);
        if old == placement {
            return;
        }
        if !self.visibility.known().is_some_and(|known| known.projected.can_move(placement)) {
            (self.visibility, self.seen) = Default::default();
        }
        self.visibility.change(|visibility| visibility.move_to(placement));
        self.seen.change(|seen| {
            seen.pieces.items_mut().iter_mut().for_each(|at| *at = old.carry(*at, &placement));
        });
    }
}
