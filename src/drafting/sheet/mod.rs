//! Aligned views on one framed page.

mod fitter;
mod layout;
mod title_block;
mod views;

use anyhow::{Result, ensure};
use glam::DVec2;

use self::fitter::Fitter;
use self::layout::Grid;
use self::title_block::TitleBlock;
use self::views::Views;
use super::notes::holes::table;
use super::page;
use super::panel::no_room;
use super::spec::{Arrangement, Spec};
use crate::compose::{Resolved, Scene};
use crate::drawing::Drawing;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::model::Up;
use crate::scene::{Body, Space};
use crate::view::{NamedView, PIXELS_PER_MM, Page, Placement, Scale};

/// In millimetres: the usual margin, the least space between views, and the page for which the
/// scale is chosen when neither is given.
const MARGIN: f64 = 10.0;
const GAP: f64 = 10.0;
const USUAL_PAGE: DVec2 = DVec2::new(297.0, 210.0);
/// A3, less a table of holes.
const PAGE_WITH_TABLE: DVec2 = DVec2::new(356.0, 297.0);

/// What a sheet holds.
#[derive(Clone, Debug, Default)]
pub struct SheetContents {
    /// By default the front, top, right and isometric views.
    pub views: Vec<NamedView>,
    /// The heading and text of each further field of the title block. One that is headed `Title`
    /// replaces the model's name, and a later one replaces an earlier of its heading.
    pub fields: Vec<(String, String)>,
}

/// What a sheet has besides the whole model.
pub struct Sheet {
    views: Views,
    grid: Grid,
    title_block: TitleBlock,
}

impl Sheet {
    /// Chooses the views, and cuts the one that faces the spec's section.
    pub fn new(
        whole: &Body,
        space: &Space,
        style: &Resolved,
        up: Up,
        how: Arrangement,
        contents: &SheetContents,
        spec: &Spec,
    ) -> Result<Self> {
        let views = Views::new(whole, space, style, up, &contents.views, spec)?;
        let title_block = TitleBlock::new(&contents.fields, how, spec);
        Ok(Self { grid: Grid::new(&views.names, how), views, title_block })
    }

    /// Draws the sheet of `whole`, at the scale asked for or else at one that uses the page.
    pub fn draw(&self, whole: &Scene, style: &Resolved, spec: &Spec) -> Result<Drawing> {
        // Sections and pictorial views are clearer without hidden lines.
        let straight = style.straight();
        let (cut, iso) = (straight.without_hidden(), style.without_hidden());
        let (mut panels, holes) = self.views.panels(whole, [&straight, &cut, &iso], spec);
        let full_size = spec.full_size()?;
        let mm = spec.millimetre();
        let margin = spec.page.margin.unwrap_or(MARGIN * mm);
        let block = self.title_block.size() * mm;
        let around = DVec2::new(0.0, block.y) + 2.0 * margin;
        let usual = if holes.is_some() { PAGE_WITH_TABLE } else { USUAL_PAGE };
        let mut room = spec.page.size.unwrap_or(usual * PIXELS_PER_MM) - around;
        ensure!(
            room.x >= block.x,
            Remedy::SmallerMargin.because("the margin leaves no room for the title block")
        );

        // The table of holes has a column to the right. A page that is cropped grows by it.
        let mut height = room.y / mm - 2.0 * table::GAP;
        if let (Some(holes), None) = (&holes, spec.page.size) {
            height = holes.comfortable_height(height);
        }
        let column = holes
            .as_ref()
            .map_or(DVec2::ZERO, |it| (it.size(height) + DVec2::new(1.0, 2.0) * table::GAP) * mm);
        let beside = column.with_y(0.0);
        room -= spec.page.size.map_or(DVec2::ZERO, |_| beside);
        ensure!(room.min_element() > 0.0, no_room());
        let may_shrink = matches!(self.views.names[..], [_, .., NamedView::Iso]);
        let fitter = Fitter { grid: &self.grid, gap: GAP * mm, room, may_shrink };

        let ceiling = Scale(fitter.ceiling(&panels) / full_size);
        let mut fits = |scale: Scale| fitter.fits(&mut panels, scale.0 * full_size);
        let scale = match spec.scale {
            Some(asked) if spec.page.size.is_none() || (asked.0 <= ceiling.0 && fits(asked)) => {
                asked
            }
            Some(asked) => {
                let lower = Scale(ceiling.0.min(asked.0 * 0.999));
                asked.within(lower.largest_standard(fits).ok_or_else(no_room)?)?
            }
            None => ceiling.for_sheet(fits).ok_or_else(no_room)?,
        };
        let pixels = scale.0 * full_size;
        let (layout, last_pixels) = match spec.page.size {
            Some(_) => fitter.fill(&mut panels, pixels)?,
            None => (fitter.crop(&panels, pixels, column.with_x(block.x - column.x)), pixels),
        };
        let size = spec.page.size.unwrap_or(layout.size + beside + around);
        Page::check_size(size)?;

        let window = Rect { min: DVec2::ZERO, max: size };
        let last = panels.len() - 1;
        for (view, panel) in panels.iter_mut().enumerate() {
            let scale = if view == last { last_pixels } else { pixels };
            panel.move_to(Placement { scale, origin: layout.origins[view] + margin, window });
        }
        let physical = spec.page.physical || spec.page.size.is_none();
        page::draw(&panels, size, style, spec, physical, |notes| {
            self.title_block.draw(window.grown(-margin), spec, scale, notes);
            let corner = DVec2::new(size.x - margin - column.x, margin + table::GAP * mm);
            holes.iter().for_each(|holes| holes.draw(corner, height, notes));
        })
    }
}
