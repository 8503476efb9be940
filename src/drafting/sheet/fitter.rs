//! The scales at which a sheet's views fit in its frame.

use anyhow::Result;
use glam::DVec2;

use super::layout::{Grid, Layout};
use crate::drafting::panel::{Panel, largest, no_room};
use crate::geom::Rect;

/// The isometric view shrinks to this share of the scale before the other views have to.
const SMALLEST_ISO: f64 = 0.4;
const REDUCED: &str = "NOT TO SCALE";

/// Fits views in a room. Scales are in pixels.
pub struct Fitter<'a> {
    pub grid: &'a Grid,
    /// The least space between views.
    pub gap: f64,
    pub room: DVec2,
    /// Whether the last view is an isometric one beside others, and so may shrink.
    pub may_shrink: bool,
}

impl Fitter<'_> {
    /// A scale above which the views would not fit even without their notes.
    pub fn ceiling(&self, panels: &[Panel]) -> f64 {
        let fixed = &panels[..panels.len() - usize::from(self.may_shrink)];
        let sizes = fixed.iter().map(|panel| panel.extent.size());
        (self.room / sizes.fold(DVec2::splat(1e-3), DVec2::max)).min_element()
    }

    pub fn fits(&self, panels: &mut [Panel], scale: f64) -> bool {
        let mut bounds = bounds(panels, scale);
        self.fit(&bounds).is_some() || {
            self.may_shrink && {
                let last = panels.len() - 1;
                let caption = panels[last].caption.replace(REDUCED.into());
                bounds[last] = panels[last].bounds(scale * SMALLEST_ISO);
                panels[last].caption = caption;
                self.fit(&bounds).is_some()
            }
        }
    }

    /// Spreads the views over the room, and gives the scale that is left for the last one.
    pub fn fill(&self, panels: &mut [Panel], scale: f64) -> Result<(Layout, f64)> {
        let bounds = bounds(panels, scale);
        if let Some(layout) = self.fit(&bounds) {
            return Ok((layout, scale));
        }
        let last = panels.len() - 1;
        panels[last].caption = Some(REDUCED.into());
        let fit = |reduced| self.fit(&[&bounds[..last], &[panels[last].bounds(reduced)]].concat());
        let reduced = largest(scale, |reduced| fit(reduced).is_some())?;
        Ok((fit(reduced).ok_or_else(no_room)?, reduced))
    }

    /// Sets the views out at one scale, in as little room as they need but at least `least`.
    pub fn crop(&self, panels: &[Panel], scale: f64, least: DVec2) -> Layout {
        self.grid.crop(&bounds(panels, scale), 2.0 * self.gap, least)
    }

    fn fit(&self, bounds: &[Rect]) -> Option<Layout> {
        self.grid.fit(bounds, self.gap, self.room)
    }
}

fn bounds(panels: &[Panel], scale: f64) -> Vec<Rect> {
    panels.iter().map(|panel| panel.bounds(scale)).collect()
}
