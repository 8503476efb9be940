//! Where the views of a sheet go.

use anyhow::Result;
use glam::DVec2;

use crate::drafting::panel::{Panel, largest, no_room};
use crate::drafting::spec::Arrangement;
use crate::geom::Rect;

/// The isometric view shrinks to this share of the scale before the other views have to.
const SMALLEST_ISO: f64 = 0.4;
const REDUCED: &str = "NOT TO SCALE";

/// The places of the front, top, right and isometric views.
pub struct Layout {
    /// The size of the whole, with a gap around it.
    pub size: DVec2,
    /// Where each view's camera axis is, from the top left corner.
    pub origins: [DVec2; 4],
}

/// Cells in a row or a column.
struct Track {
    /// Where each starts.
    starts: Vec<f64>,
    length: f64,
}

impl Track {
    /// Sets cells at least `gap` apart and half that from the ends. What is left of `room` is
    /// shared evenly.
    fn new(sizes: &[f64], gap: f64, room: f64, backward: bool) -> Self {
        let count = sizes.len() as f64;
        let needed = sizes.iter().sum::<f64>() + gap * count;
        let spare = (room - needed).max(0.0) / (count + 1.0);
        let length = needed.max(room);
        let mut next = gap / 2.0 + spare;
        let start = |size: &f64| {
            let start = if backward { length - next - size } else { next };
            next += size + gap + spare;
            start
        };
        Self { starts: sizes.iter().map(start).collect(), length }
    }
}

/// Fits the four views of a sheet in the room within its frame. Scales are in pixels.
pub struct Fitter {
    pub how: Arrangement,
    /// The least space between views.
    pub gap: f64,
    pub room: DVec2,
}

impl Fitter {
    /// The largest scale at which the views fit.
    pub fn largest_scale(&self, panels: &mut [Panel; 4]) -> Result<f64> {
        panels[3].caption = Some(REDUCED.into());
        // The model's diagonal is 1, so one of its sides is over a half.
        let most = 2.0 * self.room.max_element();
        let scale = largest(most, |scale| self.fit(panels, scale, scale * SMALLEST_ISO).is_some());
        panels[3].caption = None;
        scale
    }

    /// Spreads the views over the room, and gives the scale that is left for the isometric one.
    pub fn fill(&self, panels: &mut [Panel; 4], scale: f64) -> Result<(Layout, f64)> {
        if let Some(layout) = self.fit(panels, scale, scale) {
            return Ok((layout, scale));
        }
        panels[3].caption = Some(REDUCED.into());
        let reduced = largest(scale, |iso| self.fit(panels, scale, iso).is_some())?;
        Ok((self.fit(panels, scale, reduced).ok_or_else(no_room)?, reduced))
    }

    /// Sets the views out at one scale, in as little room as they need but at least `width`.
    pub fn crop(&self, panels: &[Panel; 4], scale: f64, width: f64) -> Layout {
        let roomy = Self { gap: 2.0 * self.gap, room: DVec2::new(width, 0.0), ..*self };
        roomy.lay_out(panels.each_ref().map(|panel| panel.bounds(scale)), false)
    }

    fn fit(&self, panels: &[Panel; 4], scale: f64, iso_scale: f64) -> Option<Layout> {
        let bounds = [0, 1, 2, 3].map(|i| panels[i].bounds(if i == 3 { iso_scale } else { scale }));
        let mut layouts = [false, true].into_iter().map(|beside| self.lay_out(bounds, beside));
        layouts.find(|layout| layout.size.cmple(self.room + 1e-6).all())
    }

    /// Sets out views that take these `bounds` about their origins, spread over the room if they
    /// need less. The isometric view goes in the free corner, or `beside` the rest.
    fn lay_out(&self, bounds: [Rect; 4], beside: bool) -> Layout {
        let Self { how, gap, room } = *self;
        let [front, top, right, iso] = bounds;
        let (column, row) = (front.union(top), front.union(right));
        let mut widths = vec![column.size().x, right.size().x];
        let mut heights = [row.size().y, top.size().y];
        if beside {
            widths.push(iso.size().x);
        } else {
            widths[1] = widths[1].max(iso.size().x);
            heights[1] = heights[1].max(iso.size().y);
        }
        let first_angle = how == Arrangement::FirstAngle;
        let across = Track::new(&widths, gap, room.x, first_angle);
        let height = if beside { room.y.max(iso.size().y + gap) } else { room.y };
        let down = Track::new(&heights, gap, height, !first_angle);

        let x = |cell: usize, of: Rect| across.starts[cell] + widths[cell] / 2.0 - of.centre().x;
        let y = |cell: usize, of: Rect| down.starts[cell] + heights[cell] / 2.0 - of.centre().y;
        let origins = [
            [x(0, column), y(0, row)],
            [x(0, column), y(1, top)],
            [x(1, right), y(0, row)],
            if beside {
                [x(2, iso), down.length / 2.0 - iso.centre().y]
            } else {
                [x(1, iso), y(1, iso)]
            },
        ];
        Layout { size: DVec2::new(across.length, down.length), origins: origins.map(DVec2::from) }
    }
}
