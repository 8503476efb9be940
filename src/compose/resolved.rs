//! A style with every default filled in.

use std::ops::Deref;

use anyhow::{Result, ensure};
use glam::DVec2;

use super::coloring::Coloring;
use super::edges::{Edge, Edges};
use super::style::{Fill, Hidden, Shading, Sort, Style};
use crate::error::Remedy;
use crate::view::PIXELS_PER_MM;

/// The most line widths across a hatched page. A0 with a 0.1 mm pen has 12,000.
const FINEST_HATCH: f64 = 25_000.0;
/// The usual width of lines in a picture, and on a sheet.
const LINE_WIDTH: f64 = 1.0;
const SHEET_LINE_WIDTH: f64 = 0.5 * PIXELS_PER_MM;
/// On a page with a shorter longer side they thin with its square root. In proportion, they would
/// fade from an icon.
const THINNING_PAGE: f64 = 400.0;

/// A [`Style`] in which nothing is left `Auto`.
#[derive(Clone, Debug)]
pub struct Resolved {
    style: Style,
    /// The width of lines.
    pub line_width: f64,
    /// What it would be if none were given.
    pub(super) usual_line_width: f64,
    pub(super) on_sheet: bool,
    /// What becomes of the wireframe's hidden parts.
    pub(super) hidden_wireframe: Hidden,
    /// Whether tangent edges were asked for by name.
    tangents_named: bool,
    /// Whether the picture is for a plotter: the style asks for nothing but lines on bare paper.
    pub for_plotter: bool,
    /// What follows from the model's colours.
    pub coloring: Coloring,
}

impl Deref for Resolved {
    type Target = Style;

    fn deref(&self) -> &Style {
        &self.style
    }
}

impl Resolved {
    /// A `sheet` is line work, with thick outlines and thin dashed hidden lines. The size of the
    /// `page` is that which was asked for, if any was.
    pub fn new(given: &Style, sheet: bool, page: Option<DVec2>) -> Self {
        let mut style = given.clone();
        if given.shading == Shading::Auto {
            style.shading = Shading::Flat;
        }
        if given.fill == Fill::Auto {
            let asks_for_color = given.field.is_some() || given.colors.is_some();
            style.fill = if sheet && given.shading == Shading::Auto && !asks_for_color {
                Fill::None
            } else {
                Fill::Own
            };
        }
        if given.hidden == Hidden::Auto {
            style.hidden = if sheet { Hidden::Dashed } else { Hidden::Hide };
        }
        style.ground &= !sheet;
        let lined =
            given.sort == Sort::Exact || style.fill == Fill::None || given.hidden != Hidden::Auto;
        let engraved = style.shading == Shading::Hatch && style.fill == Fill::Own;
        // Without fills, only lines can show how a surface bends.
        let bare = (engraved || style.fill == Fill::None) && given.crease_angle.is_none();
        let usual_edges = Edges::OUTLINE.with(Edge::Tangent, bare).with(Edge::Form, bare);
        style.edges = given.edges.or(if lined { usual_edges } else { Edges::NONE });
        let usual_width = if sheet { SHEET_LINE_WIDTH } else { LINE_WIDTH };
        let thinning =
            page.map_or(1.0, |size| (size.max_element() / THINNING_PAGE).sqrt().min(1.0));
        Self {
            line_width: given.line_width.unwrap_or(usual_width * thinning),
            usual_line_width: usual_width * thinning,
            on_sheet: sheet,
            hidden_wireframe: if given.hidden == Hidden::Auto {
                Hidden::Dashed
            } else {
                given.hidden
            },
            tangents_named: given.edges.has(Edge::Tangent),
            for_plotter: given.fill == Fill::None || (engraved && given.background.is_none()),
            coloring: Coloring::default(),
            style,
        }
    }

    /// The same for a straight view on a sheet, which shows tangent edges only if they are named.
    pub(crate) fn straight(&self) -> Self {
        let edges = self.edges.without(Edge::Tangent).with(Edge::Tangent, self.tangents_named);
        Self { style: Style { edges, ..self.style.clone() }, ..self.clone() }
    }

    /// The same without hidden lines.
    pub fn without_hidden(&self) -> Self {
        Self { style: Style { hidden: Hidden::Hide, ..self.style.clone() }, ..self.clone() }
    }

    /// Fails if a page of `size` would take more hatching than any pen could draw.
    pub(crate) fn check(&self, size: DVec2) -> Result<()> {
        let least = size.max_element() / FINEST_HATCH;
        ensure!(
            self.shading != Shading::Hatch || self.line_width >= least,
            Remedy::WiderLines(least).because("the lines are too fine to hatch so large a page")
        );
        Ok(())
    }

    /// Whether faces are painted. Hatching takes the place of the model's own colours.
    pub(super) fn is_filled(&self) -> bool {
        match self.fill {
            Fill::Auto | Fill::Own => self.shading != Shading::Hatch,
            Fill::Color(_) => true,
            Fill::None => false,
        }
    }

    /// Whether lines follow the curves that their edges stand for. They may not leave a fill, its
    /// hatching or the mesh.
    pub(super) fn draws_curves(&self) -> bool {
        !(self.is_filled()
            || self.shading == Shading::Hatch
            || self.wireframe
            || self.edges.has(Edge::Mesh))
    }

    /// Whether faces can leave any mark.
    pub(crate) fn marks_faces(&self) -> bool {
        self.fill != Fill::None
            || self.shading == Shading::Hatch
            || self.edges != Edges::NONE
            || self.wireframe
            || self.field.as_ref().is_some_and(|field| field.isolines > 0)
    }

    /// Whether the faces' own colours are painted or hatched.
    pub(super) fn shows_own_colors(&self) -> bool {
        self.fill == Fill::Own || (self.fill == Fill::None && self.shading == Shading::Hatch)
    }

    /// Whether tones run on across faces.
    pub(super) fn is_smooth(&self) -> bool {
        matches!(self.shading, Shading::Smooth | Shading::Toon | Shading::Hatch)
    }

    /// Whether tones are cut into bands across the faces.
    pub(super) fn is_banded(&self) -> bool {
        (self.occlusion || matches!(self.shading, Shading::Smooth | Shading::Toon))
            && self.sort == Sort::Exact
    }
}
