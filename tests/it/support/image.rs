//! Pixels.

use glam::DVec2;
use resvg::tiny_skia::{Color, Pixmap};

pub type Rgb = [u8; 3];

/// A picture on white paper.
#[derive(Clone, PartialEq)]
pub struct Image(pub Pixmap);

impl Image {
    pub fn blank(size: DVec2) -> Self {
        let mut pixels = Pixmap::new(size.x.round() as u32, size.y.round() as u32).unwrap();
        pixels.fill(Color::WHITE);
        Self(pixels)
    }

    /// The colour of the pixel that holds `point`.
    pub fn at(&self, point: DVec2) -> Rgb {
        let pixel = self.0.pixel(point.x as u32, point.y as u32).expect("a point on the page");
        [pixel.red(), pixel.green(), pixel.blue()]
    }

    /// The centre and colour of every pixel.
    pub fn pixels(&self) -> impl Iterator<Item = (DVec2, Rgb)> {
        let (width, height) = (self.0.width(), self.0.height());
        (0..width * height).map(move |index| {
            let centre = DVec2::new((index % width).into(), (index / width).into()) + 0.5;
            (centre, self.at(centre))
        })
    }

    /// The mean of the red channel within `reach` of a point.
    pub fn mean(&self, centre: DVec2, reach: f64) -> f64 {
        let near: Vec<_> = self.pixels().filter(|(at, _)| at.distance(centre) < reach).collect();
        near.iter().map(|(_, color)| f64::from(color[0])).sum::<f64>() / near.len() as f64
    }

    /// How many pixels have exactly this colour.
    pub fn count(&self, color: Rgb) -> usize {
        self.pixels().filter(|&(_, found)| found == color).count()
    }

    /// The share of pixels in which a channel differs from `other`'s by more than `tolerance`.
    pub fn difference(&self, other: &Self, tolerance: u8) -> f64 {
        assert_eq!((self.0.width(), self.0.height()), (other.0.width(), other.0.height()));
        let differing = self.pixels().filter(|&(at, color)| gap(color, other.at(at)) > tolerance);
        differing.count() as f64 / self.0.pixels().len() as f64
    }

    /// The pixels of either picture that the other cannot explain by a shift of up to `reach`
    /// pixels: a channel is more than `tolerance` outside the range that the other has so near.
    pub fn strays(&self, other: &Self, reach: i32, tolerance: u8) -> Vec<DVec2> {
        let last = DVec2::new(self.0.width().into(), self.0.height().into()) - 0.5;
        let explains = |image: &Self, at: DVec2, color: Rgb| {
            let steps = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [x, y]));
            let near = steps.map(|step| at + DVec2::from(step.map(f64::from)));
            let near = near.map(|point| image.at(point.clamp(DVec2::ZERO, last)));
            (0..3).all(|channel| {
                near.clone().any(|it| it[channel] <= color[channel].saturating_add(tolerance))
                    && near
                        .clone()
                        .any(|it| it[channel] >= color[channel].saturating_sub(tolerance))
            })
        };
        let unlike = self.pixels().filter(|&(at, color)| gap(color, other.at(at)) > tolerance);
        unlike
            .filter(|&(at, color)| !explains(other, at, color) || !explains(self, at, other.at(at)))
            .map(|(at, _)| at)
            .collect()
    }
}

/// The largest difference in any channel.
pub fn gap(a: Rgb, b: Rgb) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}
