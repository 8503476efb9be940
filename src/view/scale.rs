//! True scales, such as 1:2, and units of length.

use std::fmt;
use std::str::FromStr;

use anyhow::ensure;

use crate::error::Remedy;

/// Page pixels in a millimetre.
pub const PIXELS_PER_MM: f64 = 96.0 / 25.4;

/// A unit in which models are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs)]
pub enum Unit {
    Um,
    Mm,
    Cm,
    M,
    In,
    Ft,
}

impl Unit {
    /// Its length.
    pub fn millimetres(self) -> f64 {
        [0.001, 1.0, 10.0, 1000.0, 25.4, 304.8][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["µm", "mm", "cm", "m", "in", "ft"][self as usize]
    }

    /// The unit of this length, or else the millimetre.
    pub(crate) fn of(millimetres: f64) -> Self {
        let mut all = [Self::Um, Self::Mm, Self::Cm, Self::M, Self::In, Self::Ft].into_iter();
        all.find(|unit| unit.millimetres() == millimetres).unwrap_or(Self::Mm)
    }
}

/// A length on the page for each unit of the same length in the model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub f64);

impl Scale {
    /// This scale, unless it is above the one that just fits the page.
    pub(crate) fn within(self, fitting: Self) -> anyhow::Result<Self> {
        ensure!(
            self.0 <= fitting.0 * (1.0 + 1e-9),
            Remedy::UseScale(fitting.standard().0)
                .because(format!("the drawing does not fit the page at {self}"))
        );
        Ok(self)
    }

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
