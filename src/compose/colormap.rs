//! From a number to a colour.

use std::str::FromStr;

use crate::color::Color;

/// A scale of colours, known by its name in matplotlib. `_r` after the name reverses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colormap {
    index: usize,
    reversed: bool,
}

enum Scale {
    Gradient(colorous::Gradient),
    /// Evenly spaced.
    Stops(&'static [[u8; 3]]),
}

/// Kenneth Moreland's diverging map, at every eighth.
const COOLWARM: [[u8; 3]; 9] = [
    [59, 76, 192],
    [98, 130, 234],
    [141, 176, 254],
    [184, 208, 249],
    [221, 221, 221],
    [245, 196, 173],
    [244, 154, 123],
    [222, 96, 77],
    [180, 4, 38],
];

const SCALES: [(&str, Scale); 10] = [
    ("viridis", Scale::Gradient(colorous::VIRIDIS)),
    ("plasma", Scale::Gradient(colorous::PLASMA)),
    ("inferno", Scale::Gradient(colorous::INFERNO)),
    ("magma", Scale::Gradient(colorous::MAGMA)),
    ("cividis", Scale::Gradient(colorous::CIVIDIS)),
    ("turbo", Scale::Gradient(colorous::TURBO)),
    ("coolwarm", Scale::Stops(&COOLWARM)),
    ("RdBu", Scale::Gradient(colorous::RED_BLUE)),
    ("Spectral", Scale::Gradient(colorous::SPECTRAL)),
    ("grey", Scale::Stops(&[[0; 3], [255; 3]])),
];

impl Colormap {
    /// The names of all, the default first.
    pub fn names() -> [&'static str; 10] {
        SCALES.map(|(name, _)| name)
    }

    /// The colour at a share of the way from the low end to the high.
    pub fn at(self, share: f64) -> Color {
        let share = if self.reversed { 1.0 - share } else { share }.clamp(0.0, 1.0);
        match &SCALES[self.index].1 {
            Scale::Gradient(gradient) => Color(gradient.eval_continuous(share).into_array()),
            Scale::Stops(stops) => {
                let place = share * (stops.len() - 1) as f64;
                let first = (place as usize).min(stops.len() - 2);
                let [from, to] = [first, first + 1].map(|stop| Color(stops[stop]).to_unit());
                Color::from_unit(from.lerp(to, place - first as f64))
            }
        }
    }
}

impl FromStr for Colormap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase().replace("gray", "grey");
        let (name, reversed) = text.strip_suffix("_r").map_or((&*text, false), |name| (name, true));
        let index = Self::names().iter().position(|known| known.eq_ignore_ascii_case(name));
        let known =
            || format!("the colormaps are {}; add _r to reverse one", Self::names().join(", "));
        Ok(Self { index: index.ok_or_else(known)?, reversed })
    }
}
