//! Rows of pixels, of which only those that an edge crosses hold separate samples.

use std::ops::Range;

use super::coverage::{Mask, SAMPLES};
use crate::color::Color;

/// Red, green, blue and alpha from the lowest byte up, with the colours multiplied by alpha.
pub type Rgba = u32;

type Samples = [Rgba; SAMPLES * SAMPLES];

/// Marks a pixel that has separate samples. It is no colour, since its red is above its alpha.
const SPLIT: Rgba = 1;

pub fn opaque(Color([red, green, blue]): Color) -> Rgba {
    Rgba::from_le_bytes([red, green, blue, 255])
}

pub fn to_alpha(opacity: f64) -> u8 {
    (opacity * 255.0).round() as u8
}

/// Multiplies all channels by `alpha / 255`, two at a time.
#[inline]
pub fn faded(color: Rgba, alpha: u8) -> Rgba {
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff) * u32::from(alpha) + 0x0080_0080;
        (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
    };
    pair(color) | pair(color >> 8) << 8
}

#[inline]
fn over(color: Rgba, below: Rgba) -> Rgba {
    color + faded(below, !(color >> 24) as u8)
}

pub struct Canvas {
    width: usize,
    pixels: Vec<Rgba>,
    /// For each pixel that has ever been split, one more than its index in `samples`.
    slots: Vec<u32>,
    samples: Vec<Samples>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, background: Rgba) -> Self {
        let count = width * height;
        Self { width, pixels: vec![background; count], slots: vec![0; count], samples: Vec::new() }
    }

    /// Lays a colour over some samples of each pixel of a run.
    #[inline]
    pub fn paint(&mut self, row: usize, run: Range<usize>, mask: Mask, color: Rgba) {
        let run = row * self.width + run.start..row * self.width + run.end;
        match (color >> 24, mask) {
            (255, Mask::MAX) => self.pixels[run].fill(color),
            (255, _) => run.for_each(|pixel| self.change(pixel, mask, |_, _| color)),
            _ => run.for_each(|pixel| self.blend(pixel, mask, color)),
        }
    }

    /// The same with what another canvas of its size has there, faded.
    pub fn lay(&mut self, row: usize, run: Range<usize>, mask: Mask, other: &Self, alpha: u8) {
        for pixel in row * self.width + run.start..row * self.width + run.end {
            match other.pixels[pixel] {
                SPLIT => {
                    let above = &other.samples[other.slots[pixel] as usize - 1];
                    self.change(pixel, mask, |index, below| {
                        over(faded(above[index], alpha), below)
                    });
                }
                color => self.blend(pixel, mask, faded(color, alpha)),
            }
        }
    }

    #[inline]
    fn blend(&mut self, pixel: usize, mask: Mask, color: Rgba) {
        match self.pixels[pixel] {
            below if below != SPLIT && mask == Mask::MAX => self.pixels[pixel] = over(color, below),
            _ => self.change(pixel, mask, |_, below| over(color, below)),
        }
    }

    /// Splits a pixel, and replaces those of its samples that are in `mask`.
    #[inline]
    fn change(&mut self, pixel: usize, mask: Mask, new: impl Fn(usize, Rgba) -> Rgba) {
        if self.slots[pixel] == 0 {
            self.samples.push(Samples::default());
            self.slots[pixel] = self.samples.len() as u32;
        }
        let samples = &mut self.samples[self.slots[pixel] as usize - 1];
        match std::mem::replace(&mut self.pixels[pixel], SPLIT) {
            SPLIT => {}
            whole => samples.fill(whole),
        }
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample = if mask & 1 << index != 0 { new(index, *sample) } else { *sample };
        }
    }

    /// The mean of each pixel's samples, no longer multiplied by alpha.
    pub fn finish(mut self) -> Vec<u32> {
        const STRIDE: usize = 32;
        let is_final = |pixel: Rgba| (pixel >= 0xff00_0000) | (pixel == 0);
        for (pixels, slots) in self.pixels.chunks_mut(STRIDE).zip(self.slots.chunks(STRIDE)) {
            // Without a branch for each pixel, this is done many at a time.
            if pixels.iter().fold(true, |all, &pixel| all & is_final(pixel)) {
                continue;
            }
            let mut last = (0, 0);
            for (pixel, slot) in pixels.iter_mut().zip(slots).filter(|it| !is_final(*it.0)) {
                if *pixel == SPLIT {
                    *pixel = mean(&self.samples[*slot as usize - 1]);
                    continue;
                }
                if *pixel != last.0 {
                    last = (*pixel, mean(&[*pixel; SAMPLES * SAMPLES]));
                }
                *pixel = last.1;
            }
        }
        self.pixels
    }
}

fn mean(samples: &Samples) -> u32 {
    let sums = |shift: u32| samples.iter().map(|it| it >> shift & 0x00ff_00ff).sum::<u32>();
    let (even, odd) = (sums(0), sums(8));
    let (colors, alpha) = ([even & 0xffff, odd & 0xffff, even >> 16], odd >> 16);
    let average = |sum: u32| ((sum + 8) / 16) as u8;
    let [red, green, blue] = match alpha {
        0 => [0; 3],
        0xff0 => colors.map(average),
        _ => colors.map(|sum| ((sum * 255 + alpha / 2) / alpha) as u8),
    };
    u32::from_le_bytes([red, green, blue, average(alpha)])
}
