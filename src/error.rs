//! Failures that another choice of options would avoid.

use std::fmt;
use std::ops::RangeInclusive;

/// Why a picture cannot be made as it was asked for.
///
/// It arrives inside an [`anyhow::Error`], where `downcast_ref` finds it. Its text gives the cause;
/// a front end words the [`Remedy`] in terms of its own controls.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    cause: String,
    /// What to change.
    pub remedy: Remedy,
}

/// The change that would avoid an [`Error`] or a [`Warning`](crate::Warning).
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Say what format the model has.
    NameFormat,
    /// Paint on top only what the model has a name for.
    CheckOnTop,
    /// Colour by a field that the model has.
    CheckField,
    /// Move only what the model has a name for, and draws.
    CheckMoves,
    /// Ask for no balloons.
    DropBalloons,
    /// Label only points that are near the model.
    CheckLabels,
    /// Say what one unit of the model is.
    CheckUnits,
    /// Bring the eye or its target nearer, or widen the field of view.
    CheckCamera,
    /// Aim or zoom so that the model is on the page and fills it.
    CheckFraming,
    /// Ask for fills or for some kind of line.
    ChooseMarks,
    /// Draw the faces that face away too.
    KeepBackFaces,
    /// Draw the backs of single-sided faces.
    DrawBothSides,
    /// Look at a point other than the eye.
    MoveTarget,
    /// Cut by a plane that meets the model.
    MoveSection,
    /// Slice by a plane that meets something solid.
    MoveSlice,
    /// Leave less space around the drawing.
    SmallerMargin,
    /// Leave more space around the drawing.
    LargerMargin,
    /// Take a larger page.
    LargerPage,
    /// Ask for fewer pixels.
    SmallerImage,
    /// Take this scale, as a length on the page for each of the model.
    UseScale(f64),
    /// Ask for no true scale.
    DropScale,
    /// Take lines at least this wide, in pixels.
    WiderLines(f64),
    /// Allow these FIG depths.
    UseDepths(RangeInclusive<u16>),
}

impl Remedy {
    /// The error that has this remedy.
    pub(crate) fn because(self, cause: impl fmt::Display) -> Error {
        Error { cause: cause.to_string(), remedy: self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
