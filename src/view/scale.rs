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

    /// The unit in which to state the sizes of a model whose own is this long. It is the millimetre
    /// if there is no such unit, and for a model in metres with a diagonal of under three.
    pub(crate) fn of(millimetres: f64, diagonal_mm: f64) -> Self {
        if millimetres == Self::M.millimetres() && diagonal_mm < 3000.0 {
            return Self::Mm;
        }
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

    /// The largest standard scale that `fits`, from this one down to a thousandth of it.
    pub(crate) fn largest_standard(self, mut fits: impl FnMut(Self) -> bool) -> Option<Self> {
        let smaller = |scale: &Self| Some(Self(scale.0 * 0.9).standard());
        std::iter::successors(Some(self.standard()), smaller).take(10).find(|&scale| fits(scale))
    }

    /// The same, unless it would leave over half the area that the drawing could take empty. It is
    /// then the largest that fits of the scales in between.
    pub(crate) fn for_sheet(self, mut fits: impl FnMut(Self) -> bool) -> Option<Self> {
        let standard = self.largest_standard(&mut fits)?;
        let mut fits = |ratio: f64| ratio <= self.0 && fits(Self(ratio));
        if !fits(standard.0 * std::f64::consts::SQRT_2) {
            return Some(standard);
        }
        let enlarges = standard.0 > 0.9;
        let decade = 10f64.powf(((standard.0 * 1.01).log10().floor() + f64::from(!enlarges)).abs());
        let mut between = [8.0, 6.0, 4.0, 3.0, 2.5, 1.5].map(|step| step * decade);
        if !enlarges {
            between.reverse();
            between = between.map(f64::recip);
        }
        let above = between.into_iter().filter(|ratio| (1.0..2.5).contains(&(ratio / standard.0)));
        Some(above.into_iter().find(|&ratio| fits(ratio)).map_or(standard, Self))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_takes_a_scale_in_between_only_where_the_standard_one_leaves_most_empty() {
        let chosen = |most: f64| Scale(1e3).for_sheet(|it| it.0 <= most).unwrap().to_string();
        assert_eq!(
            [1.3, 1.9, 2.7, 4.5, 9.0, 35.0].map(chosen),
            ["1:1", "1.5:1", "2:1", "4:1", "8:1", "30:1"]
        );
        let chosen = |most: f64| Scale(1.0).for_sheet(|it| it.0 <= most).unwrap().to_string();
        assert_eq!(
            [0.68, 0.9, 0.35, 0.19, 0.045].map(chosen),
            ["1:2", "1:1.5", "1:3", "1:6", "1:25"]
        );
    }
}
