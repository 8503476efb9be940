//! The kinds of line, and sets of them.

/// A kind of line. One that is of several kinds is drawn as the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    /// Where a section passes through the surface.
    Cut,
    /// Where a surface turns away from the eye.
    Silhouette,
    /// Where a surface ends.
    Boundary,
    /// Where surfaces pass through one another.
    Intersection,
    /// Where faces meet sharply.
    Crease,
    /// Where the material or part changes.
    Material,
    /// Where a flat runs into a round surface.
    Tangent,
    /// The ridges and folds of a scanned or sculpted shape.
    Form,
    /// Every side of every polygon.
    Mesh,
}

impl Edge {
    /// Every kind, in order.
    pub const ALL: [Self; 9] = [
        Self::Cut,
        Self::Silhouette,
        Self::Boundary,
        Self::Intersection,
        Self::Crease,
        Self::Material,
        Self::Tangent,
        Self::Form,
        Self::Mesh,
    ];

    /// Its name in flags and layers.
    pub fn name(self) -> &'static str {
        [
            "cut",
            "silhouette",
            "boundary",
            "intersection",
            "crease",
            "material",
            "tangent",
            "form",
            "mesh",
        ][self as usize]
    }
}

/// A set of kinds of line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges(u16);

impl Edges {
    /// No lines.
    pub const NONE: Self = Self(0);
    /// The outline, and without fills tangent and form lines too; but none if faces are sorted
    /// inexactly and nothing else asks for lines. Kinds that
    /// are added to this set are drawn besides.
    pub const AUTO: Self = Self(1 << 15);
    /// Cuts, silhouettes, boundaries, intersections, creases and changes of material.
    pub const OUTLINE: Self = Self((1 << Edge::Tangent as u8) - 1);

    /// This set, and `kind` too if `included`.
    #[inline]
    pub fn with(self, kind: Edge, included: bool) -> Self {
        Self(self.0 | u16::from(included) << kind as u8)
    }

    /// This set, with `usual` for what it leaves to the default.
    pub(super) fn or(self, usual: Self) -> Self {
        if self.0 & Self::AUTO.0 == 0 { self } else { Self(self.0 & !Self::AUTO.0 | usual.0) }
    }

    /// This set without `kind`.
    pub fn without(self, kind: Edge) -> Self {
        Self(self.0 & !(1 << kind as u8))
    }

    /// Whether `kind` is in the set.
    #[inline]
    pub fn has(self, kind: Edge) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    /// Whether any kind of the outline, or tangent edges, are in the set.
    #[inline]
    pub(super) fn has_outline(self) -> bool {
        self.0 & Self::OUTLINE.with(Edge::Tangent, true).0 != 0
    }

    /// The first kind that is in both sets.
    #[inline]
    pub(super) fn first_among(self, others: Self) -> Option<Edge> {
        Edge::ALL.get((self.0 & others.0).trailing_zeros() as usize).copied()
    }
}
