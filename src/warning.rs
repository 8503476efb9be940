//! Signs that a picture, though made, is not the one that was meant.

use std::fmt;

use crate::error::Remedy;

/// The most characters that a warning spells out.
const MOST_LISTED: usize = 8;

/// A doubt about a picture, from [`Drawing::warnings`](crate::Drawing::warnings) or
/// [`write::with_warnings`](crate::write::with_warnings).
///
/// Its text gives the fact and the likely cause; a front end words the [`Self::remedy`] in terms
/// of its own controls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// Nothing of the model shows.
    Empty(EmptyCause),
    /// The model shows only as a speck.
    Speck(SpeckCause),
    /// A part has been moved off the page, which is fitted to the whole model in its place.
    MovedOffPage,
    /// Holes were to be stated, and none was found.
    NoHoles,
    /// No font has these characters, so they show as boxes.
    MissingCharacters(Vec<char>),
}

/// The likely reason why nothing of a model shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EmptyCause {
    /// The style has neither fills nor lines.
    NoMarks,
    /// The format takes only line work, and the picture has only fills.
    OnlyFills,
    /// The model is behind the eye.
    LooksAway,
    /// The model is ahead, but off the page.
    OffPage,
    /// Faces that face away are left out, and all may.
    Culled,
    /// The model has single-sided faces, and all may face away.
    SingleSided,
    /// It is seen edge-on or is clear, or the page shows only a gap in it.
    Unseen,
}

/// The likely reason why a model shows only as a speck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpeckCause {
    /// At the true scale it is that small, which suggests the wrong unit.
    TrueSize {
        /// The diagonal of the model's bounds, in the unit that it was taken to have.
        diagonal_mm: f64,
    },
    /// The eye is far off, or the zoom is low.
    Distant,
    /// Little of it is on the page, or it is tiny pieces far apart.
    Sparse,
}

impl Warning {
    /// The change that is likely to help, if one is known.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Empty(EmptyCause::NoMarks | EmptyCause::OnlyFills) => Some(Remedy::ChooseMarks),
            Self::Empty(EmptyCause::Culled) => Some(Remedy::KeepBackFaces),
            Self::Empty(EmptyCause::SingleSided) => Some(Remedy::DrawBothSides),
            Self::Empty(EmptyCause::LooksAway) => Some(Remedy::CheckCamera),
            Self::Empty(EmptyCause::OffPage) | Self::Speck(SpeckCause::Distant) => {
                Some(Remedy::CheckFraming)
            }
            Self::MovedOffPage => Some(Remedy::LargerMargin),
            Self::Speck(SpeckCause::TrueSize { .. }) => Some(Remedy::CheckUnits),
            Self::Empty(EmptyCause::Unseen)
            | Self::NoHoles
            | Self::Speck(SpeckCause::Sparse)
            | Self::MissingCharacters(_) => None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty(cause) => write!(f, "the picture is empty: {cause}"),
            Self::Speck(cause) => write!(f, "the model is only a speck on the page: {cause}"),
            Self::NoHoles => f.write_str("no round hole or slot was found to call out"),
            Self::MovedOffPage => {
                f.write_str("a moved part reaches beyond the page of the whole model")
            }
            Self::MissingCharacters(missing) => {
                let named = |&c: &char| format!("{c} (U+{:04X})", u32::from(c));
                let listed = Vec::from_iter(missing.iter().take(MOST_LISTED).map(named));
                write!(f, "boxes stand for characters that no font has: {}", listed.join(", "))?;
                if missing.len() > MOST_LISTED {
                    write!(f, " and {} more", missing.len() - MOST_LISTED)?;
                }
                f.write_str("; install a font that has them")
            }
        }
    }
}

impl fmt::Display for EmptyCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoMarks => "neither fills nor lines are asked for",
            Self::OnlyFills => "it has only fills, and the format takes only lines",
            Self::LooksAway => "the eye looks away from the model",
            Self::OffPage => "the model is off the page",
            Self::Culled => "perhaps all faces face away, and so are left out",
            Self::SingleSided => "the faces are single-sided, and may be seen from behind",
            Self::Unseen => {
                "the model may be seen edge-on or through a gap, be clear, or have no line of the \
                 kinds asked for"
            }
        })
    }
}

impl fmt::Display for SpeckCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TrueSize { diagonal_mm } => {
                let rounded: f64 = format!("{diagonal_mm:.2e}").parse().map_err(|_| fmt::Error)?;
                write!(f, "it is {rounded} mm across, so ")?;
                f.write_str(match rounded {
                    ..20.0 => "metres may have been taken for millimetres",
                    _ => "the scale or the unit may be wrong",
                })
            }
            Self::Distant => f.write_str("it is seen from too far off"),
            Self::Sparse => f.write_str(
                "a stray piece may lie far from the rest, or little of it may be in view",
            ),
        }
    }
}
