//! True scales, such as 1:2.

use std::fmt;
use std::str::FromStr;

/// Page pixels in a millimetre.
pub const PIXELS_PER_MM: f64 = 96.0 / 25.4;

/// A length on the page for each unit of the same length in the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64);

impl Scale {
    /// The largest scale of ISO 5455 (1, 2 and 5 times a power of ten) that is not above this one.
    pub fn standard(self) -> Self {
        let most = self.0 * (1.0 + 1e-9);
        let decade = 10f64.powf(most.log10().floor());
        Self(
            [5.0, 2.0].into_iter().map(|step| step * decade).find(|&s| s <= most).unwrap_or(decade),
        )
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tidy = |ratio: f64| (ratio * 1e4).round() / 1e4;
        if self.0 >= 1.0 {
            write!(f, "{}:1", tidy(self.0))
        } else {
            write!(f, "1:{}", tidy(self.0.recip()))
        }
    }
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (page, model) = text.split_once(':').unwrap_or((text, "1"));
        let length = |text: &str| text.trim().parse().ok().filter(|&length: &f64| length > 0.0);
        let ratio = length(page).zip(length(model)).map(|(page, model)| page / model);
        let scale = ratio.filter(|ratio| ratio.is_normal()).map(Self);
        scale.ok_or_else(|| "a scale is page:model, such as 1:2, 1:1 or 5:1".into())
    }
}
