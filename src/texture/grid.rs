//! An image at one resolution.

use std::ops::{Index, IndexMut};

use glam::{DVec2, I64Vec2, IVec2, IVec3};

use super::cover::Cover;
use super::sampler::Sampler;
use crate::color::Color;

/// An image is grainy if more than this share of it is neither flat nor an even slope.
const GRAINY: f64 = 0.3;

/// A value for each texel, in rows.
pub struct Grid<T> {
    pub size: IVec2,
    values: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn new(size: IVec2) -> Self {
        Self { size, values: vec![T::default(); size.x as usize * size.y as usize] }
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.values[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// The value of the texel that is nearest to any.
    #[inline]
    pub fn clamped(&self, at: IVec2) -> T {
        self[at.max(IVec2::ZERO).min(self.size - 1)]
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: IVec2) -> &T {
        &self.values[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.values[(at.y * self.size.x + at.x) as usize]
    }
}

/// The size of an image that is halved so many times, or doubled if that is negative.
pub fn halved(size: IVec2, halvings: i32) -> IVec2 {
    (size.as_dvec2() / 2f64.powi(halvings)).ceil().as_ivec2()
}

/// Colours as bare arrays, whose zeroed memory costs nothing until it is touched.
pub type Texels = Grid<[u8; 3]>;

impl Texels {
    /// The image, [`halved`], within `margin` texels of what is used.
    pub fn resampled(sampler: &Sampler, halvings: i32, cover: &Cover, margin: i32) -> Self {
        let size = halved(sampler.size, halvings);
        let source = |at: IVec2| {
            (I64Vec2::from(at) * I64Vec2::from(sampler.size) / I64Vec2::from(size)).as_ivec2()
        };
        let mut grid = Self::new(size);
        for y in 0..size.y {
            let row = grid.row_mut(y);
            for span in cover.spans(size, y, margin) {
                let texels = span.map(|x| (x as usize, IVec2::new(x, y)));
                let centre = |at: IVec2| (DVec2::from(at) + 0.5) / DVec2::from(size);
                match halvings {
                    0 => texels.for_each(|(x, at)| row[x] = sampler.within(at).0),
                    1.. => texels
                        .for_each(|(x, at)| row[x] = sampler.mean(source(at), source(at + 1)).0),
                    _ => texels.for_each(|(x, at)| row[x] = sampler.at(centre(at)).0),
                }
            }
        }
        grid
    }

    /// How many texels are used.
    pub fn used(&self, cover: &Cover) -> f64 {
        cover.share() * self.size.as_dvec2().element_product()
    }

    /// Whether the image is like a photograph, rather than painted in regions and gradients.
    pub fn is_grainy(&self, cover: &Cover) -> bool {
        let stride = ((self.used(cover) / 2000.0).sqrt() as usize) | 1;
        let (mut rough, mut all) = (0.0, 0.0);
        for y in (0..self.size.y).step_by(stride) {
            for x in cover.spans(self.size, y, 0).into_iter().flatten().step_by(stride) {
                let get = |step: IVec2| channels(self.color(IVec2::new(x, y) + 2 * step));
                let bend = |step: IVec2| {
                    (get(step) + get(-step) - 2 * get(IVec2::ZERO)).abs().max_element()
                };
                // A straight border or a slope along one axis leaves the other even.
                rough += f64::from(bend(IVec2::X).min(bend(IVec2::Y)) > 1);
                all += 1.0;
            }
        }
        rough > GRAINY * all
    }

    #[inline]
    pub fn color(&self, at: IVec2) -> Color {
        Color(self.clamped(at))
    }
}

#[inline]
pub fn channels(color: Color) -> IVec3 {
    color.0.map(i32::from).into()
}
