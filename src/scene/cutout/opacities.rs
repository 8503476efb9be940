//! What the alpha of a texture comes to: holes, solid parts, and perhaps glass of one opacity.

use crate::color::Color;
use crate::model::{AlphaMode, Cutout, Model};
use crate::texture::{Palette, Sampler};

const SAMPLES: usize = 2000;
/// Alphas this near to 0 or 255 are quite clear or quite solid.
const NEARLY: u8 = 16;
/// The share of a surface that must be translucent for it to have glass, and not just soft edges.
const GLASSY: f64 = 0.05;
/// The shares of a surface between which a cutout that the file does not state is taken for one.
/// Less is the gutter of an atlas, and more is an alpha channel that was never filled in.
const MEANT: [f64; 2] = [0.02, 0.995];

/// The greys that a cutout is traced in: black for holes, white for what is solid, and any other
/// for glass.
pub struct Opacities<'a> {
    pub sampler: Sampler<'a>,
    pub palette: Palette,
    pub glass: f64,
}

impl<'a> Opacities<'a> {
    /// None if the cutout is not to be cut from `faces`.
    pub fn of(model: &Model, cutout: &'a Cutout, faces: &[u32]) -> Option<Self> {
        faces.first()?;
        let cutoff = if let AlphaMode::Mask(cutoff) = cutout.mode { cutoff } else { 0.5 };
        let sampler = Sampler::alphas(&cutout.texture, cutoff)?;
        let alphas = || {
            let uvs = model.samples(faces, SAMPLES).into_iter().filter_map(|it| model.uv_of(&it));
            Vec::from_iter(uvs.map(|uv| sampler.region_at(sampler.place(uv)).0[0]))
        };
        let (mut greys, mut glass) = (vec![Color::BLACK, Color::WHITE], 1.0);
        match cutout.mode {
            AlphaMode::Mask(_) => {}
            AlphaMode::Blend => {
                let mut alphas = alphas();
                let all = alphas.len() as f64;
                alphas.retain(|alpha| (NEARLY..=255 - NEARLY).contains(alpha));
                if alphas.len() as f64 > GLASSY * all {
                    let middle = alphas.len() / 2;
                    let median = *alphas.select_nth_unstable(middle).1;
                    greys.push(Color([median; 3]));
                    glass = f64::from(median) / 255.0;
                }
            }
            AlphaMode::Unstated => {
                let alphas = alphas();
                let clear = alphas.iter().filter(|&&alpha| alpha < NEARLY).count();
                (MEANT[0]..MEANT[1])
                    .contains(&(clear as f64 / alphas.len() as f64))
                    .then_some(())?;
            }
        }
        Some(Self { sampler, palette: Palette::new(greys), glass })
    }
}
