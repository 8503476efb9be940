//! The page, and how an image is fitted to it.

use anyhow::{Result, bail, ensure};
use glam::DVec2;

use super::Camera;
use crate::error::Remedy;
use crate::geom::Rect;
use crate::geom::tolerance::{LARGEST_PAGE, SMALLEST_IMAGE};

const LONGER_SIDE: f64 = 800.0;
const SIZE_WITH_EYE: DVec2 = DVec2::new(800.0, 600.0);
/// A page of a given width is at most this many times as high.
const TALLEST: f64 = 10.0;
const MARGIN_SHARE: f64 = 0.02;

/// The page that is asked for. Lengths are in pixels, 96 to the inch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Page {
    /// Width and height; by default the page is cropped to the drawing.
    pub size: Option<DVec2>,
    /// Without a `size`, the width of a page whose height is cropped to the drawing.
    pub width: Option<f64>,
    /// Whether `size` or `width` was given in physical lengths.
    pub physical: bool,
    /// The space left around a fitted drawing; by default 2% of the page.
    pub margin: Option<f64>,
}

/// Where a camera's image lands on the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Page pixels for each unit of the image.
    pub scale: f64,
    /// Where the camera's axis meets the page.
    pub origin: DVec2,
    /// The part of the page that may be drawn on.
    pub window: Rect,
}

impl Placement {
    /// Puts the point `focus` of the image in the middle of `window`.
    pub fn centred(focus: DVec2, scale: f64, window: Rect) -> Self {
        Self { scale, origin: window.centre() - DVec2::new(focus.x, -focus.y) * scale, window }
    }

    /// Where what this placement has at a point of the page lands in `other`.
    pub fn carry(&self, point: DVec2, other: &Self) -> DVec2 {
        other.origin + (point - self.origin) * (other.scale / self.scale)
    }
}

impl Page {
    /// Fails if the margins leave no room.
    pub fn check(&self) -> Result<()> {
        self.largest().map_or(Ok(()), |size| self.room(size).map(drop))
    }

    pub(crate) fn check_size(size: DVec2) -> Result<()> {
        if !(size.min_element() > 0.0 && size.max_element() <= LARGEST_PAGE) {
            bail!("a page's sides must be above 0 and at most {LARGEST_PAGE} px (26 m)");
        }
        Ok(())
    }

    /// The size that the page may not exceed, if it has one.
    pub(crate) fn largest(&self) -> Option<DVec2> {
        self.size.or(self.width.map(|it| DVec2::new(it, (TALLEST * it).min(LARGEST_PAGE))))
    }

    /// The most space that a fitted drawing may take.
    pub(crate) fn most_room(&self) -> Result<DVec2> {
        self.room(self.largest().unwrap_or(DVec2::splat(LONGER_SIDE)))
    }

    /// The space on a page of `size` that is within the margins.
    fn room(&self, size: DVec2) -> Result<DVec2> {
        let room = size - 2.0 * self.margin.unwrap_or(MARGIN_SHARE * size.min_element());
        ensure!(
            room.min_element() > 0.0,
            Remedy::SmallerMargin.because("the margin leaves no room on the page")
        );
        Ok(room)
    }

    /// Places an image with bounds `extent` on a whole page, which is the placement's window.
    /// Without a `scale`, in pixels for each unit of the image, it fills the page.
    pub(crate) fn fit(
        &self,
        camera: &Camera,
        extent: Rect,
        scale: Option<f64>,
    ) -> Result<Placement> {
        let extent = match camera.target {
            Some(_) => extent.union(Rect { min: -extent.max, max: -extent.min }),
            None => extent,
        };
        let image = extent.size().max(DVec2::splat(SMALLEST_IMAGE));
        let (size, focus, scale) = match (camera.eye, self.size) {
            (Some(_), size) => {
                let width = self.width.unwrap_or(SIZE_WITH_EYE.x);
                let size = size.unwrap_or(SIZE_WITH_EYE * (width / SIZE_WITH_EYE.x));
                (size, DVec2::ZERO, size.y / 2.0 / (camera.fov.to_radians() / 2.0).tan())
            }
            (None, Some(size)) => {
                let filling = (self.room(size)? / image).min_element();
                (size, extent.centre(), scale.unwrap_or(filling))
            }
            (None, None) => {
                let (size, scale) = self.crop(image, scale)?;
                (size, extent.centre(), scale)
            }
        };
        Self::check_size(size)?;
        Ok(Placement::centred(focus, scale * camera.zoom, Rect { min: DVec2::ZERO, max: size }))
    }

    /// The size of a page cropped to an image, and the image's scale.
    fn crop(&self, image: DVec2, scale: Option<f64>) -> Result<(DVec2, f64)> {
        if let Some(width) = self.width {
            let room = self.most_room()?;
            let scale = scale.unwrap_or((room / image).min_element());
            let height = (image.y * scale + width - room.x - 1e-6).ceil();
            return Ok((DVec2::new(width, height.clamp(1.0, LARGEST_PAGE)), scale));
        }
        let longer = image.max_element();
        let (scale, margins) = match scale {
            Some(scale) => {
                // Small parts still need room for the width of their outline.
                let usual = (MARGIN_SHARE * longer * scale).max(2.0);
                (scale, 2.0 * self.margin.unwrap_or(usual))
            }
            None => {
                let room = self.most_room()?.x;
                (room / longer, LONGER_SIDE - room)
            }
        };
        Ok(((image * scale + margins - 1e-6).ceil().max(DVec2::ONE), scale))
    }
}
